"""Carry a learner's work from their copy of a lesson into its new edition."""

import re
import uuid
from dataclasses import dataclass, field

from . import names
from .editions import Edition
from .notebook import Cell, Notebook, code, digest, slot, source

EDITED = "**Your version of a cell from the old lesson.**"
CLASHES = "**Your other version of `{}`.** It would replace what the exercise's cell defines."
NOT_RUN = "It is kept as a raw cell, so it does not run. To run it, change its type to Code."
ALSO_DEFINES = "**Your answer below also defines `{}`.** That replaces the one from any cell above."
NEEDED = "# From the old lesson. Your code below uses it."


@dataclass
class Carried:
    notebook: Notebook
    answers: list[str] = field(default_factory=list)
    added: int = 0
    set_aside: int = 0


def carry(theirs: Notebook, edition: Edition, new: Notebook) -> Carried:
    old = [cell for cell in theirs["cells"] if source(cell).strip() or cell.get("attachments")]
    cells: list[Cell] = list(new["cells"])
    slots = {slot(cell): index for index, cell in enumerate(cells) if slot(cell)}
    own = [index for index, cell in enumerate(old) if digest(cell) not in edition.digests]
    answers = _answers(old, own, edition, slots)
    places = _places(old, own, answers, edition, cells, slots)
    result = Carried(new, list(answers))

    before: list[list[Cell]] = [[] for _ in range(len(cells) + 1)]  # what goes before each cell
    running = {index: slots[name] for name, index in answers.items()}  # their code, and its place
    loose: dict[int, list[Cell]] = {}
    for index in own:
        cell = old[index]
        if index in running or any(code(cell).strip() == f"check({name})" for name in answers):
            continue
        clashes = ", ".join(sorted(names.binds(code(cell)) & slots.keys()))
        if edition.slots.get(cell.get("id", "")) == "":
            loose[index] = _set_aside(cell, EDITED)
        elif clashes:
            loose[index] = _set_aside(cell, CLASHES.format(clashes))
        else:
            loose[index] = [_added(cell)]
            running[index] = places[index]
    result.added = len(running.keys() & loose.keys())
    result.set_aside = len(loose) - result.added

    for index in sorted(running.keys() & loose.keys(), reverse=True):  # a helper precedes its use
        bound = names.binds(code(old[index]))
        users = [i for i in running if i > index and bound & names.uses(code(old[i]))]
        running[index] = places[index] = min(running[i] for i in [index, *users])
    for index in sorted(own):
        if index in running and (needed := _needed(old, index, running, cells)):
            before[running[index]].append(_added(_cell("code", needed)))
        before[places[index]] += loose.get(index, [])
    for name, index in answers.items():
        cells[slots[name]] = _answered(cells[slots[name]], old[index], name)
        if others := names.binds(code(old[index])) & slots.keys() - {name}:
            label = ALSO_DEFINES.format(", ".join(sorted(others)))
            before[slots[name]].append(_cell("markdown", label))

    taken = {cell["id"] for cell in cells}
    merged = []
    for index, group in enumerate(before):
        for cell in group:
            usable = re.fullmatch(r"[\w-]{1,64}", cell.get("id", "")) and cell["id"] not in taken
            merged.append(cell if usable else cell | {"id": uuid.uuid4().hex})
            taken.add(merged[-1]["id"])
        merged += cells[index : index + 1]
    metadata = theirs["metadata"] if isinstance(theirs.get("metadata"), dict) else {}
    result.notebook = new | {"cells": merged, "metadata": new["metadata"] | metadata}
    return result


def _answers(
    old: list[Cell], own: list[int], edition: Edition, slots: dict[str, int]
) -> dict[str, int]:
    """For each thing that both editions ask for, the cell that best answers it."""
    found = {}
    for name in filter(slots.__contains__, edition.slots.values()):
        ranked = []
        for index in own:
            text = code(old[index])
            in_place = edition.slots.get(old[index].get("id", "")) == name
            if name in names.binds(text) or (
                name.startswith("#") and text and (in_place or text.lstrip().startswith(name))
            ):
                finished = not re.search(r"^\s+\.\.\.\s*$", text, re.MULTILINE)
                passed = f"{name}: passed" in str(old[index].get("outputs"))
                ranked.append((finished, passed, in_place, f"check({name})" in text, index))
        if ranked:
            found[name] = max(ranked)[-1]
    return found


