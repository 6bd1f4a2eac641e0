"""Where each shape of a layout came to lie on a face, so that a click can find its line."""

from dataclasses import replace
from typing import NamedTuple

from deckwright.core.located import Map
from deckwright.layout.shapes import Frame


class Mark(NamedTuple):
    shape: Map
    own: bool  # whether its layout is the designer's
    frame: Frame
    turn: float  # about the frame's centre
    unit: float  # millimetres to one of the layout's bare numbers
    stacked: bool  # a stack chose its place
    scale: float = 1.0  # of a layout that is drawn within another

    def within(self, x: float, y: float, scale: float) -> "Mark":
        old = self.frame
        frame = replace(old, x=x + old.x * scale, y=y + old.y * scale, w=old.w * scale, h=old.h * scale)
        return self._replace(frame=frame, scale=self.scale * scale)
