from support.namespace import manifest
from support.signals import Signal, send
from support.waiting import eventually

WAITING = "WaitingForSignal"
SECOND = {"name": "second", "waitForDecision": {"onReject": "Continue"}}


def test_a_signal_wakes_its_run_and_only_its_public_data_is_stored(ns):
    ns.run("w", {"waitForSignal": {"name": "go"}})
    assert ns.until("w", phase=WAITING, waitType="signal")["waitingFor"] == ["go"]
    send(ns, "other", "go", wrong=1)
    send(ns, "w", "go", by="editor", _token=1)
    assert ns.completed("w") == {"signal": {"by": "editor"}}


def test_early_signals_are_used_once_each_and_oldest_first(ns):
    for number in range(4):
        send(ns, "w", "go", number=number)
    ns.run("w", *({"waitForSignal": {"name": "go", "resultKey": key}} for key in "abcde"))
    status = ns.until("w", phase=WAITING, progress="4/5")
    assert status["state"] == {key: {"number": number} for number, key in enumerate("abcd")}


def test_match_and_correlation_pass_over_other_signals(ns):
    wait = {"name": "paid", "match": {"ok": True, "bank": {"id": 1}}, "correlationKey": "order"}
    ns.run("w", {"waitForSignal": wait}, input={"order": 7})
    send(ns, "w", "paid", ok=1, bank={"id": 1}, order=7)
    send(ns, "w", "paid", ok=True, bank={"id": 1}, order=8)
    send(ns, "w", "paid", ok=True, bank={"id": 1})
    send(ns, "w", "paid", ok=True, bank={"id": 1, "name": "x"}, order=7)
    assert ns.completed("w")["signal"] == {"ok": True, "bank": {"id": 1, "name": "x"}, "order": 7}


def test_a_correlation_key_that_the_state_lacks_is_an_error(ns):
    ns.run("w", {"waitForSignal": {"name": "paid", "correlationKey": "order"}})
    assert "order" in ns.failed("w", "InvalidReference")["message"]


def test_several_names_follow_the_modes_and_any_leaves_the_rest_unused(ns):
    send(ns, "w", "c", v=1)
    send(ns, "w", "a", v=2)
    names = ["a", "b", "c"]
    ns.run(
        "w",
        {"waitForSignal": {"names": names, "mode": "Any", "resultKey": "first"}},
        {"waitForSignal": {"names": names, "mode": "Quorum", "quorum": 2, "resultKey": "two"}},
    )
    ns.until("w", phase=WAITING, waitingFor=["b", "c"])
    send(ns, "w", "b", v=3)
    assert ns.completed("w") == {"first": {"c": {"v": 1}}, "two": {"a": {"v": 2}, "b": {"v": 3}}}


def test_a_spare_approval_opens_no_later_gate_even_across_a_restart(ns, worker, operator_down):
    ns.run("w", {"waitForDecision": {}}, {"handler": "hold"}, SECOND)
    send(ns, "w", "approved", draft=1)
    send(ns, "w", "approved", draft=1)
    call = worker.open_call(run="w")
    send(ns, "w", "approved", draft=1)
    call.answer({})
    ns.until("w", phase=WAITING, step="second")
    with operator_down():
        send(ns, "w", "rejected", draft=2)
    assert ns.completed("w") == {"decision": {"outcome": "rejected", "data": {"draft": 2}}}


def test_an_approval_that_missed_one_gate_does_not_open_the_next(ns, worker):
    missed = {"waitForDecision": {}, "timeout": "100ms", "continueOnFailure": True}
    ns.run("w", missed, {"handler": "hold"}, SECOND)
    call = worker.open_call(run="w")
    send(ns, "w", "approved")
    call.answer({})
    ns.until("w", phase=WAITING, step="second")
    send(ns, "w", "rejected")
    assert ns.completed("w")["decision"]["outcome"] == "rejected"


def test_an_unused_signal_goes_with_its_run_and_never_reaches_a_namesake(ns):
    ns.run("w", {"set": {}})
    ns.completed("w")
    send(ns, "w", "approved")
    eventually(lambda: ns.list(Signal)[0]["metadata"].get("ownerReferences"), "the signal to be bound")
    ns.delete("w")
    ns.run("w", {"waitForDecision": {}})
    ns.until("w", phase=WAITING)
    eventually(lambda: not ns.list(Signal), "the signal to be deleted")
    assert ns.status("w")["phase"] == WAITING


def test_a_suspended_run_takes_its_signal_only_once_resumed(ns):
    ns.run("w", {"waitForSignal": {"name": "go"}}, suspend=True)
    send(ns, "w", "go", v=1)
    ns.until("w", phase="Suspended")
    ns.patch("w", {"spec": {"suspend": False}})
    assert ns.completed("w") == {"signal": {"v": 1}}


def test_a_signal_cannot_be_edited(ns):
    ns.apply(manifest("s", {"workflowName": "w", "name": "rejected"}, Signal))
    assert "immutable" in ns.refusal(manifest("s", {"workflowName": "w", "name": "approved"}, Signal))
