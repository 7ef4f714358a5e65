"""Work out why a function's results are wrong. The surest kinds of evidence are tried first."""

import ast
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from lincore.course.checking import repairs, symptoms
from lincore.course.checking.answers import agree, as_parts, has_blank
from lincore.course.checking.exercise import Mistake
from lincore.course.checking.grafts import grafts
from lincore.course.checking.patterns import pattern
from lincore.course.checking.repairs import EDIT_SECONDS, ONE_CHANGE, SEARCH_SECONDS, within
from lincore.course.checking.source import Repair, source_of
from lincore.course.checking.trial import Trial, run

Remarks = tuple[str, ...]
WHOLE = -1  # in place of the position of one returned value


class Diagnosis:
    """`right` holds the solution's trials, and `passes` judges a trial against one's result."""

    def __init__(
        self,
        function: Callable[..., Any],
        trials: list[Trial],
        right: list[Trial],
        passes: Callable[[Trial, Any], bool],
        alike: Callable[[Trial, Trial], bool],
        mistakes: Sequence[Mistake],
        returns: tuple[str, ...],
        solution: ast.FunctionDef,
    ) -> None:
        self.function, self.trials, self.right, self.solution = function, trials, right, solution
        self.passes, self.alike, self.mistakes, self.returns = passes, alike, mistakes, returns
        self.failed = [i for i, trial in enumerate(trials) if not passes(trial, right[i].result)]

    def remarks(self) -> Remarks:
        """Empty if nothing sure can be said."""
        # Writing into an input can imitate other mistakes, so that has to be mended first.
        first = self.trials[self.failed[0]]
        if first.changed or has_blank(first.result) or "ellipsis" in str(first.error):
            return ()
        # Any edit that forces the skipped branch to run would pass, however absurd.
        if isinstance(first.error, UnboundLocalError):
            return ()
        source = source_of(self.function)
        # An overwritten argument is sought first, as it can behave just like a missing step.
        overwritten = self._search(repairs.with_original_arguments(source) if source else ())
        if known := overwritten.get(WHOLE) or self._known_mistake(self.trials):
            return known
        if source is None:
            return self._part_by_part({}, {})
        edited = self._search(repairs.all_repairs(source))
        if WHOLE in edited:
            said, line = edited[WHOLE]
            return (*(self._patterns() or self._form()), f"{ONE_CHANGE} {said}", line)
        if edited and edited.keys() == set(self._wrong_parts):
            return self._part_by_part(edited, {})
        if first.error and not isinstance(first.error, ValueError | IndexError):
            return ()  # Python's own complaint says more than a graft would
        forgotten = repairs.with_forgotten_arguments(source)
        if not first.error and (two := self._an_edit_and_a_known_mistake(forgotten)):
            return two
        pairs = zip(self.trials, self.right, strict=True)
        if first.overflowed or all(agree(got.result, right.result, 1e-3) for got, right in pairs):
            return self._part_by_part({}, {})  # a formula that is right on paper
        grafted = self._search(grafts(source, self.solution))
        if WHOLE in grafted and first.error:
            return grafted[WHOLE][:1]
        if WHOLE in grafted:
            return (*(self._part_by_part({}, {}) or self._form()), *grafted[WHOLE])
        # An edit that mends one value, while another stays unexplained, may do so by chance.
        explained = edited.keys() | grafted.keys() == set(self._wrong_parts)
        return self._part_by_part(edited if explained else {}, grafted)

    def _form(self) -> Remarks:
        got, right = self.trials[self.failed[0]].result, self.right[self.failed[0]].result
        return () if got is None else (symptoms.wrong_form(got, right, self.returns),)

    @cached_property
    def _known(self) -> list[tuple[str, list[Trial]]]:
        return [
            (mistake.diagnosis, [run(mistake.answer, trial.inputs) for trial in self.trials])
            for mistake in self.mistakes
        ]

    def _known_mistake(self, trials: list[Trial]) -> Remarks:
        # Two functions that merely crash on the same inputs need have nothing in common.
        if all(
            trials[i].error or self.passes(trials[i], self.right[i].result) for i in self.failed
        ):
            return ()
        for mistake in self.mistakes:
            if all(self.alike(trial, run(mistake.answer, trial.inputs)) for trial in trials):
                return (mistake.diagnosis,)
        return ()

    @cached_property
    def _wrong_parts(self) -> list[int]:
        """The positions of the returned values that are wrong."""
        got, right = self._parts(self.trials), self._parts(self.right)
        if got is None or right is None:
            return []
        return [i for i in range(len(got)) if not all(map(agree, got[i], right[i]))]

    def _search(self, attempts: Iterable[Repair]) -> dict[int, Remarks]:
        """The first repair to mend the WHOLE, and until then the first to mend each part."""
        order = sorted(range(len(self.trials)), key=lambda i: i not in self.failed)
        parts = self._wrong_parts if len(self._wrong_parts) > 1 else []
        found: dict[int, Remarks] = {}
        for repair in within(SEARCH_SECONDS, attempts):
            mended = {WHOLE, *parts} - found.keys()
            for i in order:
                trial = run(repair.function, self.trials[i].inputs, EDIT_SECONDS)
                mended = {part for part in mended if self._mends(trial, self.right[i].result, part)}
                if not mended:
                    break
            found |= dict.fromkeys(mended, repair.advice)
            if WHOLE in found:
                break
        return found

    def _mends(self, trial: Trial, right: Any, part: int) -> bool:
        if part == WHOLE:
            return self.passes(trial, right)
        values = as_parts(trial.result, len(self.returns))
        return values is not None and agree(values[part], right[part])

    def _an_edit_and_a_known_mistake(self, attempts: Iterable[Repair]) -> Remarks:
        for repair in within(SEARCH_SECONDS / 4, attempts):
            trials, candidates = [], [known for _, known in self._known]
            for i, given in enumerate(self.trials):
                trials.append(run(repair.function, given.inputs, EDIT_SECONDS))
                candidates = [known for known in candidates if self.alike(trials[i], known[i])]
                if not candidates or trials[i].error:
                    break
            else:
                if known := self._known_mistake(trials):
                    said, line = repair.advice
                    return (f"There seem to be two slips. {said}", line, *known)
        return ()

    def _part_by_part(self, edited: dict[int, Remarks], grafted: dict[int, Remarks]) -> Remarks:
        """The best that can be said of each returned value by itself."""
        remarks: list[str] = []
        for i in self._wrong_parts:
            said = self._borrowed(i) or edited.get(i) or self._patterns(i) + grafted.get(i, ())
            if said and self.returns and not said[0].startswith(self.returns[i]):
                said = (f"For {self.returns[i]}: {said[0]}", *said[1:])
            remarks += said
        return tuple(remarks)

    def _borrowed(self, part: int) -> Remarks:
        """A known mistake that gets this one value wrong in the same way."""
        got = self._parts(self.trials)
        for said, trials in self._known if self.returns else ():
            if got and (parts := self._parts(trials)) and all(map(agree, got[part], parts[part])):
                return (f"{self.returns[part]} is what this slip would give: {said}",)
        return ()

    def _patterns(self, *parts: int) -> Remarks:
        got, right = self._parts(self.trials) or [], self._parts(self.right) or []
        names, inputs = self.returns or ("The result",), [trial.inputs for trial in self.trials]
        said = (pattern(names[i], got[i], right[i], inputs) for i in parts or self._wrong_parts)
        return tuple(filter(None, said))

    def _parts(self, trials: list[Trial]) -> list[Sequence[Any]] | None:
        """For each returned value, what it was in each trial."""
        if any(trial.result is None for trial in trials):
            return None
        if not self.returns:
            return [[trial.result for trial in trials]]
        rows = [as_parts(trial.result, len(self.returns)) or [] for trial in trials]
        return list(zip(*rows, strict=True)) if all(rows) else None
