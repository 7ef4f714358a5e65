"""Where the course is published, and its Binder and Colab addresses."""

import re
import subprocess
from dataclasses import dataclass
from urllib.parse import quote

from lincore.cli.errors import CommandError

# OWNER/REPO, alone or at the end of an https or ssh address on GitHub.
_NAME = re.compile(
    r"(?:(?:\w+://)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/]))?"
    r"(?P<name>\w[\w-]*/[\w.-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)
COLAB_BADGE = "![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)"
BINDER_BADGE = "![Open in Binder](https://mybinder.org/badge_logo.svg)"


@dataclass(frozen=True)
class Repository:
    name: str  # OWNER/REPO
    branch: str

    @property
    def git_address(self) -> str:
        return f"https://github.com/{self.name}.git@{quote(self.branch)}"

    def badges(self, notebook: str) -> str:
        """Markdown for two badges that open the notebook with this file name."""
        path = quote(f"notebooks/{notebook}")
        colab = f"https://colab.research.google.com/github/{self.name}/blob/{quote(self.branch)}"
        binder = f"https://mybinder.org/v2/gh/{self.name}/{quote(self.branch, safe='')}"
        return f"[{COLAB_BADGE}]({colab}/{path}) [{BINDER_BADGE}]({binder}?urlpath=lab/tree/{path})"


def find_repository(name: str | None, branch: str | None) -> Repository:
    """Ask git for whichever of the two is not given."""
    # Neither message repeats the address, which may hold a password.
    if name is None:
        match = _NAME.fullmatch(remote := _git("ls-remote", "--get-url"))
        if not match or "github.com" not in remote.lower():
            raise CommandError("there is no git remote on GitHub; give the name as OWNER/REPO")
    elif not (match := _NAME.fullmatch(name)):
        raise CommandError("give the name of a repository on GitHub, as OWNER/REPO")
    return Repository(match["name"], branch or _git("branch", "--show-current") or "main")


def _git(*arguments: str) -> str:
    """What git prints, which is nothing outside a clone."""
    try:
        result = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        return ""
    return result.stdout.strip()
