"""Ballpit, a bouncing-balls physics sandbox.

    world = ballpit.load("galton")
    world.step(600)
    print(world.positions, world.measures())

Keys and measures are those of scene files, and y runs downward. A number is in px and frames, or in
SI with `si=True`. A scene with [units] has to be told which. Text such as "2 m" is converted.
"""

from ._core import Error, World, __version__, load, parse, scenes
from ._records import Check, Hit, RangeEvent

__all__ = ["Check", "Error", "Hit", "RangeEvent", "World", "__version__", "load", "parse", "scenes"]
