"""A parameter study: how a pendulum's period grows with its swing. Writes period.png."""

import matplotlib.pyplot as plt
import numpy as np

import ballpit


def period(degrees: float) -> float:
    """In seconds, for a rod of 1 m. At the default units a px is 1 cm."""
    world = ballpit.World(gravity="9.81 m/s2")
    angle = np.radians(degrees)
    world.add_ball(name="bob", x=640 + 100 * np.sin(angle), y=300 + 100 * np.cos(angle), r=5)
    world.add_link(ball="bob", anchor=(640, 300))
    world.add_range(name="bottom", x=640, y=400, r=1)
    world.step("8 s")
    passes = [event.time for event in world.take_events() if event.enter]
    return (passes[2] - passes[0]) * world.units["frame"]


swings = range(10, 160, 10)
periods = [period(swing) for swing in swings]
for swing, seconds in zip(swings, periods, strict=True):
    print(f"{swing} degrees: {seconds:.3f} s")

plt.plot(swings, periods, "o", label="Ballpit")
plt.axhline(2 * np.pi * np.sqrt(1 / 9.81), linestyle="--", label="2π √(L/g)")
plt.xlabel("amplitude (degrees)")
plt.ylabel("period (s)")
plt.legend()
plt.savefig("period.png")
