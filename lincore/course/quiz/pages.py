"""Lay the problems out for paper: the quiz on two sides with room to work, the key on one."""

from collections.abc import Callable

from lincore.course.quiz.problems import Part, Problem

STYLE = """
@page { margin: 16mm; }
body { font: 11pt/1.35 "Times New Roman", serif; color: black; background: white;
       max-width: 178mm; margin: 0 auto; }
h1 { font-size: 16pt; margin: 0 0 3mm; }
h2 { font-size: 12pt; margin: 4mm 0 1mm; }
p, ol { margin: 1.5mm 0; }
section { break-inside: avoid; }
table { border-collapse: collapse; margin: 2mm 0 2mm 10mm; }
th, td { border: 1px solid gray; padding: 0.3mm 3mm; text-align: center; font-weight: normal; }
th { font-style: italic; }
code { font-size: 90%; }
.line { display: flex; gap: 3mm; margin-top: 4mm; }
.line::after { content: ""; flex: 1; border-bottom: 1px dotted black; }
.quiz section { min-height: 104mm; }
.key { font-size: 9.5pt; line-height: 1.25; }
.key h2 { font-size: 11pt; margin-top: 3mm; }
.key b { margin-right: 4mm; }
"""


def quiz_page(problems: list[Problem], seed: int) -> str:
    preamble = (
        '<p class="line">Name</p>'
        "<p>You may use a calculator. Round final answers to three decimal places, and show your"
        " working below each problem. Each part is worth one mark.</p>"
    )
    sections = _sections(problems, lambda part: f'<p class="line"><span>{part.question}</span></p>')
    return _page(f"Linear classification: quiz {seed}", "quiz", preamble + sections)


def key_page(problems: list[Problem], seed: int) -> str:
    marks = sum(len(problem.parts) for problem in problems)
    preamble = (
        f"<p>One mark for each part, {marks} in all. Rounding along the way can move the last"
        " decimal place.</p>"
    )
    sections = _sections(problems, lambda part: f"<b>{part.answer}</b> [{part.working}]")
    return _page(f"Linear classification: key to quiz {seed}", "key", preamble + sections)


def _sections(problems: list[Problem], show: Callable[[Part], str]) -> str:
    sections = []
    for number, (title, given, parts) in enumerate(problems, start=1):
        items = "".join(f"<li>{show(part)}</li>\n" for part in parts)
        heading = f"<h2>{number}. {title}</h2>"
        sections.append(f'<section>\n{heading}\n{given}\n<ol type="a">\n{items}</ol>\n</section>')
    return "\n".join(sections)


def _page(title: str, kind: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">\n'
        f"<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n"
        f'<body class="{kind}">\n<h1>{title}</h1>\n{body}\n</body>\n</html>\n'
    )
