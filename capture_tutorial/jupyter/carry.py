"""Carry a learner's work from their copy of a lesson into its new edition.

An answer goes in its exercise's cell. Any other cell of theirs follows the nearest answer or
lesson cell above it that the new edition also has.
"""

import ast
import re
import uuid
from typing import NamedTuple

from ..core.messages import counted
from .editions import Edition
from .notebook import Cell, Notebook, code, digest, new_cell, slot, source, tags
from .variables import defined, statements, used

EDITED = "**Your version of a cell from the old lesson.**"
CLASHES = "**Your other version of `{}`.** It would replace what the exercise's cell defines."
NOT_RUN = "It is kept as a raw cell, so it does not run. To run it, change its type to Code."
ALSO_DEFINES = "**Your answer below also defines `{}`.** That replaces the one from any cell above."
CHANGED = (
    "**Your cell below uses {}, which the new lesson defines differently.** "
    "Check that it still does what you meant."
)
NEEDED = "# From the old lesson. Your code below uses it."


class Carried(NamedTuple):
    notebook: Notebook
    answers: int
    added: int
    set_aside: int
    changed: list[str]  # names that their cells use, and the new lesson defines otherwise
    lost: list[str]  # or no longer defines

    @property
    def kept(self) -> list[str]:
        counts = {"answer": self.answers, "added cell": self.added, "labelled cell": self.set_aside}
        return [counted(count, what) for what, count in counts.items() if count]

    @property
    def report(self) -> str:
        report = f"updated, keeping your {', '.join(self.kept)}" if self.kept else "updated"
        for names, what in ((self.changed, "defines differently"), (self.lost, "has lost")):
            if names:
                report += f"; a cell of yours uses {', '.join(names)}, which the new lesson {what}"
        return report + (" (the old lines are copied in above that cell)" if self.lost else "")


def carry(theirs: Notebook, edition: Edition, new: Notebook) -> Carried:
    old = [cell for cell in theirs["cells"] if source(cell).strip() or cell.get("attachments")]
    own = [index for index, cell in enumerate(old) if digest(cell) not in edition.digests]
    slots = set(map(slot, new["cells"])) - {""}
    answers = _find_answers(old, own, edition, slots)
    places = _places(old, answers, edition, new["cells"])
    bare_checks = {f"check({name})" for name in answers}
    others = [
        i for i in own if i not in answers.values() and code(old[i]).strip() not in bare_checks
    ]

    cells: list[Cell] = []
    added, changed, lost = 0, set[str](), set[str]()
    for place, cell in enumerate(new["cells"]):
        if (name := slot(cell)) in answers:
            cells += _missing_definitions(old, answers[name], cells)
            if also := _defines(old[answers[name]]) & slots - {name}:
                cells.append(new_cell("markdown", ALSO_DEFINES.format(", ".join(sorted(also)))))
            cell = _answered(cell, old[answers[name]], name)
        cells.append(cell)
        for index in (i for i in others if places[i] == place):
            if edition.slots.get(old[index].get("id", "")) == "":
                cells += _set_aside(old[index], EDITED)
            elif clashes := _defines(old[index]) & slots:
                cells += _set_aside(old[index], CLASHES.format(", ".join(sorted(clashes))))
            else:
                differing, missing = _names_that_moved(old, own, index, cells)
                cells += _missing_definitions(old, index, cells)
                if differing := differing - slots:
                    names = ", ".join(f"`{name}`" for name in sorted(differing))
                    cells.append(new_cell("markdown", CHANGED.format(names)))
                cells.append(_added(old[index]))
                changed, lost = changed | differing, lost | missing
                added += 1

    taken = set()
    for cell in cells:
        if cell.get("id") in taken or not re.fullmatch(r"[\w-]{1,64}", cell.get("id", "")):
            cell["id"] = uuid.uuid4().hex
        taken.add(cell["id"])
    metadata = theirs["metadata"] if isinstance(theirs.get("metadata"), dict) else {}
    merged = new | {"cells": cells, "metadata": new["metadata"] | metadata}
    return Carried(merged, len(answers), added, len(others) - added, sorted(changed), sorted(lost))


def _defines(cell: Cell) -> set[str]:
    return defined(*statements(code(cell)))


