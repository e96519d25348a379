import pytest

from support.cli import Shell


@pytest.fixture
def cli(ns, tmp_path):
    return Shell(ns, tmp_path)
