"""`make mutants`"""

import pytest

from sim.launch import simulate
from sim.mutants import MUTANTS


@pytest.mark.parametrize("mutant", MUTANTS)
def test_the_simulator_catches(mutant):
    done = simulate("--mutant", mutant, "--count", 3000)
    assert done.stdout.startswith("seed "), done.stdout + done.stderr
    print(done.stdout.splitlines()[0][:200])
