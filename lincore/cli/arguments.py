"""The commands and their options. Command NAME is the function NAME in the module NAME."""

import argparse
from pathlib import Path


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lincore", description="A Jupyter course on linear classification."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    refresh = commands.add_parser("refresh")
    refresh.add_argument("notebooks", nargs="*", type=Path)
    return parser
