"""Every order of every outcome, in every mode, against an oracle that tries all the ways the rest could end."""

import itertools

import pytest

from support.table import Table

RULES = [{"mode": "All"}, {"mode": "Any"}, *({"mode": "Quorum", "quorum": k} for k in (1, 2, 3, 4))]
ENDINGS = ("Completed", "Failed", "Cancelled", "deleted", "completed and deleted", "replaced")


def oracle(rule, size, succeeded_so_far):
    def is_met(successes):
        if rule["mode"] == "All":
            return all(successes)
        return any(successes) if rule["mode"] == "Any" else sum(successes) >= rule["quorum"]

    futures = itertools.product((True, False), repeat=size - len(succeeded_so_far))
    verdicts = {is_met([*succeeded_so_far, *future]) for future in futures}
    return "open" if len(verdicts) == 2 else "Completed" if True in verdicts else "Failed"


def is_success(ending):
    return ending.lower().startswith("completed")


def histories(rule, size, endings, so_far=()):
    """Each history ends where it is decided, since later endings would change nothing."""
    if oracle(rule, size, [is_success(ending) for _, ending in so_far]) != "open":
        yield so_far
        return
    for step in itertools.product(sorted(set(range(size)) - dict(so_far).keys()), endings):
        yield from histories(rule, size, endings, (*so_far, step))


def play(table, rule, size, history, end, open_phase):
    """Checks the phase after each ending, and returns those that succeeded before it was decided."""
    succeeded = {}
    for index, ending in history:
        assert table.status["phase"] == open_phase, history
        end(index, ending)
        succeeded[index] = is_success(ending)
    assert table.status["phase"] == oracle(rule, size, succeeded.values()), history
    return [index for index, success in succeeded.items() if success]


def run_wait(rule, size, history, forgetful):
    names = [f"d{index}" for index in range(size)]
    table = Table({"steps": [{"waitForWorkflows": {"names": names, "resultKey": "r", **rule}}]}, forgetful)
    for name in names:
        table.put(name)
    table.turn()

    def end(index, ending):
        name = names[index]
        if ending[0].isupper() or ending == "completed and deleted":
            table.put(name, ending.split()[0].title(), {"v": index, "_private": 1})
        if ending[0].islower():
            table.delete(name)
        if ending == "replaced":
            table.put(name, "Completed", {"v": "namesake"}, uid="another")
        table.turn()

    winners = play(table, rule, size, history, end, "WaitingForWorkflows")
    if table.status["phase"] == "Completed":
        assert table.status["state"] == {"r": {names[index]: {"v": index} for index in winners}}, history
    else:
        assert table.status["reason"] == "DependencyFailed"


@pytest.mark.parametrize("forgetful", [False, True], ids=["in memory", "restarted at each turn"])
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_wait_settles_exactly_when_it_is_decided(rule, forgetful):
    for size in range(4):
        for history in histories(rule, size, ENDINGS):
            run_wait(rule, size, history, forgetful)


def run_for_each(rule, size, history, forgetful):
    step = {"forEach": {"itemsFrom": "items", "handler": "h", **rule}}
    table = Table({"input": {"items": list(range(size))}, "steps": [step]}, forgetful)

    def end(index, ending):
        table.answer({"v": index}, index, error=None if ending == "Completed" else "no")

    winners = sorted(play(table, rule, size, history, end, "Running"))
    assert table.decision.effects == {}
    if table.status["phase"] == "Completed":
        assert table.status["state"]["results"]["results"] == [{"index": i, "output": {"v": i}} for i in winners]
    else:
        assert table.status["reason"] == "StepFailed"


@pytest.mark.parametrize("forgetful", [False, True], ids=["in memory", "restarted at each turn"])
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_for_each_settles_as_a_wait_does(rule, forgetful):
    for size in range(5):
        for history in histories(rule, size, ("Completed", "Failed")):
            run_for_each(rule, size, history, forgetful)


@pytest.mark.parametrize("order", list(itertools.permutations("abc")), ids="".join)
def test_any_takes_the_earliest_of_those_that_finish_between_two_turns(order):
    table = Table({"steps": [{"waitForWorkflows": {"names": list("abc"), "mode": "Any"}}]})
    for name in order:
        table.put(name, "Completed", {"winner": name})
    table.turn()
    assert table.status["state"] == {"winner": order[0]}
