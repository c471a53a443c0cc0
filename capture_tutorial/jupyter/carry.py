"""Carry a learner's work from their copy of a lesson into its new edition.

An answer goes in its exercise's cell, by name. Every other cell of theirs stays what it is, in its
order. Nothing is run, so an answer that would now find other code above it is only pointed out.
"""

import ast
import re
import uuid
from typing import NamedTuple

from ..core.messages import counted, joined
from .editions import Edition
from .notebook import Cell, Notebook, code, digest, new_cell, slot, source, tags
from .variables import defined, statements, used

EDITED = "**Your version of a cell from the old lesson.** Delete it if you no longer need it."
BORROWED = "**A cell from the old lesson.** It is kept because your code uses {}."


class Carried(NamedTuple):
    notebook: Notebook
    answers: int
    other_cells: int
    in_doubt: dict[str, list[str]]  # for an exercise: what its cell uses that has changed

    @property
    def kept(self) -> list[str]:
        counts = {"answer": self.answers, "other cell": self.other_cells}
        return [counted(count, what) for what, count in counts.items() if count]

    @property
    def report(self) -> str:
        sentences = [f"updated, keeping your {' and '.join(self.kept)}" if self.kept else "updated"]
        for exercise, names in self.in_doubt.items():
            sentences.append(
                f"Check {exercise} again: its cell uses {joined(names)}, which the cells above it "
                "no longer define in the same way"
            )
        return ". ".join(sentences)


def carry(theirs: Notebook, edition: Edition, new: Notebook) -> Carried:
    old = [cell for cell in theirs["cells"] if source(cell).strip() or cell.get("attachments")]
    own = [index for index, cell in enumerate(old) if digest(cell) not in edition.digests]
    slots = {slot(cell): index for index, cell in enumerate(new["cells"]) if slot(cell)}
    answers = _find_answers(old, own, edition, list(slots))
    others = [index for index in own if index not in answers.values()]
    borrowed = _borrowed(old, own, new["cells"])
    places = _places(old, sorted([*others, *borrowed]), answers, edition, new["cells"])

    cells: list[Cell] = []
    taken = {cell["id"] for cell in new["cells"]}
    moved_to: dict[int, int] = {}  # from an answer's index in `old` to its index in `cells`
    for place, cell in enumerate(new["cells"]):
        name = slot(cell)
        if name not in answers:
            cells.append(cell)
        elif answers[name] in moved_to:  # one cell answers two exercises
            cells.append(_filled(cell, new_cell("code", f"check({name})")))
        else:
            moved_to[answers[name]] = len(cells)
            cells.append(_filled(cell, _with_check(old, answers[name], name, others)))
        for index in [index for index in places if places[index] == place]:
            label = ""
            if index in borrowed:
                label = BORROWED.format(joined([f"`{each}`" for each in sorted(borrowed[index])]))
            elif edition.slots.get(old[index].get("id", "")) == "":
                label = EDITED
            if label:
                cells.append(_with_free_id(new_cell("markdown", label), taken))
            cells.append(_with_free_id(_added(old[index]), taken))

    in_doubt = {}
    for name, index in answers.items():
        if changed := _changed(old[: index + 1], cells[: moved_to[index] + 1]):
            in_doubt[name] = changed
    metadata = theirs["metadata"] if isinstance(theirs.get("metadata"), dict) else {}
    merged = new | {"cells": cells, "metadata": new["metadata"] | metadata}
    return Carried(merged, len(answers), len(others), in_doubt)


def _defines(cell: Cell) -> set[str]:
    return defined(*statements(code(cell)))


def _uses(cell: Cell) -> set[str]:
    """The names that a cell expects to be there already."""
    needed: set[str] = set()
    for statement in reversed(statements(code(cell))):
        needed = (needed - defined(statement)) | used(statement)
    return needed


def _find_answers(
    old: list[Cell], own: list[int], edition: Edition, slots: list[str]
) -> dict[str, int]:
    """For each slot that both editions have: its own cell if edited, or the first that fits."""
    answers: dict[str, int] = {}
    for name in [name for name in slots if name in edition.slots.values()]:
        in_place = [index for index in own if edition.slots.get(old[index].get("id", "")) == name]
        if name.startswith("#"):  # a cell for free work, known by its first line
            fitting = in_place + [index for index in own if code(old[index]).startswith(name)]
        else:
            fitting = [index for index in in_place + own if name in _defines(old[index])]
        fitting = [index for index in fitting if code(old[index])]
        if fitting and not (name.startswith("#") and fitting[0] in answers.values()):
            answers[name] = fitting[0]
    return answers


