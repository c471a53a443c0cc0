"""The functions and imports that a lesson's cells give above each exercise.

`python start.py refresh` writes lesson_names.json. The site's Python has no notebooks to read.
"""

import json
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("lesson_names.json")


@cache
def _names() -> dict[str, str]:
    return dict(json.loads(FILE.read_bytes()))


def defined_above(exercise: str) -> list[str]:
    return _names().get(exercise, "").split()
