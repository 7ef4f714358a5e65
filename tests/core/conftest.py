from pathlib import Path

import numpy as np
import pytest


def pytest_collection_modifyitems(items):
    """Here a warning that a test does not expect is a failure."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.filterwarnings("error"), append=False)


@pytest.fixture
def table_d():
    """Unpenalised, its intercept is -4.249097 and its slope 1.214028."""
    return np.arange(1.0, 7)[:, None], np.array([0, 0, 1, 0, 1, 1])
