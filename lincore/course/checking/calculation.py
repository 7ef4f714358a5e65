"""Exercises that are answered with values: hand calculations, and reports to put right."""

import ast
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore._validation import Array
from lincore.course.checking import working
from lincore.course.checking.answers import (
    EXACT,
    agree,
    as_numbers,
    has_blank,
    same_shape,
    shown,
    untouched,
)
from lincore.course.checking.exercise import Exercise, Mistake
from lincore.course.checking.verdict import Status, Verdict, wrong

TWO_PLACES = 0.005 + EXACT  # as far as rounding to two decimal places can move a number


class Blank:
    """One value to fill in: the learner calls it my_<name>.

    A right value of two decimal places or fewer must be given exactly, and a longer one may be
    rounded or cut to two. `within` sets another tolerance. `method` says how the value is found,
    for a wrong answer that is none of the known mistakes.
    """

    def __init__(
        self, name: str, *mistakes: Mistake, within: float | None = None, method: str = ""
    ) -> None:
        self.name, self.mistakes, self.within, self.method = name, mistakes, within, method

    def matches(self, answer: Any, right: Any) -> bool:
        if isinstance(right, str):
            return isinstance(answer, str) and _letters(answer) == _letters(right)
        if agree(answer, right, EXACT):
            return True
        # A wrong formula can land within rounding of the right one.
        if any(agree(answer, mistake.answer, EXACT) for mistake in self.mistakes):
            return False
        if self.within is None and agree(np.round(right, 2), right, EXACT):
            return False
        return self._resembles(answer, right)

    def _resembles(self, answer: Any, target: Any) -> bool:
        if isinstance(target, str):
            return self.matches(answer, target)
        if self.within is not None:
            return agree(answer, target, self.within)
        return agree(answer, target, TWO_PLACES) or agree(
            answer, np.trunc(np.multiply(target, 100)) / 100
        )

    def known_mistake(self, answer: Any) -> str:
        near = [each for each in self.mistakes if self._resembles(answer, each.answer)]
        exact = [each for each in near if agree(answer, each.answer, EXACT)]
        return (exact or near)[0].diagnosis if near else ""

    def diagnose(self, answer: Any, right: Any, likely_slip: str) -> str:
        """Say what is wrong with an answer that is no known mistake, without giving it away."""
        if isinstance(right, str):
            options = sorted([right, *(mistake.answer for mistake in self.mistakes)])
            return f"Choose one of {', '.join(map(repr, options))}."
        got, wanted = as_numbers(answer), np.asarray(right, dtype=float)
        if got is None or not same_shape(got, wanted):
            return self._wrong_form(answer, wanted)
        with np.errstate(all="ignore"):
            return f"{self._wrong_value(got, wanted, likely_slip)} {self.method}".strip()

    def _wrong_form(self, answer: Any, wanted: Array) -> str:
        form = f"a list of {wanted.size} numbers" if wanted.ndim else "one number"
        if isinstance(answer, str) and answer.strip().endswith("%"):
            return f"This should be {form}: a share between 0 and 1, with no quotation marks or %."
        if isinstance(answer, str):
            return f"This should be {form}, without quotation marks."
        if isinstance(answer, tuple) and not wanted.ndim:
            if abs(wanted) >= 1000:
                return "Python takes a comma to separate two numbers. Write thousands without it."
            return f"This should be {form}. Write decimals with a point, not a comma."
        if (
            not wanted.ndim
            and (terms := as_numbers(answer)) is not None
            and self.matches(terms.sum(), wanted)
        ):
            return f"This should be {form}. These are the right terms, so add them up."
        return f"This should be {form}. {self.method}".strip()

    def _wrong_value(self, got: Array, wanted: Array, likely_slip: str) -> str:
        if not np.isfinite(got).all():
            return "Look for a division by 0, or the logarithm of 0 or less."
        if self.matches(-got, wanted):
            return "The size is right, but the sign is flipped."
        if wanted.ndim:
            if agree(np.sort(got), np.sort(wanted)):
                return "The values are right, but in the wrong order."
            close = np.isclose(got, wanted, atol=self.within or EXACT)
            places = " and entry ".join(map(str, np.flatnonzero(~close) + 1))
            return f"Look again at entry {places}, counting from 1. {likely_slip}".strip()
        if 0 < wanted < 1 and 1 < got <= 100:
            if self._resembles(got / 100, wanted):
                return "That is the percentage. Give it as a share between 0 and 1."
            if known := self.known_mistake(got / 100):
                return f"Give a share between 0 and 1, not a percentage. {known}"
        if agree(got, wanted.round(1)) or (agree(got, wanted.round()) and abs(wanted) > 1):
            return "That may be rounded too far. Give two decimal places or more."
        if likely_slip:
            return likely_slip
        if known := self.known_mistake(-got):
            return f"There seem to be two slips, and one is the sign. {known}"
        if 0 < wanted < 1 and self._resembles(1 - got, wanted):
            return "That is 1 minus the value: you have worked out the opposite case."
        if got and agree(1 / got, wanted, 0.01 * abs(float(wanted))):
            return "That is upside down: the numerator and the denominator are swapped."
        if any(self.matches(got * 10.0**power, wanted) for power in (-2, -1, 1, 2)):
            return "The digits are right, but the decimal point is in the wrong place."
        if wanted != wanted.round() and agree(got, wanted, 0.03 * abs(float(wanted))):
            return (
                "That is near in size, but not right. Check the method, and round only at the end."
            )
        return "That is not the value."


