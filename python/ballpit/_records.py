"""What a world reports. As named tuples they pickle, and a list of them makes a pandas table."""

from typing import NamedTuple


class Hit(NamedTuple):
    """A ball starts to touch another thing, at `x` and `y`.

    `time` has its fraction of a frame. Of two balls, `ball` is the lower id. `kind` is "ball",
    "segment", "arc" or "wall", and `other` is its id: for the box's walls, 0 to 3 are left, right,
    top and bottom. `speed` is that of approach, and `normal` is the way that `ball` is pushed.
    """

    time: float
    ball: int
    kind: str
    other: int
    x: float
    y: float
    speed: float
    normal: tuple[float, float]


class RangeEvent(NamedTuple):
    """A ball enters or leaves the range of this `name`. `time` is in frames, with its fraction."""

    time: float
    enter: bool
    name: str
    ball: int


class Check(NamedTuple):
    """One of the scene's expectations. `passed` is None until its frame has come.

    `measured` is in the units of `wanted`.
    """

    subject: str
    wanted: str
    measured: float | None
    passed: bool | None
    why: str
