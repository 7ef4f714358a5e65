"""Run JupyterLab, with its token and its loopback-only address left as they are."""

import os
import sysconfig
from pathlib import Path


def open_jupyter_lab(notebook: Path, *, projector: bool, browser: bool) -> None:
    """Serve the notebook's folder, showing the notebook, until the learner shuts it down."""
    from jupyterlab.labapp import LabApp  # slow to import, and --no-launch does without

    # Kernels and terminals inherit this environment.
    os.environ.pop("MPLBACKEND", None)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if projector:
        os.environ["LINCORE_PROJECTOR"] = "1"

    options = [
        f"--ServerApp.root_dir={notebook.parent}",
        f"--LabApp.default_url=/lab/tree/{notebook.name}",
        "--ServerApp.kernel_spec_manager_class=lincore.cli.kernel.ThisPython",
    ]
    if not browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # usual in a container
        print("You are root, so the notebooks will run as root too.")
        options.append("--allow-root")
    print("Starting JupyterLab. To stop it, press Ctrl+C twice.", flush=True)
    LabApp.launch_instance(options)