def _letters(text: str) -> str:
    """Without case, spaces, punctuation or articles."""
    return "".join(
        word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in ("the", "a", "an")
    )


@dataclass(frozen=True, kw_only=True)
class Calculation(Exercise):
    blanks: tuple[Blank, ...]

    @property
    def call(self) -> str:
        values = ", ".join(f"{blank.name}=my_{blank.name}" for blank in self.blanks)
        return f'check("{self.name}", {values})'

    def assess(self, *function: Any, **values: Any) -> Verdict:
        if function or values.keys() != {blank.name for blank in self.blanks}:
            return self.miscalled()
        if all(untouched(answer) for answer in values.values()):
            return Verdict(Status.NOT_ATTEMPTED)
        solution = self.run_solution()
        right = {blank.name: solution[f"my_{blank.name}"] for blank in self.blanks}
        remarks, missed = [], dict[str, Any]()
        for blank in self.blanks:
            label, answer = f"my_{blank.name}", values[blank.name]
            if blank.matches(answer, right[blank.name]):
                remarks.append(f"{label} is right.")
                continue
            if has_blank(answer):
                remarks.append(f"{label} still has a `...` to fill in.")
            else:
                reason = (
                    self._carried_forward(blank, answer, missed)
                    or blank.known_mistake(answer)
                    or self._swapped(blank, values, right)
                    or self._slip(blank, answer, right[blank.name])
                    or blank.diagnose(answer, right[blank.name], self._likely_slip(blank, answer))
                )
                remarks.append(f"{label} = {shown(answer)}. {reason}")
            missed[label] = as_numbers(answer)
        return wrong(*remarks) if missed else Verdict(Status.CORRECT)

    def _carried_forward(self, blank: Blank, answer: Any, missed: dict[str, Any]) -> str:
        """Blame the learner's earlier answers, if with them the solution gives this one too."""
        if not missed:
            return ""
        label, names, used = f"my_{blank.name}", self.run_solution(), set()
        right = names[label]
        try:
            with np.errstate(all="ignore"):
                for line in ast.parse(self.solution_code).body:
                    exec(ast.unparse(line), names)
                    names |= missed
                    used |= {
                        node.id
                        for node in ast.walk(line)
                        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
                    }
                    if ast.unparse(line).startswith(f"{label} ="):
                        break
            follows = agree(answer, names[label], 2 * (blank.within or TWO_PLACES))
        except (ArithmeticError, TypeError, ValueError, LookupError, AttributeError):
            return ""  # the earlier answers are not numbers that the solution can work with
        if not follows or agree(names[label], right):
            return ""
        earlier = " and ".join(name for name in missed if name in used)
        return f"That follows from your {earlier}, so mend that first."

    def _slip(self, blank: Blank, answer: Any, right: Any) -> str:
        if as_numbers(right) is None:
            return ""
        said = working.slip_in_typed(
            blank.name, answer, right, self.solution_code, lambda value: blank.matches(value, right)
        )
        return said and f"{said} {blank.method}".strip()

    def _likely_slip(self, blank: Blank, answer: Any) -> str:
        def is_exactly(value: Any) -> bool:
            return agree(answer, value, EXACT)

        def rounds_to_it(value: Any) -> bool:
            """To two significant figures at least: with fewer, too much would fit by chance."""
            return any(
                np.abs(value).max() >= 10.0 ** (1 - places) and is_exactly(np.round(value, places))
                for places in range(2, 6)
            )

        names = self.run_solution()
        return working.slip_that_gives(
            blank.name, self.solution_code, names, is_exactly, rounds_to_it
        )

    def _swapped(self, blank: Blank, values: dict[str, Any], right: dict[str, Any]) -> str:
        for other in self.blanks:
            if other.matches(values[blank.name], right[other.name]) and blank.matches(
                values[other.name], right[blank.name]
            ):
                return f"This and my_{other.name} have changed places."
        return ""
