"""The Python side of python.cpp. Prints ms, and for Ballpit a hash."""

import statistics
import sys
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pymunk
import pymunk.batch

import ballpit

PULL = 1e-6


def ms_a_frame(frame: Callable[[], None]) -> float:
    """With the warm-up and the blocks of timing.hpp."""
    timeit.timeit(frame, number=540)
    return statistics.median(timeit.repeat(frame, number=12, repeat=5)) * 1000 / 12


def in_ballpit(world: ballpit.World) -> float:
    world.set_threads(1)
    ids = world.ids
    middle = np.tile([world.get("width") / 2, world.get("height") / 2], (len(ids), 1))

    def frame() -> None:
        world.step()
        world.kick(ids, (middle - world.positions) * PULL)

    return ms_a_frame(frame)


def in_pymunk(world: ballpit.World) -> float:
    """Set up as chipmunk.cpp is, and read and kicked by its batch calls."""
    width, height = world.get("width"), world.get("height")
    space = pymunk.Space()
    space.use_spatial_hash(2 * world.column("r").max(), 10 * len(world.ids))
    corners = [(-50, -50), (width + 50, -50), (width + 50, height + 50), (-50, height + 50)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        wall = pymunk.Segment(space.static_body, start, end, 50)
        wall.elasticity = 1
        space.add(wall)
    for place, velocity, r in zip(
        world.positions, world.velocities, world.column("r"), strict=True
    ):
        body = pymunk.Body(1, float("inf"))
        body.position, body.velocity = tuple(place), tuple(60 * velocity)
        circle = pymunk.Circle(body, r)
        circle.elasticity = 1
        space.add(body, circle)
    fields = pymunk.batch.BodyFields
    read, written = pymunk.batch.Buffer(), pymunk.batch.Buffer()
    middle = np.array([width, height]) / 2

    def frame() -> None:
        space.step(1 / 60)
        read.clear()
        pymunk.batch.get_space_bodies(space, fields.POSITION | fields.VELOCITY, read)
        state = np.frombuffer(read.float_buf()).reshape(-1, 4)
        written.set_float_buf((state[:, 2:] + (middle - state[:, :2]) * (60 * PULL)).ravel())
        pymunk.batch.set_space_bodies(space, fields.VELOCITY, written)

    return ms_a_frame(frame)


def small_worlds(threads: int) -> tuple[float, str]:
    """With the hash of the first, which has the scene's own seed."""
    hashes = {}

    def run(seed: int) -> None:
        world = ballpit.load("classic", set={"seed": seed})
        world.step(6000)
        hashes[seed] = world.hash

    with ThreadPoolExecutor(threads) as pool:
        times = timeit.repeat(lambda: list(pool.map(run, range(1, 65))), number=1, repeat=5)
    return statistics.median(times) * 1000, hashes[1]


task, gas = sys.argv[1], ballpit.load(sys.argv[2])
if task == "ballpit":
    print(in_ballpit(gas), gas.hash)
elif task == "pymunk":
    print(in_pymunk(gas))
else:
    print(*small_worlds(int(task)))
