"""The course's data sets, and readers for your own files."""

from lincore.datasets.bundled import load_mnist, load_orings, load_penguins, load_spambase

__all__ = ["load_mnist", "load_orings", "load_penguins", "load_spambase"]
