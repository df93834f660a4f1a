"""A control loop: kicks steer a ball through a crowd to each of three goals."""

import numpy as np

import ballpit

world = ballpit.World(gravity=0, drag=0.01, restitution=0.5)
world.add_ball(name="rover", x=50, y=50, r=15, mass=5)
x, y = np.meshgrid(np.arange(200, 1100, 60), np.arange(120, 620, 60))
world.add_balls(x=x.ravel(), y=y.ravel(), r=10)

for goal in np.array([(1200, 650), (100, 650), (640, 360)]):
    while np.hypot(*(gap := goal - world.positions[0])) > 5:
        wanted = gap * min(0.1, 6 / np.hypot(*gap))  # px a frame
        world.kick("rover", 0.3 * world.get("rover.mass") * (wanted - world.velocities[0]))
        world.step()
    print(f"at {goal} after {world.time:.1f} s")
