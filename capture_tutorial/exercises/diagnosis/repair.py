"""Search for one edit, or two, after which the function passes. The edit itself is never shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..exercise import Call, Function
from . import expressions, statements
from .editor import Act, CodeEditor, Edit
from .evaluator import Evaluator, kind_of
from .grafts import Donor, Grafter
from .program import Draft, Program

_BUILD = 6  # the work of compiling one line
_SMALL, _SINGLE, _PAIRS = 80_000, 230_000, 150_000  # work allowed for each part of the search
_PLAIN_RANK = 0.3  # up to here an edit undoes a slip that is plain to see, and never a near miss
_LONG = 30  # lines
_SMALL_RANK, _NEVER = 2, 99
_ACTS: dict[Act, str] = {
    "change": "The mistake is in {line}",
    "test": "A test is missing at {line}",
    "before": "Something is missing before {line}",
    "after": "Something is missing after {line}",
    "inside": "Something is missing in the loop at {line}",
    "move": "The place or the indent is wrong for {line}",
    "remove": "It should do without {line}",
}


class Mend(NamedTuple):
    draft: Draft  # as it was before the edit
    edit: Edit

    @property
    def result(self) -> Draft:
        return self.draft.changed(self.edit.changes)

    @property
    def lines(self) -> list[int]:
        return sorted({self.draft.origins[number - 1] for number in self.edit.blamed})


class Repair:
    def __init__(self, evaluator: Evaluator, program: Program, suspects: Sequence[str]) -> None:
        self.evaluator, self.program = evaluator, program
        self.drafts = {name: program.drafts[name] for name in suspects if name in program.drafts}
        self.tried: set[Any] = set()
        self.hopeful: list[tuple[Mend, Function]] = []  # each does better on the call shown
        self.before = evaluator.outcome(program.built(), evaluator.shown)
        reference = evaluator.exercise.reference
        self.ours = {
            name: value
            for name, value in reference.__globals__.items()
            if name not in program.function.__globals__ and name != "__builtins__"
        }
        kinds = evaluator.kinds(reference, evaluator.shown)
        self.donor = Donor(
            [CodeEditor(draft, kinds) for draft in Program(reference).drafts.values()]
        )

    def explained(self, thorough: bool) -> str:
        evaluator = self.evaluator
        if not thorough:  # a cause is known already, so a line is not worth a long wait
            evaluator.sweep //= 6
        # A long program has so many single edits that they get all of the work.
        long = sum(len(draft.lines) for draft in self.drafts.values()) > _LONG
        allowed = _SMALL if not thorough else _SINGLE + _PAIRS * 2 if long else _SINGLE
        if mend := self._search({}, evaluator.work + allowed):
            return self._said(mend)
        if long or not thorough:
            return ""
        budget = evaluator.work + _PAIRS
        helpful = self._helpful(evaluator.work + _PAIRS // 3)
        for first in helpful[:4]:
            if evaluator.has_left(budget):
                made = {first.draft.name: first.result}
                if second := self._search(made, min(budget, evaluator.work + _SMALL)):
                    return self._said_of_two(first, second)
        for first in helpful[:4]:
            if first.edit.rank <= _PLAIN_RANK and first.edit.slip:
                function = self._built([first.result])
                left = [evaluator.outcome(function, call) for call in evaluator.sample]
                if evaluator.is_right(function, evaluator.shown) and any(
                    outcome.accident != "endless"
                    and not outcome.same_as(evaluator.check.expected(call))
                    for call, outcome in zip(evaluator.sample, left, strict=True)
                ):
                    return (
                        f"{self._said(first)}\nMending that puts this position right, but not all."
                    )
        return ""

    def _built(self, drafts: Sequence[Draft]) -> Function:
        self.evaluator.work += _BUILD * sum(len(draft.lines) + 3 for draft in drafts)
        return self.program.built(*drafts, given=self.ours)

    def _candidates(self, drafts: list[Draft], call: Call) -> Iterator[Mend]:
        """Small edits first. Changing a line that the failing call never ran cannot mend it."""
        function = self._built(drafts)
        kinds = {name: {kind_of(value)} for name, value in self.program.outside.items()}
        kinds |= self.evaluator.kinds(function, call)
        editors = [CodeEditor(draft, kinds) for draft in drafts]
        path = self.evaluator.path(function, call)
        ran, files = set(path), {draft.filename for draft in drafts}
        accident = self.evaluator.outcome(function, call).accident
        path = [place for place in path if place[0] in files]
        last = set(
            path[-1:] if accident == "error" else path[-30:] if accident == "endless" else []
        )
        innocent = self._run_when_right(function) if not accident else set()
        main = self.program.own[self.program.name].__code__.co_filename

        def suspicion(mend: Mend) -> float:
            places = {(mend.draft.filename, number) for number in mend.edit.blamed}
            rank = mend.edit.rank
            if self.program.own[mend.draft.name].__code__.co_filename != main:
                rank += 1  # a function from another cell is likely to be the lesson's own
            if not places & ran:
                return rank + 0.3 if mend.edit.act in ("move", "after") else _NEVER
            if places & last:
                return rank - 0.6
            return rank - 0.3 if innocent and not places & innocent else rank

        mends = [
            Mend(e.draft, edit)
            for e in editors
            for edit in (*expressions.edits(e), *statements.edits(e))
        ]
        small = [m for m in mends if max(m.edit.rank, suspicion(m)) < _SMALL_RANK]
        yield from sorted(small, key=suspicion)
        mends = [m for m in mends if max(m.edit.rank, suspicion(m)) >= _SMALL_RANK]
        mends += [Mend(e.draft, edit) for e in editors for edit in Grafter(e, self.donor).edits()]
        self.evaluator.work += 2 * len(mends)
        yield from sorted((m for m in mends if suspicion(m) < _NEVER), key=suspicion)

    def _run_when_right(self, function: Function) -> set[tuple[str, int]]:
        """The lines that most right answers go through, which are the less to be suspected."""
        evaluator = self.evaluator
        right = [call for call in evaluator.sample[1::3] if evaluator.is_right(function, call)]
        counts = Counter(place for call in right for place in set(evaluator.path(function, call)))
        return {place for place, count in counts.items() if 2 * count > len(right)}

    def _search(self, made: dict[str, Draft], budget: int) -> Mend | None:
        """The likeliest edit that passes, on top of any that is made already."""
        evaluator, start = self.evaluator, list((self.drafts | made).values())
        call = evaluator.failing(self._built(start))
        if call is None:
            return None
        for mend in self._candidates(start, call):
            if not evaluator.has_left(budget):
                break
            drafts = made | {mend.draft.name: mend.result}
            key = tuple(draft.lines for draft in drafts.values())
            if key in self.tried:
                continue
            self.tried.add(key)
            try:
                function = self._built(list(drafts.values()))
            except Exception:  # the edit does not compile, or spoils a default value
                continue
            outcome = evaluator.outcome(function, call)
            right = outcome.same_as(evaluator.check.expected(call))
            if right and evaluator.passes(function):
                return mend
            plain = mend.edit.rank <= _PLAIN_RANK and not outcome.same_as(self.before)
            if not made and (right or plain or self._is_nearer(outcome.accident, outcome.answer)):
                self.hopeful.append((mend, function))
        return None

    def _is_nearer(self, accident: str, answer: Any) -> bool:
        if accident or self.before.accident:
            return not accident
        wanted = self.evaluator.check.expected(self.evaluator.shown).answer
        answers = (answer, self.before.answer, wanted)
        if all(isinstance(each, frozenset | tuple) for each in answers):
            now, before, right = map(set, answers)
            return bool(now) and now ^ right < before ^ right
        return False

    def _helpful(self, budget: int) -> list[Mend]:
        """The edits that mend some calls of the sample and spoil none, the best first."""
        evaluator, original = self.evaluator, self.program.built()
        right: list[Call] = []
        wrong: list[Call] = []
        for call in evaluator.sample:
            if evaluator.has_left(budget):
                (right if evaluator.is_right(original, call) else wrong).append(call)
        scored = []
        for order, (mend, function) in enumerate(self.hopeful):
            if evaluator.has_left(budget) and all(
                evaluator.is_right(function, call) for call in right
            ):
                left = sum(not evaluator.is_right(function, call) for call in wrong) / (
                    len(wrong) or 1
                )
                scored.append((left + mend.edit.rank / 3, order, mend))
        return [mend for *_, mend in sorted(scored)]

    def _said(self, mend: Mend) -> str:
        name, lines = mend.draft.name, mend.lines
        where = f"line{'s' if lines[1:] else ''} {' and '.join(map(str, lines))} of {name}"
        said = [mend.edit.slip, f"{_ACTS[mend.edit.act].format(line=where)}, where you have:"]
        said += [f"    {self.program.quoted(name, line)}" for line in lines]
        return "\n".join(filter(None, said))

    def _said_of_two(self, first: Mend, second: Mend) -> str:
        if (first.draft.name, first.lines) == (second.draft.name, second.lines):
            slips = " ".join(dict.fromkeys([first.edit.slip, second.edit.slip])).strip()
            both = first._replace(edit=first.edit._replace(act="change", slip=slips))
            return self._said(both)
        return f"There are two mistakes.\n{self._said(first)}\n{self._said(second)}"
