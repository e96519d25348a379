import random
import re
from pathlib import Path

import pytest

import latchwork
from latchwork.engine.steps import KINDS
from sim.launch import simulate
from sim.mutants import MUTANTS
from sim.scenario import Scenario


def test_no_promise_is_broken():
    done = simulate("--count", 500)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "schedule 500" in done.stdout


def test_no_promise_about_budgets_is_broken():
    done = simulate("--spending", "--count", 60)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_promise_about_long_calls_is_broken():
    done = simulate("--calls", "--count", 30)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "picked_up" in done.stdout


def test_no_promise_about_functions_is_broken():
    done = simulate("--functions", "--count", 60)
    assert done.returncode == 0, done.stdout + done.stderr
    for event in ("picked_up", "pod_kill", "pod_cut", "pod_roll", "page", "extension", "long_wait", "undone"):
        assert event in done.stdout


@pytest.mark.parametrize("name", ["retry-trusts-the-clock", "failures-count-as-refusals", "retry-restarts-a-block"])
def test_no_promise_is_broken_under_a_focus(name):
    done = simulate("--focus", name, "--count", 40)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_seed_replays_its_failure():
    found = simulate("--mutant", "no-version-check", "--count", 500)
    seed = re.match(r"seed (\d+) breaks", found.stdout)[1]
    replayed = simulate("--mutant", "no-version-check", "--first", seed, "--trace")
    assert (found.returncode, replayed.returncode) == (1, 1)
    assert found.stdout.splitlines()[0] in replayed.stdout


def test_the_same_seeds_store_the_same_bytes():
    first, second, others = (simulate("--first", seed, "--count", 20) for seed in (0, 0, 20))
    for done in (first, second, others):
        assert done.returncode == 0, done.stdout + done.stderr
    digests = [re.search(r"schedule 20\b.*; digest (\w{8})$", done.stdout)[1] for done in (first, second, others)]
    assert first.stdout == second.stdout
    assert digests[0] != digests[2]


def test_every_kind_of_step_is_generated():
    runs = (run for seed in range(300) for run in Scenario(random.Random(seed)).runs)
    generated = {field for run in runs for step in run["spec"].get("steps", ()) for field in step}
    # Functions need a real worker, and so have schedules of their own, under `--functions`.
    assert KINDS.keys() - generated == {"function", "functionCompensation"}


@pytest.mark.parametrize("name", MUTANTS)
def test_each_mutant_still_fits_the_source(name):
    file, right, *_ = MUTANTS[name]
    assert (Path(latchwork.__file__).parent / file).read_text().count(right) == 1
