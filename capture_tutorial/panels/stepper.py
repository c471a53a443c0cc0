"""Watch a function run: its code, its variables, and each look that it takes at a board."""

from __future__ import annotations

import linecache
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from textwrap import dedent
from types import CodeType
from typing import Any

import numpy as np

from ..core.board import Board
from ..core.grid import MAX_SIZE, Point
from ..core.move import Move
from ..core.state import State
from ..drawing.note import Note, Tone
from ..drawing.page import Page
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..execution.errors import describe, line_at_fault
from ..execution.guard import CLICK, excerpt
from ..execution.live import Live
from ..execution.recording import MOST_STEPS, Recording, Snapshot
from ..execution.values import WIDTH, board_in, brief, is_pair, is_place, points_in
from .panel import RUN_THE_CELL, Control, Frame, Listing, Panel, button

MOST_LINES, MOST_VARIABLES = 14, 10  # that are shown at once


def step_through(
    function: Callable[..., Any], board: Any, *arguments: Any, **marks: str
) -> Stepper:
    """Run `function(board, *arguments)`, and replay it line by line and look by look.

    A keyword marks one of the function's variables: found="line" draws `line` as found.
    """
    if not callable(function):
        raise TypeError("Give the function itself, then its arguments: step_through(f, board).")
    return Stepper(function, lambda: _fresh((board, *arguments)), marks)


def _fresh(arguments: Sequence[Any]) -> list[Any]:
    """Copies of what a function could change, so that every run starts alike."""
    return [deepcopy(a) if isinstance(a, np.ndarray | list | set | dict) else a for a in arguments]


def slider_controls(label: str, index: int, last: int, go: Callable[[int], None]) -> list[Control]:
    return [
        button("Back", lambda: go(index - 1), index > 0),
        Control("slider", label, go, index, [last], last > 0),
        button("Next", lambda: go(index + 1), index < last),
    ]