def _borrowed(old: list[Cell], own: list[int], new: list[Cell]) -> dict[int, set[str]]:
    """The old lesson's cells that define something which the learner uses and the new one lacks."""
    given = {name for cell in new for name in _defines(cell)}
    wanted: set[str] = set()
    borrowed = {}
    for index in reversed(range(len(old))):
        cell = old[index]
        if index not in own:
            if not wanted & _defines(cell):
                continue
            borrowed[index] = wanted & _defines(cell)
        wanted = (wanted - _defines(cell)) | (_uses(cell) - given)
    return borrowed


def _places(
    old: list[Cell], carried: list[int], answers: dict[str, int], edition: Edition, new: list[Cell]
) -> dict[int, int]:
    """For each of these old cells, the index of the new cell that it is to follow.

    That is the last of the cells above it that the new lesson has too. But it stays above each
    answer that it was above, unless that would part it from an answer that it speaks of.
    """
    index_of = {key: i for i, cell in enumerate(new) for key in (cell["id"], slot(cell)) if key}
    answered = {index: name for name, index in reversed(answers.items())}
    anchor = next((index for index, cell in enumerate(new) if code(cell)), 0)  # the imports
    places, latest = {}, 0
    for index, cell in enumerate(old):
        keys = [answered.get(index), edition.slots.get(cell.get("id", "")), cell.get("id")]
        anchor = next((index_of[key] for key in keys if key in index_of), anchor)
        if index in carried:
            later_answers = [index_of[name] for name, at in answers.items() if at > index]
            limit = min(later_answers, default=len(new)) - 1
            latest = max(latest, min(anchor, limit))
            mentioned = [name for name in _uses(cell) | _defines(cell) if name in answers]
            spoken_of = [index_of[name] for name in mentioned if answers[name] < index]
            places[index] = max([latest, *spoken_of])
    return places


def _changed(before: list[Cell], after: list[Cell]) -> list[str]:
    """Of the names that the last cell reaches, those that the two notebooks define differently."""
    old = _definitions(before[:-1], set())
    new = _definitions(after[:-1], set(old))
    reached = _uses(before[-1])
    to_do, changed = list(reached), []
    while to_do:
        each = to_do.pop()
        if each not in old:
            continue
        if each in new and _are_alike(old[each], new[each]):
            to_do += used(old[each]) - reached
            reached |= used(old[each])
        else:
            changed.append(each)
    return sorted(changed)


def _definitions(cells: list[Cell], expected: set[str]) -> dict[str, ast.stmt]:
    """A cell ends early, as it would in Jupyter, where it reads an expected name that it lacks."""
    found: dict[str, ast.stmt] = {}
    for cell in cells:
        for statement in statements(code(cell)):
            lacking = (used(statement) & expected) - found.keys()
            if lacking and not isinstance(statement, ast.FunctionDef):
                break
            found |= dict.fromkeys(defined(statement), statement)
    return found


def _are_alike(old: ast.stmt, new: ast.stmt) -> bool:
    if isinstance(old, ast.ImportFrom) and isinstance(new, ast.ImportFrom):
        return old.module == new.module
    return ast.dump(old) == ast.dump(new)


def _with_check(old: list[Cell], index: int, name: str, others: list[int]) -> Cell:
    """An answer's cell, with a `check` line unless the learner has one there or elsewhere."""
    answer, pattern = old[index], rf"check\(\s*{re.escape(name)}\s*\)"
    if name.startswith("#") or any(re.search(pattern, code(old[i])) for i in [index, *others]):
        return answer
    return answer | {"source": f"{source(answer)}\n\n\ncheck({name})"}


def _filled(exercise: Cell, answer: Cell) -> Cell:
    return exercise | {
        "source": source(answer).splitlines(keepends=True),
        "outputs": answer.get("outputs", []),
        "execution_count": answer.get("execution_count"),
    }


def _added(cell: Cell) -> Cell:
    """Tag a code cell so that Run All goes on if it fails, as the lesson round it has changed."""
    if cell["cell_type"] != "code":
        return cell
    kept = [tag for tag in tags(cell) if tag not in ("exercise", "own-work", "raises-exception")]
    metadata = cell["metadata"] | {"tags": [*kept, "raises-exception"]}
    return new_cell("code", "") | cell | {"metadata": metadata}


def _with_free_id(cell: Cell, taken: set[str]) -> Cell:
    cell_id = cell.get("id", "")
    if cell_id in taken or not re.fullmatch(r"[\w-]{1,64}", cell_id):
        cell_id = uuid.uuid4().hex
    taken.add(cell_id)
    return cell | {"id": cell_id}
