"""Steps, waiters and children see no difference when state is stored outside the object."""

from support.large import KIB, MIB, chunk_names, noise, state_seen, wait_for_no_chunks
from support.namespace import Group
from support.waiting import eventually
from support.worker import HOLD

LARGE = {"text": noise(MIB)}


def test_the_reference_replaces_the_state_only_above_256_kib(ns):
    for name, size in (("inline", 256 * KIB), ("outside", 256 * KIB + 1)):
        ns.run(name, {"set": {"a": "x" * (size - len('{"a":""}'))}})
    assert ns.ended("inline").keys() & {"state", "stateRef"} == {"state"}
    assert ns.ended("outside").keys() & {"state", "stateRef"} == {"stateRef"}


def test_16_mib_reach_a_waiter_and_go_with_their_runs(ns, worker):
    full = {"a": noise(16 * MIB - len('{"a":""}'))}
    worker.on("make", full)
    worker.on("read", {})
    ns.run("source", {"handler": "make"})
    ns.run("reader", {"waitForWorkflow": {"name": "source"}}, {"handler": "read"})
    ns.completed("reader")
    assert state_seen(worker, "read") == full
    ns.clear()
    wait_for_no_chunks(ns)


def test_text_that_the_api_server_escapes_is_stored(ns, worker):
    markup = {"html": "<>&" * 80 * KIB, "other": "é\u2028😀\x00"}
    worker.on("make", markup)
    ns.run("run", {"handler": "make"}, {"handler": "read"})
    assert state_seen(worker, "read") == markup


def test_untouched_keys_are_not_written_again_and_shrunken_state_comes_back(ns, worker):
    worker.on("make", LARGE)
    ns.run("run", {"handler": "make"}, {"handler": "add"}, {"handler": "shrink"})
    call = worker.open_call("add")
    chunks = chunk_names(ns)
    call.answer({"n": 1})
    call = worker.open_call("shrink")
    assert (call.state, chunk_names(ns)) == (LARGE | {"n": 1}, chunks)
    call.answer({"text": None})
    assert ns.completed("run") == {"text": None, "n": 1}
    wait_for_no_chunks(ns)


def test_members_share_their_input_and_keep_it_when_orphaned(ns, worker):
    worker.on("make", LARGE | {"xs": [1, 2, 3], "_private": noise(MIB, seed=1)})
    ns.template("child", {"waitForWorkflow": {"name": "gate"}}, {"handler": "read"})
    ns.run("parent", {"handler": "make"}, {"startWorkflows": {"itemsFrom": "xs", "templateName": "child"}})
    ns.completed("parent")
    [group] = ns.names(Group)
    members = ns.members(group, 3)
    shared = {str(ns.parked(member, "gate")["stateRef"]["parts"]) for member in members}
    assert len(shared) == 1
    before = len(chunk_names(ns))
    ns.kubectl("delete", "workflow/parent", f"workflowgroup/{group}", "--cascade=orphan")
    eventually(lambda: len(chunk_names(ns)) < before, "the parent's own chunks to go")
    ns.run("gate", {"set": {"open": True}})
    for item, member in enumerate(members, 1):
        assert state_seen(worker, "read", member) == LARGE | {"item": item, "open": True}
    ns.clear()
    wait_for_no_chunks(ns)


def test_large_items_reach_the_members_and_their_results_the_parent(ns, worker):
    items = [{"text": noise(600 * KIB, seed)} for seed in range(3)]
    worker.on("make", {"xs": items})
    ns.template("child", {"set": {"seen": True}})
    ns.run(
        "parent",
        {"handler": "make"},
        {"startAgents": {"itemsFrom": "xs", "templateName": "child"}},
        {"waitForAgentGroup": {}},
        {"handler": "read"},
    )
    state = state_seen(worker, "read")
    assert [state["agent_results"][name] for name in state["agent_workflow_ids"]] == [
        item | {"seen": True} for item in items
    ]
    ns.delete("parent")
    wait_for_no_chunks(ns)


def test_for_each_results_are_exact_and_only_the_state_remains(ns, worker):
    worker.on("work", lambda call: {"text": noise(50 * KIB, call.body["index"])})
    worker.on("read", {})
    ns.run("run", {"forEach": {"itemsFrom": "xs", "handler": "work"}}, {"handler": "read"}, input={"xs": [0] * 40})
    used = sorted(name for part in ns.until("run", phase="Completed")["stateRef"]["parts"] for name in part)
    expected = [{"index": index, "output": {"text": noise(50 * KIB, index)}} for index in range(40)]
    assert state_seen(worker, "read")["results"]["results"] == expected
    eventually(lambda: chunk_names(ns) == used, "the chunks of partial results to go")


def test_what_a_for_each_stores_in_its_run_does_not_grow_with_its_results(ns, worker):
    worker.on("work", *[{"text": noise(20 * KIB)}] * 150, HOLD)
    ns.run("run", {"forEach": {"itemsFrom": "xs", "handler": "work", "parallelism": 1}}, input={"xs": [0] * 151})
    worker.open_call(index=150)
    assert len(ns.status("run")["checkpoint"]) < 6 * KIB


def test_a_deleted_dependency_s_result_outlasts_a_restart_and_goes_with_its_waiter(ns, worker, operator_down):
    ns.hold("source")
    wait = {"waitForWorkflows": {"names": ["source", "gate"], "resultKey": "all"}}
    ns.run("reader", wait, {"handler": "read"})
    ns.parked("reader", "source", "gate")
    ns.finish("source", LARGE)
    its_own = set(chunk_names(ns))
    ns.delete("source")
    eventually(lambda: its_own.isdisjoint(chunk_names(ns)), "the deleted run's chunks to go")
    with operator_down():
        ns.run("gate", {"set": {"open": True}})
    assert state_seen(worker, "read") == {"all": {"source": LARGE, "gate": {"open": True}}}
    with operator_down():
        ns.clear()
    wait_for_no_chunks(ns)