class Stepper(Panel):
    """Back, Next and the slider go from stop to stop. Between the stops lie the other lines."""

    def __init__(
        self,
        function: Callable[..., Any],
        arguments: Callable[[], Sequence[Any]],
        marks: Mapping[str, str],
        like: Board | None = None,  # what to draw for a function that is given no board
        moment: int | None = None,  # the step of the recording to open at
    ) -> None:
        super().__init__()
        Scene(Board(1)).marked(**dict.fromkeys(marks))  # refuses an unknown mark
        self._function, self._arguments, self._marks, self._like = function, arguments, marks, like
        self._run()
        self._index = self._stops[-1 if self._ending_tone == "bad" else 0]
        if moment is not None:
            self._go_to_line(moment)

    def functions(self) -> Sequence[Callable[..., Any]]:
        return [self._function, *filter(callable, self._arguments())]

    def functions_changed(self) -> None:
        place, finished = self._place, 0 < self._index == len(self._steps) - 1
        self._run()
        self._go_to_stop(len(self._stops) if finished or self._ending_tone == "bad" else place)

    def _run(self) -> None:
        first, *others = given = list(self._arguments())
        board = board_in(first, self._like if isinstance(first, np.ndarray) else None) or self._like
        is_size = isinstance(first, int) and 0 < first <= MAX_SIZE  # as in play_go(size, moves)
        recording = Recording(board, Board(first, look="go") if is_size else None)
        self._found: list[Point] | None = None
        self._ending_tone: Tone = "plain"
        outcome = recording.run(self._function, *given, max_steps=CLICK)
        result = outcome.value
        if error := outcome.error:
            status, words, self._fault = "It stopped here.", describe(error), line_at_fault(error)
            self._ending_tone, board = "bad", None
        else:
            board = board_in(result, recording.board) or board
            if drawn := board or recording.board:
                self._found = points_in(result, drawn)
            text = brief(result) if self._found is None else _names(drawn, self._found)
            status, words, self._fault = "Finished.", f"It returns {text}", ""
        self._ending = words
        if recording.is_full:
            self._ending += f"\nOnly its first {MOST_STEPS:,} lines and looks are shown."
        if outcome.printed.strip():
            self._fault = f"{self._fault}\nPrinted: {excerpt(outcome.printed)}".strip()
        self._subject = _subject(first, others)
        self._marked = _variables_to_mark(self._marks, recording.steps)
        self._keep(recording, status, board)

    def _keep(self, recording: Recording, status: str, board: Board | None) -> None:
        """Keep the steps, with the ending as the last, and work out how much room they need."""
        steps = recording.steps
        last = steps[-1] if steps else Snapshot("", recording.board)
        if recording.is_full:  # it ran on from there, so its line and variables are not known
            last = Snapshot("", recording.board, last.code)
        if steps and self._ending_tone == "plain" and last.event == "return":
            steps.pop()  # its return, which the ending tells
        steps.append(Snapshot(status, board or last.board, last.code, last.line, last.values))
        seen = recording.board
        self._blank = seen.put(seen.points, None) if seen else None
        self._steps, (self._stops, self._stride) = (
            steps,
            _stops(steps, self._subject, self._marks_at),
        )
        self._board_changes = len({step.board for step in steps}) > 1
        self._sources = {code: _source(code) for code in {step.code for step in steps} if code}
        self._height = min(MOST_LINES, max(map(len, self._sources.values()), default=0))
        self._most_variables = min(MOST_VARIABLES, max(len(step.values) for step in steps))

    @property
    def _place(self) -> int:
        """The number of the stop that was reached last."""
        return max(0, bisect_right(self._stops, self._index) - 1)

    def _go_to_stop(self, place: int) -> None:
        self._index = self._stops[max(0, min(place, len(self._stops) - 1))]

    def _go_to_line(self, index: int) -> None:
        self._index = max(0, min(index, len(self._steps) - 1))

    def _scenes(self, step: Snapshot) -> list[Scene]:
        if not (board := step.board or self._blank):
            return []
        scene = Scene(board).marked(asked=points_in(self._subject, board))
        if step is self._steps[-1]:
            return [scene.marked(found=board.points & (self._found or ()))]
        return [scene.marked(**self._marks_at(step)).marked(selected=step.point)]

    def _marks_at(self, step: Snapshot) -> dict[str, list[Point]]:
        """A helper shows its callers' marks too."""
        known, board = {**step.outer, **step.values}, step.board
        held = {mark: board and points_in(known.get(n), board) for mark, n in self._marked.items()}
        return {mark: points for mark, points in held.items() if isinstance(points, list)}

    def _words(self, step: Snapshot) -> str:
        if step is self._steps[-1]:
            return self._ending
        marks = self._marks_at(step).items()
        return "\n".join(f"{self._marked[mark]}: {_names(step.board, at)}" for mark, at in marks)

    def _listing(self, step: Snapshot) -> Listing | None:
        """Every listing is as long as the longest, so that nothing jumps."""
        if not self._height:
            return None
        source = self._sources[step.code] if step.code else {}
        first = max(min(source, default=0), step.line - self._height // 2)
        first = min(first, max(source, default=0) - self._height + 1)
        numbers = [number for number in source if number >= first][: self._height]
        lines = [f"{number:>2}  {source[number]}" for number in numbers]
        variables = _variables(step)[-MOST_VARIABLES:]
        lines += [""] * (self._height - len(lines))
        variables += [("", "")] * (self._most_variables - len(variables))
        return Listing(lines, numbers.index(step.line) if step.line in numbers else None, variables)

    def frame(self) -> Frame:
        index, stops, step = self._index, self._stops, self._steps[self._index]
        before, after = bisect_left(stops, index) - 1, bisect_right(stops, index)
        is_last = step is self._steps[-1]
        by_stop = [
            button("Back", lambda: self._go_to_stop(before), before >= 0),
            Control(
                "slider",
                "Step",
                self._go_to_stop,
                self._place,
                [len(stops) - 1],
                before >= 0 or not is_last,
            ),
            button("Next", lambda: self._go_to_stop(after), not is_last, weight="main"),
        ]
        by_line = [
            button("Previous line", lambda: self._go_to_line(index - 1), index > 0, weight="quiet"),
            button("Next line", lambda: self._go_to_line(index + 1), not is_last, weight="quiet"),
        ]
        where = f"Step {self._place + 1} of {len(stops)}."
        if not is_last:
            where += f" Next goes to the next {self._stride}."
        if self._board_changes:
            where += f" The board is in `{step.held_in}`." if step.held_in else ""
        return Frame(
            self._scenes(step),
            step.status,
            where,
            [by_stop + by_line if self._stride != "line" else by_stop],
            self._words(step),
            code=self._fault if is_last else "",
            tone=self._ending_tone if is_last else "plain",
            listing=self._listing(step),
        )

    def picture(self) -> Picture:
        """A saved notebook has no slider, so it shows the first, a middle and the last step."""
        count, scenes = len(self._stops), []
        for place in sorted({0, count // 2, count - 1}):
            step = self._steps[self._stops[place]]
            caption = f"Step {place + 1}. {step.status}\n{self._words(step)}".strip()
            scenes += [replace(scene, caption=caption) for scene in self._scenes(step)]
        notes, middle = [], self._steps[self._stops[count // 2]]
        is_ours = isinstance(self._function, Live) and self._function.is_ours  # and so a spoiler
        if (listing := self._listing(middle)) and middle.code and not is_ours:
            lines = [
                f"{'>' if number == listing.lit else ' '} {line}"
                for number, line in enumerate(listing.lines)
                if line
            ]
            held = [f"{name} = {value}" for name, value in sorted(_variables(middle))]
            notes.append(Note(f"At step {count // 2 + 1}", "", "\n".join([*lines, "", *held])))
        if self._fault or not scenes:
            notes.append(Note(self._steps[-1].status, self._ending, self._fault, self._ending_tone))
        return Page([], scenes, [*notes, Note("", RUN_THE_CELL)])


def _subject(first: Any, others: Sequence[Any]) -> Any:
    """The point that the function is asked about."""
    if isinstance(first, State):
        return first.move.path[-1:] if first.move else None
    if others and isinstance(others[0], Move):
        return others[0].path
    return others[0] if others and (isinstance(others[0], str) or is_pair(others[0])) else None


def _variables_to_mark(wanted: Mapping[str, str], steps: Sequence[Snapshot]) -> dict[str, str]:
    """The variable for each mark. One that the function lacks is replaced by a list that it has.

    The list that it returns is taken first. With no marks asked for, that one is drawn as found.
    """
    own = [step for step in steps if len(step.calls) == 1]
    lists = {
        name: None
        for step in own
        for name, value in step.values.items()
        if isinstance(value, list | set | deque) and name not in own[0].values and is_place(name)
        if step.board and points_in(value, step.board)
    }
    end = own[-1] if own else Snapshot("", None)
    answer = end.board and points_in(end.returned, end.board)
    returned = [
        name
        for name in lists
        if answer
        and end.board
        and set(points_in(end.values.get(name), end.board) or ()) == {*answer}
    ]
    if not wanted:
        return {"found": returned[0]} if returned else {}
    known = {name for step in steps for name in step.values}
    spare = [name for name in dict.fromkeys([*returned, *lists]) if name not in wanted.values()]
    return {
        mark: name if name in known or not spare else spare.pop(0) for mark, name in wanted.items()
    }


def _variables(step: Snapshot) -> list[tuple[str, str]]:
    """Each variable in words. A point also gets the name that the board's edge gives it."""
    found = []
    for name, value in step.values.items():
        words, board = brief(value), step.board
        if isinstance(value, dict) and (held := board_in(value, board)):  # unreadable as it is
            words = f"a dict of the board {' / '.join(held.lines()):.{WIDTH}}"
        elif board and isinstance(value, tuple) and is_pair(value) and is_place(name):
            words += f", at {board.name(value)}" if value in board else ""
        found.append((name, words))
    return found


def _names(board: Board | None, points: Sequence[Point]) -> str:
    return ", ".join(map(board.name, points)) if board and points else "no points"


def _stops(
    steps: Sequence[Snapshot], subject: object, marks_at: Callable[[Snapshot], object]
) -> tuple[list[int], str]:
    """Which steps Next stops at, and what they are. The ending is always one."""
    end, looks, seen = len(steps) - 1, [], None
    asked_about = False
    for index, step in enumerate(steps):
        if step.event == "look" and subject is not None and step.point == subject:
            if asked_about:  # a rule reads its own piece again and again
                continue
            asked_about = True
        if step.event == "look":
            picture = step.board, step.status, marks_at(step)
            if picture != seen:
                looks.append(index)
            seen = picture
    if looks:
        first, own = steps[looks[0]].code, steps[0].code  # begin in the function itself
        in_a_helper = first is not own and own and first not in own.co_consts
        return [0, *looks, end] if in_a_helper else [*looks, end], "cell that it reads"
    changes = [i for i in range(1, end) if steps[i].board != steps[i - 1].board]
    if len(changes) > 1 and len(steps) > 30:
        return [0, *changes, end], "board"
    return list(range(len(steps))), "line"


def _source(code: CodeType) -> dict[int, str]:
    """A function's lines, by their numbers in its cell."""
    first = code.co_firstlineno
    last = max(end or first for _, end, _, _ in code.co_positions())
    lines = linecache.getlines(code.co_filename)[first - 1 : last]
    missing = [f"The code of {code.co_name} is not available."]
    return dict(enumerate(dedent("".join(lines)).splitlines() or missing, first))
