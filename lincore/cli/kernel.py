"""Make notebooks run on the Python that has lincore, whatever else is installed."""

import os

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager


class ThisPython(KernelSpecManager):
    """Answers for the kernel `python3` itself, since a user-wide one may belong elsewhere."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == "python3":
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


def kernel_environment() -> dict[str, str]:
    """This process's environment, less the settings that would change or hide the figures."""
    unwanted = {"MPLBACKEND", "LINCORE_PROJECTOR"}
    return {name: value for name, value in os.environ.items() if name not in unwanted}
