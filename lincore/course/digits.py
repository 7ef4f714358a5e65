"""Move and straighten digits that are stored as rows of 784 pixels."""

import numpy as np

from lincore._validation import Array


def shift(X: Array, right: int = 0, down: int = 0) -> Array:
    """Move every digit by whole pixels. Ink that leaves the frame is lost."""
    pad = max(abs(right), abs(down))
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (pad, pad), (pad, pad)))
    top, left = pad - down, pad - right
    return padded[:, top : top + 28, left : left + 28].reshape(X.shape)


def slant(images: Array) -> tuple[Array, Array]:
    """For each image, how far its ink drifts right per row down, and its ink's middle row."""
    position = np.arange(28, dtype=images.dtype)
    ink = images / images.sum(axis=(1, 2), keepdims=True)
    ink_by_row, ink_by_column = ink.sum(axis=2), ink.sum(axis=1)
    middle_row, middle_column = ink_by_row @ position, ink_by_column @ position
    covariance = ink @ position @ position - middle_row * middle_column
    variance = ink_by_row @ position**2 - middle_row**2
    return covariance / variance, middle_row


def deskew(X: Array) -> Array:
    """Stand each digit upright, by sliding its rows sideways to cancel its slant."""
    upright = np.empty_like(X)
    for start in range(0, len(X), 500):  # a few at a time, to save memory
        images = X[start : start + 500].reshape(-1, 28, 28)
        drift, middle_row = slant(images)
        offsets = drift[:, None] * (np.arange(28) - middle_row[:, None])
        upright[start : start + 500] = _slide(images.reshape(-1, 28), offsets.ravel()).reshape(
            -1, 784
        )
    return upright


def _slide(rows: Array, offsets: Array) -> Array:
    """Slide each row left by its offset, blending the two nearest pixels."""
    whole, fraction = np.divmod(np.clip(offsets, -27, 27), 1)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(rows, ((0, 0), (28, 28))), 29, axis=1)
    pixels = windows[np.arange(len(rows)), 28 + whole.astype(int)]
    return pixels[:, :-1] + fraction[:, None].astype(rows.dtype) * np.diff(pixels)
