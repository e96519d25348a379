"""Plants one bug in the operator's source as it is imported."""

import sys
from importlib.machinery import SourceFileLoader
from typing import NamedTuple

from sim.focus import NO_FOCUS, Focus


class Mutant(NamedTuple):
    file: str
    right: str
    wrong: str
    focus: Focus = NO_FOCUS
    # The options that give the schedules which catch it.
    options: tuple[str, ...] = ()


def plant(mutant):
    """Call it before anything of the operator is imported."""
    load = SourceFileLoader.get_code
    assert "latchwork.engine" not in sys.modules

    def get_code(loader, module):
        if not loader.path.endswith(f"latchwork/{mutant.file}"):
            return load(loader, module)
        source = loader.get_source(module)
        assert source.count(mutant.right) == 1, f"the mutant no longer fits {mutant.file}"
        return loader.source_to_code(source.replace(mutant.right, mutant.wrong), loader.path)

    SourceFileLoader.get_code = get_code
