"""Draw a digit, paste an email and upload a table in a real JupyterLab."""

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.jupyter_lab import PATIENCE

IMPORTS = """import numpy as np
import lincore
from lincore.course import labs
from lincore.datasets import load_mnist, load_spambase, read_table
"""


def says(lab, text):
    expect(lab.readout).to_contain_text(text, timeout=PATIENCE)


def upload(lab, path):
    with lab.root.page.expect_file_chooser() as chooser:
        lab.root.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def test_drawing_a_digit_and_uploading_a_photo(run_notebook, tmp_path):
    model = "lincore.LogisticRegression().fit(*(part[:3000] for part in load_mnist()))"
    notebook = run_notebook("digit.ipynb", f"{IMPORTS}labs.own_digit({model})")
    (lab,) = notebook.labs()
    says(lab, "the drawing as 3")

    pad, mouse = lab.root.locator("canvas.lincore-pad"), notebook.page.mouse
    pad.hover(position={"x": 150, "y": 40})
    box = pad.bounding_box()
    with lab.answering():
        mouse.down()
        mouse.move(box["x"] + 145, box["y"] + 180, steps=8)
        mouse.up()
    says(lab, "the drawing as 1")

    photo = Image.new("RGB", (800, 600), "ivory")
    ImageDraw.Draw(photo).ellipse((100, 100, 260, 320), outline="navy", width=8)
    photo.save(tmp_path / "nought.jpg")
    upload(lab, tmp_path / "nought.jpg")
    says(lab, "nought.jpg as 0")

    lab.root.get_by_role("button", name="Clear").click()
    says(lab, "looks blank")
    upload(lab, tmp_path / "nought.jpg")
    says(lab, "nought.jpg as 0")
    assert not notebook.problems()


def test_an_uploaded_table_reaches_the_next_cell(run_notebook, tmp_path):
    notebook = run_notebook(
        "table.ipynb",
        f"{IMPORTS}choice = labs.own_table()\nchoice",
        "X, y = read_table(choice.path, choice.label)\nprint(y.name, X.shape)",
    )
    (lab,) = notebook.labs()
    rows = "".join(f"{i},5;<b>a</b>;cat\r\n{i},25;$5_$;dog\r\n" for i in range(6))
    (tmp_path / "pets.csv").write_bytes(f"kg;<i>tag</i>;pet\r\n{rows}".encode("utf-8-sig"))
    upload(lab, tmp_path / "pets.csv")
    says(lab, "cat (6), dog (6)")
    with lab.answering():
        lab.root.get_by_label("Label column").select_option(label="<i>tag</i>")
    says(lab, "$5_$ (6), <b>a</b> (6)")

    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")
    expect(notebook.page.get_by_text("<i>tag</i> (12, 2)")).to_be_attached(timeout=PATIENCE)
    assert not notebook.problems()


def test_pasting_an_email(run_notebook):
    notebook = run_notebook(
        "email.ipynb",
        f"""{IMPORTS}X, y = load_spambase()
scaler = lincore.StandardScaler().fit(X)
labs.own_email(lincore.LogisticRegression().fit(scaler.transform(X), y), scaler.transform)""",
    )
    (lab,) = notebook.labs()
    says(lab, "Spam:")
    with lab.answering():
        lab.root.locator("textarea").fill("George, the project meeting is at 3 pm.")
    says(lab, "Ham:")
    assert not notebook.problems()
