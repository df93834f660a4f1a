"""Lists every value of a scene file as PATH, a tab and JSON, in px and frames.

A ~ marks a converted one.
It shares nothing with Ballpit's reader, so that the tests can hold one against the other.
"""

import json
import re
import sys
import tomllib
from fractions import Fraction

with open(sys.argv[1], "rb") as file:
    scene = tomllib.load(file)

QUANTITY = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?(?:/\d+)?) (.+)")
WORDS = {"title", "about", "why", "name", "text", "label", "omit"}
COUNTS = {"frame", "since", "stop", "smooth", "strobe"}


def size_of(text, metre=1, second=1, kilogram=1):
    sizes = {
        "1": 1,
        "m": metre,
        "cm": metre / 100,
        "mm": metre / 1000,
        "s": second,
        "ms": second / 1000,
        "kg": kilogram,
        "g": kilogram / 1000,
        "N": kilogram * metre / second**2,
        "rad": 1,
    }
    number, unit = QUANTITY.fullmatch(text).groups()
    size = float(Fraction(number))
    for sign, name, squared in re.findall(r"(/?)([A-Za-z]+|1)([2²]?)", unit):
        size *= sizes[name] ** ((-1 if sign else 1) * (2 if squared else 1))
    return size


units = {key: size_of(text) for key, text in scene.get("units", {}).items()}
in_engine = (1 / units.get("pixel", 0.01), 1 / units.get("frame", 1 / 60), 1 / units.get("mass", 1))


def show(path, value):
    key = path.split(".")[-1]
    if isinstance(value, (dict, list)):
        for inner, each in value.items() if isinstance(value, dict) else enumerate(value):
            show(f"{path}.{inner}", each)
        if value == []:
            print(f"{path}\tnull")
    elif isinstance(value, str) and key not in WORDS and QUANTITY.fullmatch(value):
        size = size_of(value, *in_engine)
        print(f"{path}\t{round(size)}" if key in COUNTS else f"{path}\t~{size}")
    else:
        print(f"{path}\t{json.dumps(value, ensure_ascii=False)}")


for key, size in units.items():
    print(f"units.{key}\t~{size}")
actions = [
    {
        "frame": edit["frame"],
        verb: [what] if re.match("add|remove", verb) and not isinstance(what, list) else what,
    }
    for edit in scene.get("edit", [])
    for verb, what in edit.items()
    if verb != "frame"
]
for key, value in (scene | {"edit": actions}).items():
    if key not in ("format", "units") and value != []:
        show(key, value)
