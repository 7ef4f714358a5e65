"""Run a notebook from top to bottom in a fresh kernel."""

import copy
import signal
from pathlib import Path
from subprocess import DEVNULL

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import upgrade

from lincore.cli.errors import CommandError
from lincore.cli.kernel import ThisPython, kernel_environment
from lincore.cli.tidy import tidy


def executed(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A tidy copy of `notebook` with fresh outputs, run in the folder of `path`."""
    result = upgrade(copy.deepcopy(notebook))  # older formats have no cell ids
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    client = NotebookClient(result, km=manager, record_timing=False, iopub_timeout=60)
    client.on_notebook_start = _let_signals_stop_the_command
    try:
        client.execute(cwd=path.parent, env=kernel_environment(), stderr=DEVNULL, cleanup_kc=True)
    except CellExecutionError as error:
        problem = f"raised {error.ename}: {error.evalue}"
        raise _failure(path, result, client.code_cells_executed, problem) from error
    except DeadKernelError as error:
        raise _failure(path, result, client.code_cells_executed, "killed the kernel") from error
    tidy(result)
    for cell in result.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise _failure(path, result, cell.execution_count, f"warned: {output.text.strip()}")
    return result


def _let_signals_stop_the_command(notebook: NotebookNode) -> None:
    """nbclient's own handlers stop only the kernel, which would pass for a failed notebook."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def _failure(path: Path, notebook: NotebookNode, number: int, problem: str) -> CommandError:
    code = [c.source for c in notebook.cells if c.cell_type == "code" and c.source.strip()]
    return CommandError(f"{path.name}, code cell {number}, {problem}\n\n{code[number - 1]}")
