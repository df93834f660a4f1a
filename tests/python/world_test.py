import copy
import faulthandler
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import ballpit

ROOT = Path(__file__).parents[2]

EDITED = """
ball = [{ name = "cue", x = 100, y = 100, r = 10, vx = 3 }]
emitter = [{ x = 600, y = 50, spread = 2 }]
edit = [{ frame = 20, kick = { ball = 0, x = 2 } }, { frame = 90, set = { gravity = -0.1 } }]
probe = [{ name = "lowest", of = "cue", measure = "y", take = "max" }]
expect = [{ since = 0, frame = 100, of = "cue", measure = "vx", take = "min", min = 3, max = 3 }]
"""


def output(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


def two_balls():
    world = ballpit.World(gravity=0)
    world.add_balls(x=[100, 200], y=300, r=10, mass=[1, 3], name=["a", "b"])
    return world


def test_a_ball_falls_as_theory_says():
    world = ballpit.World(gravity="9.81 m/s2")
    world.add_ball(name="stone", x="1 m", y="0.2 m", r="5 cm")
    world.step("1 s")
    assert (world.frame, world.time) == (60, pytest.approx(1))
    assert world.get("stone.y", si=True) == pytest.approx(0.2 + 9.81 / 2)
    assert world.column("v_up", si=True) == pytest.approx([-9.81])
    assert world.measures(si=True)["kinetic"] == pytest.approx(9.81**2 / 2)


@pytest.mark.parametrize("scene", ["classic", "galton", "pendulum", "towers", "edited"])
def test_the_hash_is_the_programs(scene, tmp_path):
    if scene == "edited":
        scene = tmp_path / "a.toml"
        scene.write_text(EDITED)
    world = ballpit.load(scene, set={"gravity": "1.62 m/s2"})
    world.step(120)
    words = ["run", scene, "--frames", "120", "--set", "gravity=1.62 m/s2", "--json"]
    result = json.loads(output(os.environ["BALLPIT_PROGRAM"], *words))
    assert world.hash == result["hash"]
    assert world.measures()["energy"] == pytest.approx(result["energy"])


@pytest.mark.parametrize(
    "twin_of",
    [
        copy.copy,
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: pickle.loads(pickle.dumps(world, 0)),
        lambda world: ballpit.parse(world.text()),
    ],
)
@pytest.mark.parametrize("frames", [0, 50])
def test_a_copy_goes_on_alike(twin_of, frames):
    world = ballpit.parse(EDITED)
    world.step(frames)
    world.add_ball(x=900, y=100, r=20)
    twin = twin_of(world)
    for each in (world, twin):
        each.step(100)
    assert twin.hash == world.hash
    assert twin.probes()["lowest"][-1] == world.probes()["lowest"][-1]
    assert [check.passed for check in twin.checks()] == [True]


def test_every_scene_pickles():
    for name in set(ballpit.scenes()) - {"avalanche"}:
        world = ballpit.load(name)
        world.step(5)
        twin = pickle.loads(pickle.dumps(world))
        for each in (world, twin):
            each.step(5)
        assert twin.hash == world.hash, name


def test_arrays_are_in_order_of_id_and_safe_to_keep():
    world = ballpit.World(gravity=0)
    xs = np.random.default_rng(1).permutation(100) * 12.0 + 20
    ids = world.add_balls(x=xs, y=300, r=5)
    world.remove(ids[::3])
    kept = np.delete(ids, np.s_[::3])
    before = world.positions
    world.kick(kept, np.column_stack([np.zeros(len(kept)), kept / 100]))
    world.step(10)
    assert world.ids.tolist() == kept.tolist()
    assert before.tolist() == [[x, 300] for x in xs[kept]]
    assert world.positions[:, 1] == pytest.approx(300 + kept / 10)
    world.change(kept, mass=np.arange(len(kept)) + 1, vy=0)
    assert world.column("mass", kept[:3]).tolist() == [1, 2, 3]
    assert not world.velocities.any()


def test_hits_events_and_forces():
    world = two_balls()
    world.add_range(name="gate", x=300, y=300, r=10)
    world.add_segment(name="end", from_=(400, 0), to=(400, 700), bounce=0)
    world.report_hits()
    world.kick("a", (4, 0))
    world.step(70)
    hit = world.take_hits()[0]
    assert (hit.time, hit.ball, hit.kind, hit.other) == (pytest.approx(20), 0, "ball", 1)
    assert (hit.speed, hit.normal) == (pytest.approx(4), (-1, 0))
    assert world.column("vx")[1] == pytest.approx(2)  # 2 m1 v / (m1 + m2)
    [event] = world.take_events()
    assert (event.name, event.ball, event.enter, event.time) == ("gate", 1, True, pytest.approx(60))
    assert world.balls_in("gate").tolist() == [1]
    assert world.get("gate.balls") == 1
    world.change("b", push=(0.5, 0))
    world.report_forces()
    world.step(200)
    assert world.get("end.force") == pytest.approx(0.5)


def test_probes_and_checks_follow_a_lesson():
    world = ballpit.load("atwood", set={"gravity": "1.62 m/s2"})
    assert all(check.passed is None for check in world.checks())
    world.step("4 s")
    assert world.checks() and all(check.passed for check in world.checks())
    tension = world.probes(si=True)["tension"]
    assert len(tension) == world.frame + 1
    assert tension[10] == pytest.approx(2 * 1.62 * 1.2 / 2.2, rel=0.005)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda w: w.kick([0, 7], (1, 1)), "ball 7"),
        (lambda w: w.kick([0, 1], [(1, 1), (math.nan, 0)]), "NaN"),
        (lambda w: w.kick([0, 1], [(1, 1), (1e20, 0)]), "vx"),
        (lambda w: w.kick([0, 1], [1, 2, 3]), "shape"),
        (lambda w: w.kick([0, 1], "hard"), "numbers"),
        (lambda w: w.kick([True, False], (1, 1)), "mask"),
        (lambda w: w.kick([0.5], (1, 1)), "id"),
        (lambda w: w.kick(-1, (1, 1)), "ball -1"),
        (lambda w: w.kick([[0], [1, 2]], (1, 1)), "id"),
        (lambda w: w.change([0, 1], r=[5, 5000]), "box"),
        (lambda w: w.change([0, 9], r=5), "ball 9"),
        (lambda w: w.change([0, 1], r=[5, 6, 7]), "3 values for 2"),
        (lambda w: w.change("c", r=5), "nothing named"),
        (lambda w: w.change("a", radius=5), "radius"),
        (lambda w: w.change("a", x="3 s"), "length"),
        (lambda w: w.change("a", id=4), "id"),
        (lambda w: w.remove([0, 9]), "ball 9"),
        (lambda w: w.add_balls(x=[1, 2], y=[1, 2, 3], r=1), "3 values"),
        (lambda w: w.add_balls(x=[50, math.inf], y=50, r=1), "finite"),
        (lambda w: w.add_balls(x=np.ones((2, 2)), y=50, r=1), "one value"),
        (lambda w: w.add_ball(x=50, y=50), "needs r"),
        (lambda w: w.add_ball(x=[50, 90], y=50, r=1), "add_balls"),
        (lambda w: w.add_segment(from_=(1, 2, 3), to=(5, 5)), "pair"),
        (lambda w: w.set(gravty=1), "gravity"),
        (lambda w: w.step(-1), "frames"),
        (lambda w: w.step(1.5), "frames"),
        (lambda w: w.step(None), "frames"),
        (lambda w: w.get("a.sped"), "speed"),
        (lambda w: w.get("a.normal"), "report_forces"),
        (lambda w: w.column("color"), "not a number"),
        (lambda w: w.get("a.hits"), "take_hits"),
        (lambda w: w.step("1 ms"), "0.06 frames"),
        (lambda w: w.add_ball(x=5000, y=50, r=1), "outside the box"),
        (lambda w: w.change([0, 1], name=["c", "c"]), "name"),
        (lambda w: w.id_of("ball.77"), "ball 77"),
        (lambda w: ballpit.World.__new__(ballpit.World).positions, "not a world"),
        (lambda w: ballpit.load("pendulum").change(0, x=1.5), "si=True"),
        (lambda w: ballpit.load("pendulum").kick(0, (1, 0)), "si=True"),
        (lambda w: w.take_hits(), "report_hits"),
        (lambda w: ballpit.load("galtn"), "galton"),
        (lambda w: ballpit.load("pendulum", set={"gravity": 9.81}), "si=True"),
        (lambda w: ballpit.parse("ball = [{ x = 1 }]"), ":1:"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, words):
    world = two_balls()
    before = world.hash
    with pytest.raises(ballpit.Error, match=words):
        call(world)
    assert world.hash == before


