"""A verdict in words and one board. The live result, its picture and the grader all use this."""

from dataclasses import replace

from ..drawing.note import Note, Tone
from ..drawing.page import Card
from .exercise import Exercise
from .scenes import given_in_words
from .verdict import Status, Verdict

_TONES: dict[Status, Tone] = {"passed": "good", "failed": "bad", "not attempted": "plain"}


def card_for(exercise: Exercise, verdict: Verdict) -> Card:
    finding, yours, call = verdict.finding, verdict.yours, verdict.call
    title, sentences = f"{exercise.name}: {verdict.status}.", [verdict.message]
    if finding:
        # A named cause says more than what the board shows already. A crash always comes first.
        is_drawn = verdict.difference and verdict.difference.kind in ("extra", "missed")
        says_it_all = finding.kind == "accident" or (finding.cause and is_drawn)
        sentences = [finding.sentence] if says_it_all else [verdict.message, finding.sentence]
    if verdict.status == "not attempted" and call:
        sentences.insert(0, "The code is still as it was given, and this position shows its bug.")
    if len(verdict.stages) > 1 and not verdict:
        title += " " + _stages(verdict.stages)
    code = finding.quotation if finding else yours.code
    if verdict and yours.printed:
        code = f"It printed:\n{yours.printed}"
    has_a_board = call and verdict.difference and exercise.calls.shows_a_board(call)
    if call and not has_a_board:
        sentences.insert(0, f"It was given {given_in_words(exercise, call)}.")
    if has_a_board and verdict.looks:
        sentences.append("The numbers show the cells that it read, in order.")
    text = "\n".join(filter(None, [*sentences, verdict.remark]))
    note = Note(title, text, code, _TONES[verdict.status])
    if not (call and verdict.difference and has_a_board):
        return Card(note, [])
    story = exercise.calls.story(call)
    caption = story[-1].caption.partition("\n")[0] if story else given_in_words(exercise, call)
    scene = verdict.difference.scene
    labels = verdict.looks or scene.labels
    return Card(note, [replace(scene, size="card", caption=caption, labels=labels)])


def _stages(stages: dict[str, bool]) -> str:
    done = [name for name in stages if stages[name]]
    following = next(name for name in stages if not stages[name])
    return f"Done: {', '.join(done)}. Next: {following}." if done else f"First stage: {following}."


def particulars(exercise: Exercise, verdict: Verdict) -> list[Note]:
    """What the card leaves out: the raw values, and the call to paste."""
    call, yours = verdict.call, verdict.yours
    if not call:
        return []
    said = (
        yours.message if yours.accident else f"Yours: {exercise.calls.in_words(call, yours.answer)}"
    )
    right = f"Expected: {exercise.calls.in_words(call, verdict.expected)}"
    printed = yours.printed and f"It printed:\n{yours.printed}"
    notes = [Note("", "", "\n".join(filter(None, [said, yours.code, right, printed])))]
    if yours.accident != "endless":  # in a cell of its own, nothing would stop it
        notes.append(Note("", "To make this call yourself:", exercise.calls.call_text(call)))
    return notes
