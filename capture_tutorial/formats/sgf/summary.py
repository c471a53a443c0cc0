"""What `capture-tutorial replay` prints about a record's main line."""

from typing import Any

from ...core.board import Board
from ...core.grid import COLUMNS
from ...core.messages import counted
from .header import how_it_counts
from .record import Record


def labelled(board: Board) -> str:
    """A diagram with its coordinates. `Board.from_text` reads it back."""
    rows = [f"{board.rows - i:2} {row}" for i, row in enumerate(board.to_text().splitlines())]
    return "\n".join(["   " + " ".join(COLUMNS[: board.cols]), *rows])


def as_json(record: Record) -> dict[str, Any]:
    final = record.steps[-1].state
    illegal = (
        {"move": step.state.number, "reason": step.illegal.reason}
        for step in record.steps
        if step.illegal
    )
    return {
        "size": [final.board.cols, final.board.rows],
        "moves": final.number,
        "final": final.board.lines(),
        "captured_by": final.captured,
        "first_illegal": next(illegal, None),
        "first_repeat": next((step.state.number for step in record.steps if step.repeats), None),
    }


def as_text(record: Record) -> str:
    final = record.steps[-1].state
    lines = [f"{key.title()}: {_printable(value)}" for key, value in record.info.items() if value]
    if counts := how_it_counts(record.info.get("rules", "")):
        lines.append(_printable(counts))
    if record.games_in_file > 1:
        lines.append(f"Game {record.number} of {record.games_in_file} in the file.")
    lines += [labelled(final.board), f"{counted(final.number, 'move')}."]
    lines.append(
        "Prisoners: Black has captured {X}, White has captured {O}.".format(**final.captured)
    )
    for step in record.steps:
        if step.illegal:
            lines.append(
                f"Move {step.state.number} is illegal ({step.illegal.reason}): {step.illegal}"
            )
    if repeats := [step.state for step in record.steps if step.repeats]:
        first = repeats[0]
        earlier = next(state for state in first.history() if state.board == first.board)
        more = f", as do {counted(len(repeats) - 1, 'later move')}" if repeats[1:] else ""
        lines.append(
            f"Move {first.number} repeats a position (that of move {earlier.number}){more}."
        )
    return "\n".join(lines)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
