"""What a lesson teaches between its tasks, and a worksheet has to say for itself."""

from ...syllabus.course import Lesson

_GO = (
    "Stones of one colour that are joined along the lines form a **chain**. The empty points next "
    "to it are its **liberties**. A chain with one liberty is in **atari**, and a chain with none "
    "is captured."
)
_SUICIDE = (
    "A move that captures nothing, and leaves its own chain with no liberty, is **suicide**, and "
    "is forbidden."
)
_KO = (
    "You may not make the board look as it did just before your opponent's last move. A capture "
    "that this rule protects is a **ko**, and the ko is **closed** while it may not be taken back. "
    "A **threat** is a move that demands an answer."
)
_RULES = {
    2: "A piece **steps** to an empty cell that touches it, by a side or a corner.",
    3: "A piece moves one cell in any direction, and captures by landing on an enemy.",
    4: "A piece **steps** to an empty cell that touches it, or **hops** in a straight line over an "
    "enemy next to it, to the empty cell just beyond. A hop captures that enemy.",
    5: "A piece steps one cell in any direction. If an unbroken line of enemies then runs from it "
    "to a friend, along a row or a column, that line changes colour.",
    6: "A piece steps one cell in any direction. An enemy changes colour when you hold all eight "
    "cells around it, which are its **ring**. So a piece on the edge is safe.",
    7: _GO,
    8: f"{_GO} {_SUICIDE}",
    9: f"{_GO} {_SUICIDE} {_KO}",
    10: f"{_GO} {_KO}",
    12: _GO,
    13: f"{_GO} {_KO} On a **torus** the opposite edges are joined. A grey **hole** is no point.",
    14: "Pieces move along the lines. In Fanorona, a step straight towards an unbroken line of "
    "enemies captures it by **approach**, and a step straight away by **withdrawal**. In Morris, "
    "three of your pieces along one line are a **mill**, which captures an enemy.",
}
_BOARD = (
    "`board[point]` is `None` where the board is empty, `point in board` says whether a point "
    "exists, and `opponent` turns one side into the other."
)
_CODE = {
    1: '`grid[row, col]` is `"."` where it is empty, and `grid.shape` is `(rows, cols)`. A '
    "direction is `(down, right)`, so `(-1, 0)` is up.",
    4: f"{_BOARD} A `move` has a `start` and an `end`.",
    9: f"{_BOARD} `after` is the state that a move would lead to. Every state has a `board`, and "
    "`after.previous` is the state before it, or `None` at the start of the game. Boards can be "
    "compared with `==`.",
    10: "In SGF a point is two letters, the column and then the row, and `aa` is the top left.",
    12: "",
    14: f"{_BOARD} `board.step(point, direction)` is the next point along a line, or `None`. "
    "`board.direction(a, b)` is the way from a point to its neighbour.",
}


def primer(lesson: Lesson) -> str:
    code = _CODE.get(lesson.number, _BOARD) if lesson.exercises else ""
    return f"{_RULES.get(lesson.number, '')}\n\n{code}".strip()
