"""The course's pictures. Each takes an Axes or makes a figure from arrays, and never trains."""

from lincore.course.plots.images import digits, weight_images
from lincore.course.plots.judging import confusion, weight_bars
from lincore.course.plots.space import boundary, outcomes, points, regions
from lincore.course.plots.surfaces import loss_contours, path

__all__ = [
    "boundary",
    "confusion",
    "digits",
    "loss_contours",
    "outcomes",
    "path",
    "points",
    "regions",
    "weight_bars",
    "weight_images",
]
