"""A Sandbox whose handlers do what their `args` say."""

import pytest

from support.scripted_sandbox import ScriptedSandbox


@pytest.fixture
def box():
    with ScriptedSandbox() as box:
        yield box
