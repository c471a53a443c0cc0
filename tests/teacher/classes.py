"""Make up a class whose true marks are known, with its download and its list."""

import csv
import io
import json
import random
from dataclasses import dataclass, field
from fractions import Fraction

from capture_tutorial.course import COURSE
from capture_tutorial.teacher.grade import Wishes

SET = ["hops", "hopped", "leaps"]
FIRST = "Ann Bo Cy Di Zoë Łucja Élise Jo Omar Priya Wei".split()
LAST = "Adams Brown Cruz Müller Li O'Neil Nguyễn Okafor Rossi Sato Berg".split()
SPARES = ["partner", "marked by", "partner's id", "school id", "exam", "class", "note"]


@dataclass
class Pupil:
    first: str
    last: str
    number: int
    user: str
    passed: int | None  # None if they hand in nothing
    held: str = ""  # by their cell, beforehand

    @property
    def name(self):
        return f"{self.first} {self.last}"

    def path(self, system):
        return {
            "Canvas": f"{self.last}{self.first}_{self.number}_9{self.number}_04.ipynb".lower(),
            "Moodle": f"{self.name}_{self.number}_assignsubmission_file/04.ipynb",
            "Blackboard": f"HW 4_{self.user}_attempt_2026-10-05-14-00-00_04.ipynb",
            "Teams": f"Submitted files/{self.name}/HW4/Version 1/04.ipynb",
            "folders": f"{self.name}/04.ipynb",
        }[system]

    def notebook(self):
        answers = [COURSE.exercises[name].solution for name in SET[: self.passed]]
        wrong = [f"{COURSE.exercises[name].heading}\n    return []" for name in SET[self.passed :]]
        sources = ["from capture_tutorial import *", *answers, *wrong]
        cells = [{"cell_type": "code", "metadata": {}, "source": text} for text in sources]
        return json.dumps({"cells": cells}).encode()


@dataclass
class MadeUpClass:
    seed: int
    columns: dict[str, list[str]] = field(default_factory=dict)  # each with a cell for each pupil

    def __post_init__(self):
        self.rng = rng = random.Random(self.seed)
        self.system = rng.choice(["Canvas", "Moodle", "Blackboard", "Teams", "folders"])
        self.separator, self.titles = rng.choice(",;\t"), rng.choice([[], [], [["7B, autumn"], []]])
        count, prefix = rng.randint(2, 6), rng.choice(["", "s_"])
        self.pupils = [
            Pupil(first, last, 41 + at, f"{prefix}u{at}x", rng.choice([0, 1, 2, 3, None]))
            for at, (first, last) in enumerate(
                zip(rng.sample(FIRST, count), rng.sample(LAST, count), strict=True)
            )
        ]
        for pupil in self.pupils[:2]:
            pupil.passed = rng.randint(0, 3)
        for pupil in self.pupils:
            pupil.held = rng.choice(["", "", "", "EX", "5"])
        self.maximum, self.under_the_headings = None, {}
        is_native = self.system in ("Canvas", "Moodle", "Blackboard") and rng.random() < 0.7
        getattr(self, f"_list_of_{self.system.lower()}" if is_native else "_ordinary_list")()
        self.spares = rng.sample(SPARES, rng.randint(0, 4))
        for spare in self.spares:
            self._add_spare(spare)
        out_of = None if self.maximum else rng.choice([None, 10, 7.5])
        self.maximum = self.maximum or out_of or len(SET)
        self.wishes = Wishes(self.target, (), out_of, rng.random() < 0.3)

    def _add(self, heading, cell_of):
        self.columns[heading] = [str(cell_of(pupil)) for pupil in self.pupils]

    def _add_target(self, heading):
        self.target = heading
        self._add(heading, lambda pupil: pupil.held)

    def _list_of_canvas(self):
        self._add("Student", lambda pupil: f"{pupil.last}, {pupil.first}")
        self._add("ID", lambda pupil: pupil.number)
        self._add_target("HW4 (555)")
        self.names, self.maximum = ["Student"], 20
        self.under_the_headings = {"Student": "    Points Possible", self.target: "20.00"}

    def _list_of_moodle(self):
        self._add("Identifier", lambda pupil: f"Participant {pupil.number}")
        self._add("Full name", lambda pupil: pupil.name)
        self._add_target("Grade")
        self._add("Maximum Grade", lambda _: "100.00")
        self.names, self.maximum = ["Full name"], 100

    def _list_of_blackboard(self):
        self._add("Last Name", lambda pupil: pupil.last)
        self._add("First Name", lambda pupil: pupil.first)
        self._add("Username", lambda pupil: pupil.user)
        self._add_target("HW4 [Total Pts: 12 Score] |9001")
        self.names, self.maximum = ["Last Name", "First Name"], 12

    def _ordinary_list(self):
        self._add("No.", lambda pupil: f"S{pupil.number:03}")
        if self.system == "Blackboard":
            self._add("Login", lambda pupil: pupil.user)
        elif self.rng.random() < 0.5:
            self._add("Name, first name", lambda pupil: f"{pupil.last}, {pupil.first}")
        else:
            self._add("First name", lambda pupil: pupil.first)
            self._add("Last name", lambda pupil: pupil.last)
        self.names = list(self.columns)[1:]
        self._add_target("HW4")

    def _add_spare(self, spare):
        others = self.rng.sample(self.pupils, len(self.pupils))
        cells = {
            "partner": [other.name for other in others],
            "marked by": [self.rng.choice(others).name for _ in others],
            "partner's id": [o.user if self.system == "Blackboard" else o.number for o in others],
            "school id": [f"S{other.number}" for other in others],
            "exam": [other.number for other in others],
            "class": ["7B" for _ in others],
            "note": [self.rng.choice(["", "late; ill", "good, but slow"]) for _ in others],
        }
        self.columns[spare] = list(map(str, cells[spare]))

    @property
    def is_plain(self):
        return not {"partner", "marked by", "partner's id"} & {*self.spares}

    def files(self):
        handed_in = [pupil for pupil in self.pupils if pupil.passed is not None]
        files = {f"work/{pupil.path(self.system)}": pupil.notebook() for pupil in handed_in}
        rows = [*self.titles, list(self.columns)]
        if self.under_the_headings:
            rows.append([self.under_the_headings.get(heading, "") for heading in self.columns])
        rows += zip(*self.columns.values(), strict=True)
        csv.writer(text := io.StringIO(), delimiter=self.separator).writerows(rows)
        return files | {"list.csv": text.getvalue().encode("utf-8-sig")}

    def check(self, content):
        """Every cell of the graded list is the true mark, or is as it was."""
        before, after = (
            list(csv.reader(io.StringIO(each.decode("utf-8-sig")), delimiter=self.separator))
            for each in (self.files()["list.csv"], content)
        )
        column = list(self.columns).index(self.target)
        for pupil, row in zip(self.pupils, after[-len(self.pupils) :], strict=True):
            is_free = not pupil.held or (pupil.held == "5" and self.wishes.replace)
            if pupil.passed is not None and is_free:
                true = Fraction(pupil.passed, len(SET)) * Fraction(self.maximum)
                assert abs(Fraction(row[column].replace(",", ".")) - true) <= 0.005, self
                row[column] = pupil.held
        assert after == before, self