def _places(
    old: list[Cell],
    own: list[int],
    answers: dict[str, int],
    edition: Edition,
    cells: list[Cell],
    slots: dict[str, int],
) -> dict[int, int]:
    """For each old cell, the new cell that it goes before: it follows what it followed."""
    answered = {index: slots[name] for name, index in answers.items()}
    first_code = next((index for index, cell in enumerate(cells) if code(cell)), 0)
    places, place, earliest = {}, 0, 0
    for index, cell in enumerate(old):
        if index in answered:
            place = answered[index] + 1
        elif index not in own or cell.get("id") in edition.slots:
            if (twin := _twin(cell, cells, slots)) is not None:
                place = twin + 1
            if code(cell):
                earliest = first_code + 1  # what stood below the imports stays below them
        places[index] = max(place, earliest)
    for index in reversed(range(len(old))):  # and what stood at the very end stays there
        if index not in own or index in answered or old[index].get("id") in edition.slots:
            break
        places[index] = len(cells)
    return places


def _twin(cell: Cell, cells: list[Cell], slots: dict[str, int]) -> int | None:
    """The new cell that defines the same exercise, or else shares most of its words."""
    if defined := names.binds(code(cell)) & slots.keys():
        return max(slots[name] for name in defined)

    def likeness(index: int) -> float:
        words, others = (set(re.findall(r"\w+", source(each))) for each in (cell, cells[index]))
        return len(words & others) / (len(words | others) or 1)

    alike = [i for i, other in enumerate(cells) if other["cell_type"] == cell["cell_type"]]
    best = max(alike, key=likeness, default=None)
    return best if best is not None and likeness(best) >= 0.5 else None


def _needed(old: list[Cell], index: int, running: dict[int, int], cells: list[Cell]) -> str:
    """The old lesson's statements that a cell leans on, where nothing above it stands in."""
    above = cells[: running[index]] + [old[i] for i in running if running[i] <= running[index]]
    given = {name for cell in above for name in names.binds(code(cell))}
    wanted, found = names.uses(code(old[index])) - given, []
    for earlier in reversed(range(index)):
        for statement in reversed(names.statements(code(old[earlier]))):
            if earlier not in running and statement.binds & wanted:
                found.append(statement.text)
                wanted = (wanted - statement.binds) | (statement.uses - given)
    return "\n".join([NEEDED, *reversed(found)]) if found else ""


def _cell(kind: str, text: str) -> Cell:
    return {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)}


def _added(cell: Cell) -> Cell:
    """The lesson round it has changed, so it may fail. This tag lets Run All go on."""
    if cell["cell_type"] != "code":
        return cell
    tags = [tag for tag in cell["metadata"].get("tags", ()) if tag not in _NOT_COPIED]
    metadata = cell["metadata"] | {"tags": [*tags, "raises-exception"]}
    return {"outputs": [], "execution_count": None} | cell | {"metadata": metadata}


_NOT_COPIED = ("exercise", "raises-exception")


def _set_aside(cell: Cell, label: str) -> list[Cell]:
    if cell["cell_type"] == "code":
        return [_cell("markdown", f"{label} {NOT_RUN}"), _cell("raw", source(cell))]
    return [_cell("markdown", label), cell | {"id": ""}]


def _answered(exercise: Cell, answer: Cell, name: str) -> Cell:
    text = source(answer)
    if not name.startswith("#") and not re.search(rf"check\(\s*{name}\s*\)", text):
        text += f"\n\n\ncheck({name})"
    return exercise | {
        "source": text.splitlines(keepends=True),
        "outputs": answer.get("outputs", []),
        "execution_count": answer.get("execution_count"),
    }
