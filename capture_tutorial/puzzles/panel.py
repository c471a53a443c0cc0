"""The board on which puzzles are solved."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace

from ..core.grid import Point, Points
from ..core.messages import counted, move_played, side
from ..core.move import Move
from ..core.notation import MoveLike
from ..core.players import opponent
from ..core.referee import judge
from ..core.state import State
from ..drawing.motion import Motion, motion_of
from ..drawing.note import Note, Tone
from ..drawing.page import Page
from ..drawing.picture import Picture
from ..drawing.scene import Scene, motion_into, scene_of
from ..panels.host import Host
from ..panels.panel import RUN_THE_CELL, Control, Frame, Panel, Problem, button
from ..panels.selection import Route, follow_click, how_to_move
from .goals import Hunt, Save, Take
from .puzzle import Puzzle
from .questions import Question, names

OnSolved = Callable[[str], None]  # is given the puzzle's name
_COLUMN = 950  # pixels for each puzzle in a picture of several, two to a row


class _Solving(Panel):
    def __init__(self, puzzle: Puzzle, on_solved: OnSolved) -> None:
        super().__init__()
        self._puzzle, self._on_solved = puzzle, on_solved
        self.was_solved = False  # at any time, though it may have been started again since
        self._restart()

    def _restart(self) -> None:
        self._state, self.solved = self._puzzle.start(), False
        self._motion: Motion | None = None

    def _succeed(self) -> None:
        self.solved = self.was_solved = True
        self._on_solved(self._puzzle.name)

    def _framed(
        self,
        scene: Scene,
        buttons: list[Control],
        entry: Control,
        message: str,
        tone: Tone = "plain",
    ) -> Frame:
        if self.solved:
            message, tone = f"Solved. {self._puzzle.why}".strip(), "good"
        controls = [[*buttons, button("Start again", self._restart)], [entry]]
        scene = replace(scene, motion=self._motion)
        return Frame([scene], self._puzzle.text, "", controls, message=message, tone=tone)


class PointsPuzzle(_Solving):
    def __init__(self, puzzle: Puzzle, question: Question, on_solved: OnSolved) -> None:
        self._question = question
        super().__init__(puzzle, on_solved)

    def _restart(self) -> None:
        super()._restart()
        self._found = self._state.board.region()

    def clicked(self, point: Point) -> None:
        if self.solved:
            return
        if self._state.board.name(point) not in self._puzzle.answers:
            reason, points = self._question.why_not(self._state, point)
            raise Problem(f"No. {reason}", points)
        self._found |= point

    def _done(self) -> None:
        if missing := len(self._puzzle.answers) - len(self._found):
            raise Problem(f"Not yet: {counted(missing, 'more point')} to find.")
        if (after := self._question.shown(self._state)) is not self._state:
            self._motion = motion_into(after)
        self._succeed()

    def frame(self) -> Frame:
        after = self._question.shown(self._state) if self.solved else self._state
        scene = scene_of(after)
        if after is self._state:  # the ko mark would give the answer away
            marks = {
                kind: points
                for kind, points in scene.marks.items()
                if kind != "forbidden" or self.solved
            }
            scene = self._question.posed(Scene(after.board, marks)).marked(found=self._found)
        so_far = f"Yes: {', '.join(map(after.board.name, self._found))}. " if self._found else ""
        entry = Control(
            "entry", "Point", self.click, None, ["such as B2, then Enter"], weight="quiet"
        )
        message = f"{so_far}Click every such point, then press Done."
        done = button(
            "Done", self._done, not self.solved, weight="usual" if self.solved else "main"
        )
        return self._framed(scene, [done], entry, message)


class MovePuzzle(_Solving):
    def __init__(self, puzzle: Puzzle, goal: Take | Save, on_solved: OnSolved) -> None:
        self._goal, self._misses = goal, 0
        super().__init__(puzzle, on_solved)

    def _restart(self) -> None:
        super()._restart()
        goal, self._route, self._news, self._failed = self._goal, Route(), "", False
        self._evidence: Points = ()
        self._solver = self._state.to_play
        self._hunt = (
            Hunt(goal.threat, self._state, opponent(self._solver))
            if isinstance(goal, Save)
            else Hunt(goal, self._state, self._solver)
        )
        self._left = self._hunt.goal.within

    def clicked(self, point: Point) -> None:
        if self._failed:
            self._restart()
        elif not self.solved:
            choice = follow_click(self._state, self._route, point)
            if isinstance(choice, Move):
                self._move(choice)
            else:
                self._route = choice

    def _typed(self, text: str) -> None:
        if self._failed:
            self._restart()
        if text in self._state.board:
            self.click(text)
        elif not self.solved:
            self._move(text)

    def _move(self, move: MoveLike) -> None:
        self._state, self._route = self._state.play(move), ()
        self._motion = motion_into(self._state)
        (self._defend if isinstance(self._goal, Save) else self._attack)(self._state)

    def _answer(self, state: State) -> None:
        """Go on to the other side's reply, or to the end of a line, once the move was seen."""
        self.publish()
        if state.previous is self._state:
            motion = motion_into(state)
        else:
            motion = motion_of(self._state.board, state.board, (), opponent(self._solver))
        self._state, self._motion = state, replace(motion, waits=True) if motion else None

    def _fail(self, reason: str, evidence: Points = ()) -> None:
        self._failed, self._evidence = True, evidence
        self._misses += 1
        self._news = f"No. {reason} Click the board to set it up again."
        if self._misses >= 3:
            self._news += f" Hint: begin with {self._puzzle.answers[0]}."

    def _attack(self, after: State) -> None:
        hunt, goal, self._left = self._hunt, self._hunt.goal, self._left - 1
        enemy = side(after.board, opponent(self._solver))
        if hunt.reached(after):
            return self._succeed()
        if goal.safely and after.taken:
            self._answer(next(s for m in after.legal_moves() if (s := judge(after, m)).taken))
            return self._fail(
                f"{enemy} captures in return. {move_played(self._state)}", self._state.taken
            )
        if not self._left or after.is_over or hunt.targets & after.taken:
            if hunt.targets and not hunt.targets & after.taken:
                free = hunt.fewest_liberties(after)
                return self._fail(
                    f"The marked chain can still breathe at {names(after.board, free)}.", free
                )
            return self._fail(
                f"That captures {counted(hunt.gained(after), 'piece')}, and you need {goal.count}."
            )
        if not hunt.keeps_on(after):
            free = hunt.fewest_liberties(after)
            return self._fail(
                f"That is not atari: the marked chain has {len(free)} liberties.", free
            )
        self._answer(judge(after, hunt.best_reply(after, self._left)))
        self._news = f"{move_played(self._state)} Go on."
        if not hunt.win(self._state, self._left):
            self._refute()

    def _refute(self) -> None:
        """Say why the reply beats the hunt. A ladder that only fails later is played out."""
        hunt, state = self._hunt, self._state
        said = move_played(state)
        if not hunt.targets:
            return self._fail(f"{said} Now you cannot capture in time.")
        if hunt.goal.forcing and len(hunt.fewest_liberties(state)) <= 2 and not state.taken:
            return None
        free = hunt.fewest_liberties(state)
        left = (
            "an atari on every move" if hunt.goal.forcing else f"{counted(self._left, 'move')} left"
        )
        count = "1 liberty" if len(free) == 1 else f"{len(free)} liberties"
        self._fail(
            f"{said} The marked chain has {count}, and with {left} you cannot take it.", free
        )

    def _defend(self, state: State) -> None:
        hunt, line = self._hunt, []
        left, move = hunt.quickest(state, self._left)
        if not move:
            return self._succeed()
        while move:
            state, left = judge(state, move), left - 1
            line.append(f"{side(state.board, 'O')} {move}")
            if hunt.reached(state):
                break
            state = judge(state, reply := hunt.best_reply(state, left))
            line.append(f"{side(state.board, self._solver)} {reply}")
            left, move = hunt.quickest(state, left)
        self._answer(state)
        self._fail(f"Your stones are captured after {', '.join(line)}.")

    def frame(self) -> Frame:
        board, hunt = self._state.board, self._hunt
        prey = board.pieces(
            self._solver if isinstance(self._goal, Save) else opponent(self._solver)
        )
        scene = scene_of(self._state).marked(
            found=prey.flood(hunt.targets), selected=self._route, cause=self._evidence
        )
        if self._state.game.placements and not (self.solved or self._failed):
            scene = replace(scene, ghost=self._solver)
        entry = Control("entry", "Move", self._typed, None, ["type it, then Enter"], weight="quiet")
        message = self._news or f"You are {side(board, self._solver)}. {how_to_move(self._state)}"
        return self._framed(scene, [], entry, message, "bad" if self._failed else "plain")