def _find_answers(
    old: list[Cell], own: list[int], edition: Edition, slots: set[str]
) -> dict[str, int]:
    """For each slot that both editions have, return the index of the cell that best answers it."""
    answers = {}
    for name in slots & {*edition.slots.values()}:
        ranked = []
        for index in own:
            text = code(old[index])
            in_place = edition.slots.get(old[index].get("id", "")) == name
            if name in _defines(old[index]) or (
                name.startswith("#") and text and (in_place or text.lstrip().startswith(name))
            ):
                finished = not re.search(r"(?m)^\s+\.\.\.\s*$", text)
                ranked.append((finished, in_place or f"check({name})" in text, index))
        if ranked:
            answers[name] = max(ranked)[-1]
    return answers


def _places(
    old: list[Cell], answers: dict[str, int], edition: Edition, new: list[Cell]
) -> list[int]:
    """For each old cell, return the index of the new cell that it is to follow."""
    index_of = {key: i for i, cell in enumerate(new) for key in (cell["id"], slot(cell)) if key}
    answered = {index: name for name, index in answers.items()}
    place = next((index for index, cell in enumerate(new) if code(cell)), 0)  # the imports
    places = []
    for index, cell in enumerate(old):
        keys = [answered.get(index), cell.get("id"), edition.slots.get(cell.get("id", ""))]
        if cell.get("id") in edition.slots:  # it may give a rule that is now an exercise
            keys += sorted(_defines(cell))
        place = next((index_of[key] for key in keys if key in index_of), place)
        places.append(place)
    return places


def _names_that_moved(
    old: list[Cell], own: list[int], index: int, above: list[Cell]
) -> tuple[set[str], set[str]]:
    """Of the lesson's names that an old cell uses: those now defined otherwise, and those gone."""

    def definitions(cells: list[Cell]) -> dict[str, str]:
        return {
            name: "an import" if isinstance(each, ast.Import | ast.ImportFrom) else ast.dump(each)
            for cell in cells
            for each in statements(code(cell))
            for name in defined(each)
        }

    before, now = definitions(old[:index]), definitions(above)
    theirs = definitions([old[i] for i in own if i < index])
    wanted = {
        name for name in _needs(old[index]) & before.keys() if theirs.get(name) != before[name]
    }
    return {name for name in wanted & now.keys() if now[name] != before[name]}, wanted - now.keys()


def _needs(cell: Cell) -> set[str]:
    """The names that a cell uses before it has defined them."""
    needed: set[str] = set()
    for statement in reversed(statements(code(cell))):
        needed = (needed - defined(statement)) | used(statement)
    return needed


def _missing_definitions(old: list[Cell], index: int, above: list[Cell]) -> list[Cell]:
    """Return a cell of the statements that an old cell needs and nothing above defines, if any."""
    given = {name for cell in above for name in _defines(cell)}
    wanted = _needs(old[index]) - given
    found = []
    for statement in reversed([each for cell in old[:index] for each in statements(code(cell))]):
        if defined(statement) & wanted:
            found.append(ast.unparse(statement))
            wanted = (wanted - defined(statement)) | (used(statement) - given)
    return [_added(new_cell("code", "\n".join([NEEDED, *reversed(found)])))] if found else []


def _added(cell: Cell) -> Cell:
    """Tag a code cell so that Run All goes on if it fails, as the lesson round it has changed."""
    if cell["cell_type"] != "code":
        return cell
    kept = [tag for tag in tags(cell) if tag not in ("exercise", "raises-exception")]
    metadata = cell["metadata"] | {"tags": [*kept, "raises-exception"]}
    return new_cell("code", "") | cell | {"metadata": metadata}


def _set_aside(cell: Cell, label: str) -> list[Cell]:
    if cell["cell_type"] == "code":
        return [new_cell("markdown", f"{label} {NOT_RUN}"), new_cell("raw", source(cell))]
    return [new_cell("markdown", label), cell | {"id": ""}]


def _answered(exercise: Cell, answer: Cell, name: str) -> Cell:
    text = source(answer)
    if not name.startswith("#") and not re.search(rf"check\(\s*{name}\s*\)", text):
        text += f"\n\n\ncheck({name})"
    return exercise | {
        "source": text.splitlines(keepends=True),
        "outputs": answer.get("outputs", []),
        "execution_count": answer.get("execution_count"),
    }
