"""Disguise MNIST's digits as photos. Run this module to measure the preparation on all 10,000."""

from io import BytesIO

import numpy as np
from PIL import Image

from lincore import LogisticRegression
from lincore.course.own import prepare_digit
from lincore.datasets import load_mnist


def on_paper(digit, random):
    """Inverted, enlarged 4 to 12 times, and put anywhere on a white page of 640×480."""
    side = random.randint(4 * 28, 12 * 28 + 1)
    dark = Image.fromarray(np.uint8(255 - 255 * digit.reshape(28, 28)))
    page = Image.new("L", (640, 480), "white")
    corner = random.randint(640 - side), random.randint(480 - side)
    page.paste(dark.resize((side, side), Image.Resampling.BICUBIC), corner)
    return page


def in_shadow(page, random):
    """Dimmer towards the left, with a hard-edged shadow along the top, and grain."""
    light = np.linspace(0.45, 0.9, page.width) * np.ones((page.height, 1))
    light[: page.height // 3] *= 0.7
    grey = (40 + np.asarray(page) * 215.0 / 255) * light + random.normal(0, 3, light.shape)
    return Image.fromarray(np.uint8(grey.clip(0, 255)))


def saved(picture, kind="JPEG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def through_jpeg(X, shadow=False):
    random = np.random.RandomState(0)
    pages = (on_paper(digit, random) for digit in X)
    pages = (in_shadow(page, random) if shadow else page for page in pages)
    return np.vstack([prepare_digit(saved(page, quality=75)) for page in pages])


if __name__ == "__main__":
    model = LogisticRegression().fit(*load_mnist("train"))
    X, y = load_mnist("test")
    print(f"originals: {model.score(X, y):.1%}")
    print(f"on white paper: {model.score(through_jpeg(X), y):.1%}")
    print(f"in shadow: {model.score(through_jpeg(X, shadow=True), y):.1%}")
