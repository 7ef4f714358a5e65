"""Carry gestures from the browser to a lab's grips. The browser's half is pointer.js."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from ipywidgets import Widget

from lincore.course.labs.kit.grips import Grip, catch


class PointerLink(anywidget.AnyWidget):
    """An unseen widget beside the picture. Positions are the picture's pixels, from bottom left."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    alt = traitlets.Unicode().tag(sync=True)
    size: traitlets.List = traitlets.List().tag(sync=True)
    outlines: traitlets.List = traitlets.List().tag(sync=True)  # for the cursor and the keyboard
    answers = traitlets.Int(0).tag(sync=True)  # the browser holds back moves until this goes up

    def __init__(self, picture: Widget, apply: Callable[[Mapping[str, Any]], None]) -> None:
        super().__init__()
        self._picture, self._apply = picture, apply
        self.grips: Sequence[Grip] = []
        self._gesture: object = None
        self._held: tuple[Grip, int] | None = None
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    @property
    def holding(self) -> bool:
        return self._held is not None

    def show(self, grips: Sequence[Grip], size: Sequence[int], alt: str) -> None:
        """Take note of a new picture."""
        self.grips = grips
        with self.hold_sync():
            self.alt, self.size = alt, list(size)
            if not self.holding:
                self._send_outlines()

    def receive(self, message: Mapping[str, Any]) -> None:
        """Each message holds a whole gesture so far. An empty one asks if the kernel is awake."""
        # The picture leaves last. TCP holds a small message back for 40 ms behind a large one, and
        # with the answer first, the next picture is drawn while the browser decodes this one.
        with self._picture.hold_sync(), self.hold_sync():
            try:
                if message:
                    self._follow(**message)
            finally:
                self.answers += 1

    def _follow(
        self, gesture: object, start: list, end: list, slack: float, dragged: bool, done: bool
    ) -> None:
        pressed = np.array(start, float)
        if gesture != self._gesture:
            self._gesture, self._held = gesture, catch(self.grips, pressed, slack)
        held = self._held
        if done:
            self._held = None
            self._send_outlines()
        if held:
            grip, index = held
            if action := (grip.drag if dragged else grip.click):
                self._apply(action(grip.pointer(index, pressed, np.array(end, float))))

    def _send_outlines(self) -> None:
        """In the order in which `catch` prefers them: by rank, and then the latest first."""
        self.outlines = [
            {
                "rank": grip.rank,
                "cursor": grip.cursor,
                "drags": grip.drag is not None,
                "reach": grip.reach_in_pixels(),
                "parts": grip.pixels().reshape(-1, 4).round(1).tolist(),
            }
            for grip in sorted(self.grips, key=lambda grip: -grip.rank)[::-1]
        ]