def solving(puzzle: Puzzle, on_solved: OnSolved) -> _Solving:
    task = puzzle.goal
    if isinstance(task, Question):
        return PointsPuzzle(puzzle, task, on_solved)
    return MovePuzzle(puzzle, task, on_solved)


class PuzzleSet(Host):
    """One or more puzzles. `solved` is about the one on show."""

    def __init__(
        self,
        puzzles: list[Puzzle],
        on_solved: OnSolved,
        solved_before: Container[str] = (),
        first: int = 0,
    ) -> None:
        """It opens on the first puzzle, from `first` on, that was not solved before."""
        super().__init__()
        self._panels = [solving(puzzle, on_solved) for puzzle in puzzles]
        for panel in self._panels:
            panel.was_solved = panel._puzzle.name in solved_before
        left = [i for i in range(first, len(puzzles)) if not self._panels[i].was_solved]
        self._go(left[0] if left else first)

    @property
    def solved(self) -> bool:
        return self._panels[self._index].solved

    def _go(self, index: int) -> None:
        self._index = max(0, min(index, len(self._panels) - 1))
        self.host(self._panels[self._index])

    def picture(self) -> Picture:
        """Several puzzles are all shown, each as it is set, so that no answer is given away."""
        if len(self._panels) == 1:
            return super().picture()
        scenes = []
        for number, panel in enumerate(self._panels, 1):
            puzzle = panel._puzzle
            (scene,) = solving(puzzle, panel._on_solved).frame().scenes
            caption = f"Puzzle {number} of {len(self._panels)}: {puzzle.name}\n{puzzle.text}"
            if not isinstance(puzzle.goal, Question):
                caption += f"\nYou are {side(scene.board, puzzle.start().to_play)}."
            scenes.append(replace(scene, caption=caption))
        return Page((), scenes, [Note("", RUN_THE_CELL)], column=_COLUMN)

    def around(self, frame: Frame) -> Frame:
        index, count = self._index, len(self._panels)
        name = self._panels[index]._puzzle.name
        if self._panels[index].was_solved:
            name += " (solved)"
        if count == 1:
            return replace(frame, details=f"Puzzle: {name}")
        solved = sum(panel.was_solved for panel in self._panels)
        tally = f"\n{solved} of {count} solved." if solved else ""
        row = [
            button("Previous puzzle", lambda: self._go(index - 1), index > 0),
            button(
                "Next puzzle",
                lambda: self._go(index + 1),
                index + 1 < count,
                weight="main" if self.solved and index + 1 < count else "usual",
            ),
        ]
        return replace(
            frame,
            details=f"Puzzle {index + 1} of {count}: {name}{tally}",
            controls=[*frame.controls, row],
        )
