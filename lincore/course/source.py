"""Show the library's real code inside a notebook."""

import inspect
import textwrap
from collections.abc import Callable

from IPython.display import display


def show_source(*functions: Callable[..., object]) -> None:
    """Display the source of functions, methods or classes, highlighted."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in functions)
    display({"text/markdown": f"```python\n{code}```", "text/plain": code}, raw=True)
