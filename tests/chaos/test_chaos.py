"""The short version of `make chaos`: every fault once."""

import random

import pytest

from chaos import audit, faults, storm, workload
from chaos.rig import running_rig


def test_every_run_ends_as_it_does_without_faults():
    graphs = workload.at_least(150, seed=0)
    kills = [("operator",), ("worker",), ("etcd",), ("apiserver",)]
    with running_rig() as rig:
        expected = storm.fault_free(rig, graphs)
        counts = storm.wave(rig, "faults", graphs, expected, random.Random(0), kills, faults.ALL)
    assert counts["kills"] == 4 and counts["results replayed"] and counts["calls resumed from a save"]
    felt = {"watches stalled", "watches cut", "replies lost to stored writes", "replies 401", "replies 403"}
    assert set(+rig.proxy.counts) == felt


def call(key, receipt, given="same", saw=(), **more):
    return {"run": "run", "key": key, "receipt": receipt, "input": given, "saw": saw, **more}


@pytest.mark.parametrize(
    ("calls", "recorded", "complaint"),
    [
        ([call("a", "1"), call("a", "2")], {"1", "2"}, "ran again"),
        ([call("a", "1"), call("b", "2", saw=["1"]), call("a", "3")], {"2", "3"}, "ran again"),
        ([call("a", "1"), call("a", "2", given="other")], {"2"}, "more than one input"),
    ],
)
def test_the_audit_of_calls_can_fail(calls, recorded, complaint):
    with pytest.raises(AssertionError, match=complaint):
        audit.check_calls(calls, recorded)


@pytest.mark.parametrize(("process", "page", "complaint"), [("old", 5, "called twice"), ("new", 4, "save was lost")])
def test_the_audit_of_repeats_can_fail(process, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        audit.check_repeats([call("a", "1", process="old", page=5), call("a", "2", process=process, page=page)])


def test_the_audit_of_replays_can_fail():
    with pytest.raises(AssertionError, match="changed a result"):
        audit.check_replays([{"uid": "1", "place": 0, "input": given} for given in ("live", "replayed")])
