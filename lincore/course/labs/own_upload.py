"""An upload button that behaves alike on ipywidgets 7 and 8."""

import ipywidgets as widgets

LIMIT = "An upload of over 10 MB will not arrive."  # Jupyter's server drops larger messages


def upload_button(label: str, accept: str) -> widgets.Widget:
    return widgets.FileUpload(description=label, accept=accept, layout={"width": "14em"})


def forget(button: widgets.Widget) -> None:
    """Without this, uploading the same file again would not count as a change."""
    button.set_trait("value", type(button.value)())


def uploaded(button: widgets.Widget) -> tuple[str, bytes] | None:
    """The name and the content of the latest file."""
    files = button.value
    if isinstance(files, dict):  # ipywidgets 7
        files = [{"name": name, "content": file["content"]} for name, file in files.items()]
    return (files[-1]["name"], bytes(files[-1]["content"])) if files else None
