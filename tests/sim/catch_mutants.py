"""`make mutants`"""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sim.launch import simulate
from sim.mutants import MUTANTS


@pytest.fixture(scope="module")
def searches(request):
    """One search for each selected mutant, as many at a time as there are cores."""
    names = [item.callspec.params["mutant"] for item in request.session.items if item.module is request.module]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield {name: pool.submit(simulate, "--mutant", name, *MUTANTS[name].options, "--count", 3000) for name in names}
        pool.shutdown(cancel_futures=True)


@pytest.mark.parametrize("mutant", MUTANTS)
def test_the_simulator_catches(searches, mutant):
    done = searches[mutant].result()
    assert done.stdout.startswith("seed "), done.stdout + done.stderr
    print(done.stdout.splitlines()[0][:200])
