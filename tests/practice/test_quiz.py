"""The key is worked out again, in plain Python, from the numbers printed on the quiz."""

import math
import re

import pytest

from lincore.course.quiz import make_quiz

SEEDS = [*range(300), 2**32 - 1]


def numbers(html):
    text = re.sub("<[^>]+>", " ", html).replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text)]


def found(tag, html):
    return re.findall(rf"<{tag}>(.*?)</{tag}>", html, re.DOTALL)


def odds_answers(prose, cells):
    w1, w2, b, x1, x2 = prose
    z = w1 * x1 + w2 * x2 + b
    return [[z], [math.exp(z)], [1 / (1 + math.exp(-z))], [math.exp(w1 * (x1 + 1) + w2 * x2 + b)]]


def step_answers(prose, cells):
    (w, b, rate), xs, ys = prose, cells[:3], cells[3:]

    def probabilities(w, b):
        return [1 / (1 + math.exp(-w * x - b)) for x in xs]

    def loss(w, b):
        pairs = zip(probabilities(w, b), ys, strict=True)
        return -sum(math.log(p if y else 1 - p) for p, y in pairs) / 3

    h = 1e-6
    dw, db = (
        (loss(w + h, b) - loss(w - h, b)) / (2 * h),
        (loss(w, b + h) - loss(w, b - h)) / (2 * h),
    )
    return [probabilities(w, b), [dw, db], [w - rate * dw, b - rate * db]]


def matrix_answers(prose, cells):
    tn, fp, fn, tp = cells
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    assert abs(precision - recall) > 0.05  # or swapping them could earn the marks
    return [[(tn + tp) / sum(cells)], [precision], [recall], [2 / (1 / precision + 1 / recall)]]


def argmax_answers(prose, cells):
    rows, columns = [cells[i : i + 3] for i in range(0, 12, 3)], [cells[j::3] for j in range(3)]
    assert [sum(row) for row in rows] == pytest.approx([1] * 4)
    assert all(line.count(max(line)) == 1 for line in rows + columns)
    return [
        [row.index(max(row)) for row in rows],
        [max(row) for row in rows],
        [column.index(max(column)) for column in columns],
    ]


@pytest.mark.parametrize(
    ("number", "work_out"),
    list(enumerate([odds_answers, step_answers, matrix_answers, argmax_answers])),
)
def test_the_key_answers_the_printed_quiz(number, work_out):
    for seed in SEEDS:
        problem, key = (found("section", page)[number] for page in make_quiz(seed))
        expected = work_out(
            numbers(found("p", problem)[0]), numbers(" ".join(found("td", problem)))
        )
        assert len(found("li", problem)) == len(expected)
        for answer, right in zip(found("b", key), expected, strict=True):
            assert numbers(answer) == pytest.approx(right, abs=0.000501), seed


def test_a_seed_always_gives_the_same_quiz_and_another_seed_another():
    assert make_quiz(5) == make_quiz(5)
    variants = {"".join(found("section", make_quiz(seed)[0])) for seed in SEEDS}
    assert len(variants) == len(SEEDS)


def test_the_quiz_asks_the_same_whatever_the_answers_are():
    assert found("li", make_quiz(1)[0]) == found("li", make_quiz(2)[0])


def test_the_pages_name_their_seed_and_need_no_other_file():
    for page in make_quiz(41):
        assert "quiz 41</h1>" in page
        assert not re.search(r"<script|<link|src=|url\(|@import|\$", page)