def test_numbers_in_si_both_ways():
    world = ballpit.World(width=4, height=3, gravity=10, si=True)
    ids = world.add_balls(x=[1, 3], y=1, r=0.1, mass=2, si=True)
    assert world.positions.tolist() == [[100, 100], [300, 100]]
    rod = world.add_link(ball=0, anchor=(1, 0), si=True)
    spring = world.add_link(ball=1, anchor=(3, 0), length=0.5, spring=40, si=True)
    world.step()
    assert world.get(f"{rod}.tension", si=True) == pytest.approx(20)
    assert world.get(f"{spring}.length", si=True) == pytest.approx(1)  # as it is now
    world.remove(rod)
    assert len(world.ids) == 2
    world.kick(ids[0], (4, 0), si=True)
    assert world.get("ball.0.vx", si=True) == pytest.approx(2)
    with pytest.raises(ValueError, match="read-only"):
        world.positions[0, 0] = 1


def test_a_worker_can_return_a_world_with_its_history():
    world = ballpit.parse(EDITED)
    world.change("cue", y=50)  # the first frame is read as the script leaves it
    world.report_hits()
    world.step(150)
    twin, checks, hits = pickle.loads(pickle.dumps((world, world.checks(), world.take_hits())))
    for each in (world, twin):
        each.step(5)
    assert twin.probes()["lowest"].tolist() == world.probes()["lowest"].tolist()
    assert twin.probes()["lowest"][0] == 50
    assert checks[0].passed and hits


