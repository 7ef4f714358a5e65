"""The commands and their options. Command NAME is the function NAME in the module NAME."""

import argparse
from pathlib import Path

from lincore import __version__


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lincore", description="A Jupyter course on linear classification."
    )
    parser.add_argument("--version", action="version", version=f"lincore {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    start = command("start", "copy the notebooks to a folder of your own and open JupyterLab")
    start.add_argument(
        "folder",
        nargs="?",
        default="my-course",
        type=Path,
        metavar="FOLDER",
        help="nothing in it is ever overwritten (default: %(default)s)",
    )
    start.add_argument("--no-launch", dest="launch", action="store_false", help="only copy")
    start.add_argument("--projector", action="store_true", help="draw figures for a lecture room")
    start.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )

    solved = command("solved", "write the notebooks with every exercise solved and run")
    solved.add_argument("folder", type=Path, metavar="FOLDER")

    quiz = command("quiz", "write a printable quiz and its answer key")
    quiz.add_argument("folder", type=Path, metavar="FOLDER")
    quiz.add_argument(
        "--seed", type=int, required=True, metavar="N", help="the same seed gives the same quiz"
    )

    links = command("links", "write Binder and Colab links into the README and the notebooks")
    links.add_argument(
        "repository", nargs="?", metavar="OWNER/REPO", help="on GitHub (default: the git remote)"
    )
    links.add_argument("--branch", help="the branch to open (default: the one checked out)")

    refresh = command("refresh", "re-execute notebooks and store their outputs, tidied")
    refresh.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all in notebooks/"
    )
    return parser
