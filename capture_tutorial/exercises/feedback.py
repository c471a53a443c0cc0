"""The one panel that a check shows: the verdict, the position, and buttons for more help."""

from dataclasses import replace

from ..drawing.note import Note, Tone
from ..drawing.page import Page
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..panels.host import Host
from ..panels.panel import Control, Frame, ResultFrame, button
from ..panels.stepper import Stepper, slider_controls
from .attempt import Attempt
from .cases import Call
from .checker import Status, Verdict
from .exercise import Exercise, Function
from .hints import Hints
from .scenes import given_in_words, key_to, points_of, scene_for
from .try_out import board_for, opening_call

_TONES: dict[Status, Tone] = {"passed": "good", "failed": "bad", "not attempted": "plain"}


class Feedback(Host):
    def __init__(
        self, exercise: Exercise, function: Function, verdict: Verdict, hints: Hints
    ) -> None:
        super().__init__()
        self._exercise, self._function, self._verdict = exercise, function, verdict
        self._hints, self._hints_open = hints, verdict.status != "passed"
        self._pairs: list[tuple[Scene, Scene]] = []  # yours and the right one, at each move
        self._key = ""
        if call := verdict.call:
            self._pairs = exercise.story(call, function)
            self._key = "Back and Next go through the game, move by move."
            if not self._pairs:
                self._compare(call)
        differing = (i for i, (a, b) in enumerate(self._pairs) if a.board != b.board)
        self._move = next(differing, len(self._pairs) - 1)

    def _compare(self, call: Call) -> None:
        exercise, yours, right = (
            self._exercise,
            self._verdict.yours,
            Attempt(self._verdict.expected),
        )
        differ = () if yours.accident else points_of(exercise, yours) ^ points_of(exercise, right)
        left, other = (
            scene_for(exercise, call, title, outcome).marked(cause=call[0].points & differ)
            for title, outcome in (("Yours", yours), ("Expected", right))
        )
        self._pairs = [(left, other)]
        given = given_in_words(exercise, call)
        key = key_to(exercise, call, left, other)
        self._key = f"It was given {given}. {key}".strip() if given else key

    def _heading(self) -> Note:
        verdict, yours = self._verdict, self._verdict.yours
        stages = "; ".join(
            f"{stage} {'done' if done else 'not yet'}" for stage, done in verdict.stages.items()
        )
        text = [verdict.message, verdict.mistake, verdict.remark, stages and f"Stages: {stages}."]
        line = yours.code.rpartition("\n")[2]
        quoted = line and line in verdict.mistake.splitlines()
        explained = quoted or (yours.accident == "endless" and verdict.mistake)
        code = ["" if explained else yours.code, yours.printed and f"It printed:\n{yours.printed}"]
        return Note(
            f"{self._exercise.name}: {verdict.status}.",
            "\n".join(filter(None, text)),
            "\n".join(filter(None, code)),
            _TONES[verdict.status],
        )

    def _given_hints(self) -> list[Note]:
        return self._hints.given if self._hints_open else []

    def _call_to_paste(self) -> list[Note]:
        """None for a call that had to be stopped: in a cell of its own, nothing would stop it."""
        call = self._verdict.call
        if not call or self._verdict.yours.accident == "endless":
            return []
        return [Note("", "To make this call yourself:", self._exercise.call_text(call))]

    def _hint(self) -> None:
        if self._hints_open or not self._hints.given:
            self._hints.give()
        self._hints_open = True

    def _hint_button(self) -> Control:
        if self._hints_open and self._hints.left < 2:
            return button("Solution", self._hint, self._hints.left)
        return button("Hint", self._hint)

    def _step_through(self) -> None:
        exercise = self._exercise
        call = self._verdict.call or opening_call(exercise)
        self.host(Stepper(self._function, lambda: exercise.given(call), {}, call[0]))

    def _try_out(self) -> None:
        self.host(board_for(self._exercise, self._function))

    def _go(self, move: int) -> None:
        self._move = max(0, min(move, len(self._pairs) - 1))

    def after_a_cell(self) -> None:
        super().after_a_cell()
        if self.current().notes != self.frame().notes:  # `hint` was called there
            self.publish()

    def own_frame(self) -> Frame:
        heading, last = self._heading(), len(self._pairs) - 1
        scenes = self._pairs[self._move] if self._pairs else ()
        buttons = [
            self._hint_button(),
            button("Step through", self._step_through),
            button("Try it on a board", self._try_out),
        ]
        return ResultFrame(
            [replace(scene, close_up=True) for scene in scenes],
            heading.title,
            self._key,
            [slider_controls("Move", self._move, last, self._go) if last > 0 else [], buttons],
            heading.text,
            code=heading.code,
            tone=heading.tone,
            notes=[*self._given_hints(), *self._call_to_paste()],
        )

    def around(self, frame: Frame) -> Frame:
        ours = [button("Back to the result", lambda: self.host(None)), self._hint_button()]
        notes = [*frame.notes, *self._given_hints()]
        return replace(frame, controls=[*frame.controls, ours], notes=notes)

    def picture(self) -> Picture:
        """With no buttons to press, it names the call that does the same."""
        frame, name = self.own_frame(), self._exercise.name
        advice = f"For a hint: hint({name})"
        if self._verdict.status == "passed":
            advice = f"To run it on a board: try_out({name})"
        heading = self._heading()
        if not frame.scenes:
            return Page([replace(heading, text=f"{heading.text}\n{advice}")], [], frame.notes)
        key = self._key if len(self._pairs) == 1 else ""
        return Page([heading], frame.scenes, [Note("", f"{key}\n{advice}".strip()), *frame.notes])
