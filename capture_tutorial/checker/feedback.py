"""The panel that a check shows: its card, with buttons for more help."""

from dataclasses import replace

from ..drawing.note import Note
from ..drawing.page import Card
from ..drawing.picture import Picture
from ..panels.host import Host
from ..panels.panel import Control, Frame, ResultFrame, button, quiet
from ..panels.stepper import Stepper, slider_controls
from .card import card_for, particulars
from .exercise import Exercise
from .hints import Hints
from .task import Function
from .try_out import board_for, opening_call
from .verdict import Verdict


class Feedback(Host):
    def __init__(
        self, exercise: Exercise, function: Function, verdict: Verdict, hints: Hints
    ) -> None:
        super().__init__()
        self._exercise, self._function, self._verdict = exercise, function, verdict
        self._hints = hints
        self._hints_open = not verdict and not verdict.has_a_cause  # a cause is left to stand alone
        self._card = card_for(exercise, verdict)
        earlier = exercise.calls.story(verdict.call)[:-1] if verdict.call else []
        self._scenes = [*(replace(scene, size="card") for scene in earlier), *self._card.scenes]
        self._move = len(earlier)

    def _given_hints(self) -> list[Note]:
        return self._hints.given if self._hints_open else []

    def _hint(self) -> None:
        if self._hints_open or not self._hints.given:
            self._hints.give()
        self._hints_open = True

    def _hint_button(self) -> Control:
        if self._hints_open and self._hints.left < 2:
            return button("Solution", self._hint, self._hints.left, weight="quiet")
        is_next = self._verdict.status == "not attempted" and not self._verdict.call
        return button("Hint", self._hint, weight="main" if is_next else "quiet")

    def _step_through(self) -> None:
        exercise = self._exercise
        call = self._verdict.call or opening_call(exercise)
        moment = self._verdict.finding and self._verdict.finding.moment
        board = call[0] if exercise.calls.shows_a_board(call) else None
        self.host(Stepper(self._function, lambda: exercise.calls.given(call), {}, board, moment))

    def _try_out(self) -> None:
        self.host(board_for(self._exercise, self._function))

    def _go(self, move: int) -> None:
        self._move = max(0, min(move, len(self._scenes) - 1))

    def after_a_cell(self) -> None:
        super().after_a_cell()
        if self.current().notes != self.frame().notes:  # `hint` was called there
            self.publish()

    def _buttons(self) -> list[Control]:
        """The one thing to do next comes first, and stands out."""
        stepping = button("Step through", self._step_through, weight="quiet")
        playing = button("Try it on a board", self._try_out, weight="quiet")
        if self._verdict:
            return [replace(playing, weight="main"), stepping, self._hint_button()]
        if self._verdict.call:
            return [replace(stepping, weight="main"), self._hint_button(), playing]
        return [self._hint_button(), stepping, playing]

    def own_frame(self) -> Frame:
        note, last, hints = self._card.note, len(self._scenes) - 1, self._given_hints()
        slider = slider_controls("Move", self._move, last, self._go) if last > 0 else []
        return ResultFrame(
            self._scenes[self._move : self._move + 1],
            note.title,
            "",
            [self._buttons(), quiet(slider)],
            note.text,
            code=note.code,
            tone=note.tone,
            notes=hints[-1:],
            folded=[*hints[:-1], *particulars(self._exercise, self._verdict)],
        )

    def around(self, frame: Frame) -> Frame:
        back = button("Back to the result", lambda: self.host(None), weight="quiet")
        notes = [*frame.notes, *self._given_hints()[-1:]]
        controls = [*frame.controls, [back, replace(self._hint_button(), weight="quiet")]]
        return replace(frame, controls=controls, notes=notes)

    def picture(self) -> Picture:
        """With no buttons to press, it names the call that does the same."""
        note, name = self._card.note, self._exercise.name
        advice = f"For a hint: hint({name})"
        if self._verdict:
            advice = f"To run it on a board: try_out({name})"
        elif self._verdict.status == "failed" and self._hints_open:
            if hint := self._hints.latest_in_words:
                advice = f"{hint.title} {hint.text}\nFor more: hint({name})"
        if note.code:
            return Card(replace(note, code=f"{note.code}\n\n{advice}"), self._card.scenes)
        return Card(replace(note, text=f"{note.text}\n{advice}"), self._card.scenes)
