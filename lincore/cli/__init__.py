"""The `lincore` command."""

import importlib
import sys

from lincore.cli.arguments import build_parser
from lincore.cli.errors import CommandError

__all__ = ["main"]


def main(argv: list[str] | None = None) -> int:
    """Run one command and return its exit status."""
    options = vars(build_parser().parse_args(argv))
    name = options.pop("command")
    try:
        # Imported on demand, so that --help need not wait for Jupyter.
        command = getattr(importlib.import_module(f"lincore.cli.{name}"), name)
        command(**options)
    except (CommandError, OSError) as error:
        print(f"lincore {name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