def test_a_timed_edit_that_fails_is_told_once_and_the_run_goes_on():
    world = ballpit.parse(EDITED.replace('of = "cue", measure = "y"', 'measure = "frame"'))
    world.remove("cue")
    with pytest.raises(ballpit.Error, match="frame 20"):
        world.step(30)
    world.step(10)
    assert world.copy().probes()["lowest"].tolist() == list(range(31))


def test_timed_edits_keep_to_their_own_balls_when_a_script_adds_some():
    world = ballpit.parse("""
        edit = [
          { frame = 5, add_ball = { x = 300, y = 100, r = 10 } },
          { frame = 10, remove_ball = 0 },
        ]
        expect = [{ frame = 7, ball = 0, measure = "x", value = 300, within = 0.1 }]
    """)
    mine = world.add_balls(x=[50, 100], y=50, r=5)
    for each in (world.copy(), world):
        each.step(7)
        assert len(each.ids) == 3
        each.step(5)
        assert each.ids.tolist() == mine.tolist()
        assert each.checks()[0].passed


def test_a_list_of_names_stands_for_its_balls():
    world = ballpit.World()
    world.add_ball(name="light", x=100, y=100, r=5)
    world.add_ball(name="heavy", x=200, y=100, r=5)
    world.change(["heavy", "light"], mass=[3, 2])
    assert world.column("mass").tolist() == [2, 3]
    with pytest.raises(ballpit.Error, match="hevy"):
        world.column("mass", ["light", "hevy"])


def test_a_change_cannot_put_a_ball_outside_the_box():
    world = two_balls()
    before = world.hash
    with pytest.raises(ballpit.Error, match="outside the box"):
        world.change([0, 1], x=[100, 99999])
    assert world.hash == before


def test_a_table_with_no_header_or_radius(tmp_path):
    np.savetxt(tmp_path / "a.txt", [[100, 200], [300, 400]])
    world = ballpit.load(tmp_path / "a.txt", columns="x,y", radius=5)
    assert world.positions.tolist() == [[100, 200], [300, 400]]


def test_a_crushed_ball_is_a_warning():
    world = ballpit.World(gravity=0)
    world.add_ball(x=20, y=300, r=10)
    world.add_segment(from_=(50, 0), to=(50, 700), vx=-1)
    with pytest.warns(UserWarning, match="crushed"):
        world.step(49)


def test_a_step_lets_threads_run_refuses_them_its_world_and_hears_ctrl_c():
    world = ballpit.load("classic")
    refusals = []

    def meddle():
        while not refusals:
            try:
                world.set_threads(0)
            except ballpit.Error as error:
                refusals.append(str(error))
        os.kill(os.getpid(), signal.SIGINT)

    faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)  # if it held the GIL
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=meddle, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(10**12)
    signal.signal(signal.SIGINT, previous)
    faulthandler.cancel_dump_traceback_later()
    assert "another thread" in refusals[0]
    unbroken = ballpit.load("classic")
    unbroken.step(world.frame + 1)
    world.step()
    assert world.hash == unbroken.hash


def test_the_stubs_name_just_what_there_is():
    stubs = (ROOT / "python/ballpit/_core.pyi").read_text()
    names = {"__package__": "ballpit"}
    exec(f"from __future__ import annotations\n{stubs}", names)
    public = {each for each in dir(ballpit.World) if each[0] != "_"}
    assert public == {each for each in dir(names["World"]) if each[0] != "_"}
    # pybind11 starts a method's with its signature.
    assert all(getattr(ballpit.World, each).__doc__.strip().endswith(".") for each in public)


def test_the_examples(tmp_path):
    lines = output(sys.executable, ROOT / "examples/python/period.py", cwd=tmp_path).splitlines()
    # The exact period at 90 degrees is 1.18034 times the textbook's.
    assert f"90 degrees: {1.18034 * 2 * math.pi / math.sqrt(9.81):.3f} s" in lines
    assert (tmp_path / "period.png").read_bytes().startswith(b"\x89PNG")
    assert output(sys.executable, ROOT / "examples/python/steer.py", timeout=60).count("at [") == 3


def test_the_manuals_example(tmp_path):
    code = (ROOT / "docs/python.md").read_text().split("```python\n")[1].split("```")[0]
    assert (
        output(sys.executable, "-c", code, cwd=tmp_path).strip()
        == code.split("# prints ")[1].strip()
    )
