"""Search for one edit after which the function passes. The edit itself is never shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.players import opponent
from ..cases import Call
from ..exercise import Function
from . import expressions, statements
from .editor import Act, CodeEditor, Edit
from .evaluator import Evaluator, kind_of
from .program import Draft, Program

_BUILD = 25  # compiling a line takes as long as this many steps
_QUICK, _THOROUGH = 300_000, 1_200_000  # steps for the whole search
_NEVER = 99

_ACTS: dict[Act, str] = {
    "change": "The mistake is in {line}",
    "before": "Something is missing before {line}",
    "after": "Something is missing after {line}",
    "inside": "Something is missing in the loop at {line}",
    "move": "The place or the indent is wrong for {line}",
    "remove": "It should do without {line}",
}


class Candidate(NamedTuple):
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

    def explained(self, thorough: bool) -> str:
        """The line at which an edit passes, in words; or "" if none is found."""
        evaluator = self.evaluator
        if not thorough:  # a cause is known already, so a line is not worth a long wait
            evaluator.sweep //= 6
        budget = evaluator.work + (_THOROUGH if thorough else _QUICK)
        tried = set()
        for candidate in self._candidates(list(self.drafts.values()), evaluator.shown):
            if not evaluator.has_left(budget):
                break
            if (draft := candidate.result).lines in tried:
                continue
            tried.add(draft.lines)
            try:
                function = self._built([draft])
            except Exception:  # the edit does not compile, or spoils a default value
                continue
            if evaluator.passes(function):
                return self._said(candidate)
        return ""

    def _built(self, drafts: Sequence[Draft]) -> Function:
        self.evaluator.work += _BUILD * sum(len(draft.lines) + 3 for draft in drafts)
        return self.program.built(*drafts, given={"opponent": opponent})

    def _candidates(self, drafts: list[Draft], call: Call) -> list[Candidate]:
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

        def suspicion(candidate: Candidate) -> float:
            places = {(candidate.draft.filename, number) for number in candidate.edit.blamed}
            rank = candidate.edit.rank
            if self.program.own[candidate.draft.name].__code__.co_filename != main:
                rank += 1  # a function from another cell is likely to be the lesson's own
            if not places & ran:
                return rank + 0.3 if candidate.edit.act in ("move", "after") else _NEVER
            if places & last:
                return rank - 0.6
            return rank - 0.3 if innocent and not places & innocent else rank

        candidates = [
            Candidate(e.draft, edit)
            for e in editors
            for edit in (*expressions.edits(e), *statements.edits(e))
        ]
        return sorted((each for each in candidates if suspicion(each) < _NEVER), key=suspicion)

    def _run_when_right(self, function: Function) -> set[tuple[str, int]]:
        """The lines that most right answers go through, which are the less to be suspected."""
        evaluator = self.evaluator
        right = [call for call in evaluator.sample[1::3] if evaluator.is_right(function, call)]
        counts = Counter(place for call in right for place in set(evaluator.path(function, call)))
        return {place for place, count in counts.items() if 2 * count > len(right)}

    def _said(self, candidate: Candidate) -> str:
        name, lines = candidate.draft.name, candidate.lines
        where = f"line{'s' if lines[1:] else ''} {' and '.join(map(str, lines))} of {name}"
        said = [
            candidate.edit.slip,
            f"{_ACTS[candidate.edit.act].format(line=where)}, where you have:",
        ]
        said += [f"    {self.program.quoted(name, line)}" for line in lines]
        return "\n".join(filter(None, said))
