import re

import pytest

from latchwork.tools.graph import load_graph, loading
from support import accounts
from support.namespace import Group
from support.waiting import eventually

DONE, FOREVER = {"set": {}}, {"name": "nap", "delay": "24h"}


def on(*names, **fields):
    return {"name": "gather", "waitForWorkflows": {"names": list(names), **fields}}


def test_it_follows_waits_down_to_a_failure_and_a_misspelling(ns, call):
    ns.run("research", DONE)
    ns.run("finance", DONE)
    ns.run("legal", {"name": "check", "fail": "quota used up"})
    ns.run("synthesis", on("finance", "legal", "reserch", mode="Quorum", quorum=2))
    ns.run("publish", {"waitForWorkflow": {"nameFrom": "source"}}, input={"source": "synthesis"})
    ns.parked("synthesis", "reserch")
    ns.parked("publish", "synthesis")
    for blocking_only in (True, False):
        graph = call(load_graph, "publish", blocking_only=blocking_only)
        assert graph.why == (
            "publish waits for synthesis, which has 1 of 2: legal failed at step check (quota used up); "
            "reserch does not exist, did you mean research?"
        )
        assert [cause.advice for cause in graph.causes] == [f"latchwork retry -n {ns.name} legal", ""]
        assert [node.name for node in graph.nodes.values() if not node.blocking] == ["finance"]


def test_the_next_shard_and_the_waiter_itself_are_no_misspellings(ns, why):
    ns.run("shard-1", DONE)
    ns.run("shards", on("shard-2"))
    ns.parked("shards", "shard-2")
    assert why("shards") == "shards waits for shard-2, which does not exist"


@pytest.mark.parametrize(
    ("step", "spec", "phase", "says"),
    [
        (DONE, {}, "Completed", "has completed"),
        (FOREVER, {}, "Delayed", r"is delayed for 24h, until \S+Z"),
        (FOREVER, {"suspend": True}, "Suspended", "is suspended at step nap"),
        (FOREVER, {"cancel": True}, "Cancelled", "was cancelled at step nap"),
        ({"handler": "hold"}, {}, "Running", "is running at step hold.*"),
        (
            {"name": "gate", "waitForDecision": {}},
            {},
            "WaitingForSignal",
            "waits at step gate to be approved or rejected",
        ),
        (
            {"name": "s", "waitForSignal": {"name": "paid", "match": {"ok": True}}},
            {},
            "WaitingForSignal",
            'waits at step s for the signal paid, with data that contains {"ok":true}',
        ),
        (
            None,
            {"templateName": "absent"},
            "Pending",
            r"has not started \(the WorkflowTemplate absent does not exist.*",
        ),
    ],
)
def test_how_a_single_run_stands(ns, why, step, spec, phase, says):
    ns.run("a", *filter(None, [step]), **spec)
    ns.until("a", phase=phase)
    assert re.fullmatch(f"a {says}", why("a"))


def test_a_resource_and_an_operator_that_is_down(ns, cluster, worker_server, operator_down, call, why):
    cluster.start_operator(worker_server.url_pattern, "--watch=v1/configmaps")
    try:
        wait = {"apiVersion": "v1", "kind": "ConfigMap", "name": "export", "until": "true"}
        ns.run("a", {"name": "w", "waitForResource": wait})
        ns.until("a", message="waiting for ConfigMap export (missing)")
        graph = call(load_graph, "a")
        assert graph.why == "a waits at step w for ConfigMap export (missing)"
        assert [(node.kind, node.name) for node in graph.nodes.values()][1:] == [("Resource", "ConfigMap export")]
        cluster.kill("operator")
        ns.run("b", DONE)
        assert "is the operator running" in why("b")
    finally:
        cluster.start_operator(worker_server.url_pattern)


def test_deleted_runs_count_as_the_operator_counts_them(ns, why):
    ns.run("kept", DONE)
    ns.hold("lost", "slow")
    ns.run("w", on("kept", "lost", "slow", mode="Quorum", quorum=2))
    ns.parked("w", "lost", "slow")
    eventually(lambda: '"lost"' in ns.status("w")["checkpoint"], "the pins to be stored")
    ns.delete("kept")
    ns.delete("lost")
    ns.run("lost", DONE)
    ns.parked("w", "slow")
    eventually(lambda: why("w").startswith("w has 1 of 2: lost was deleted; slow is running"), lambda: why("w"))


def test_a_failure_is_traced_through_children_and_templates(ns, call, why):
    ns.template("leaf", {"name": "check", "fail": "no"})
    ns.template("middle", {"name": "sub", "runWorkflow": {"templateName": "leaf"}})
    ns.run("top", {"runWorkflow": {"templateName": "middle"}})
    ns.failed("top", "DependencyFailed")
    pattern = (
        r"top failed because of top-middle-\w+, which failed because of \S+-sub-\w+, which failed at step check \(no\)"
    )
    assert re.fullmatch(pattern, why("top"))
    assert [cause.advice for cause in call(load_graph, "top").causes] == [f"latchwork retry -n {ns.name} top"]


def test_a_group_that_was_cancelled_is_itself_the_cause(ns, why):
    ns.group("g", [1, 2], FOREVER, cancel=True)
    ns.run("w", {"waitForWorkflowGroup": {"name": "g"}})
    ns.failed("w", "DependencyFailed")
    assert why("w") == "w failed because of the group g, which was cancelled"


def test_a_selector_shows_its_members_and_its_open_places_even_once_it_has_failed(ns, why):
    wait = {"name": "pick", "waitForWorkflows": {"selector": {"matchLabels": {"t": "x"}}, "size": 3, "since": "1h"}}
    ns.create("one", {"steps": [{"handler": "hold"}]}, labels={"t": "x"})
    ns.run("w", wait)
    ns.parked("w", "one")
    ns.until("one", phase="Running")
    assert re.fullmatch("w has 0 of 3: one is running.*; 2 more runs matching t=x do not exist", why("w"))
    ns.fail("one", "broken")
    ns.failed("w", "DependencyFailed")
    assert why("w") == "w failed at step pick with 0 of 3: one failed at step hold (broken)"


def test_a_deadlock_names_its_cycle(ns, call):
    ns.run("a", on("b"))
    ns.run("b", on("a"))
    ns.failed("a", "Deadlock")
    ns.failed("b", "DependencyFailed")
    graph = call(load_graph, "b")
    assert graph.why == (
        "b failed because of a, which was failed to break a deadlock at step gather while it waited for b, "
        "which closes a cycle"
    )
    assert [cause.text for cause in graph.causes] == ["a and b are on a cycle of waits"]


def test_other_namespaces_hidden_and_forbidden(ns, new_namespace, why, tmp_path):
    other = new_namespace()
    other.run("open", FOREVER, visibleTo=[ns.name], suspend=True)
    other.run("private", DONE)
    names = [f"{other.name}/open", f"{other.name}/private"]
    ns.run("w", on(*names))
    other.until("open", phase="Suspended")
    ns.parked("w", *names)
    assert why("w") == (
        f"w has 0 of 2: {names[0]} is suspended at step nap; {names[1]} exists, but its visibleTo leaves out {ns.name}"
    )
    ns.kubectl("create", "serviceaccount", "reader")
    accounts.grant(ns, "reader", "get", "workflows.latchwork.dev")
    limited = accounts.kubeconfig(ns, "reader", tmp_path)
    assert why("w", kubeconfig=limited) == f"w has 0 of 2: {'; '.join(f'{n} is not yours to read' for n in names)}"


def test_a_large_group_folds_and_a_wait_on_it_goes_by_its_own_rule(ns, call):
    ns.template("agent", {"when": "state.agent_task == 7", "name": "check", "fail": "bad"}, FOREVER)
    start = {"startAgents": {"itemsFrom": "tasks", "templateName": "agent"}}
    ns.run("p", start, {"waitForAgents": {"mode": "Quorum", "quorum": 15}}, input={"tasks": list(range(20))})
    [group] = eventually(lambda: ns.names(Group), "the group")
    ns.until(group, kind=Group, active=19, failed=1)
    ns.until("p", phase="WaitingForWorkflows")
    graph = call(load_graph, "p")
    assert graph.why.startswith(f"p waits for the group {group}, which has 0 of 15: {group}-00 ")
    assert graph.why.endswith(f"{group}-07 failed at step check (bad); 16 more (16 active)")
    assert len(graph.nodes) == 7
    assert len(call(load_graph, "p", fold_above=20).nodes) == 22
    assert call(load_graph, group).why == f"the group {group} has 0 of 20: {group}-07 failed at step check (bad)"


def test_a_long_list_of_names_is_counted_from_one_list(ns, why):
    ns.run("n-0", DONE)
    ns.run("n-149", {"name": "check", "fail": "bad"})
    ns.run("w", on(*(f"n-{number}" for number in range(150)), mode="Quorum", quorum=2))
    ns.failed("n-149", "StepFailed")
    ns.saying("w", "Quorum 1/2")
    assert why("w") == (
        "w has 1 of 2: n-1 does not exist; n-2 does not exist; n-3 does not exist; n-149 failed at step check (bad); "
        "146 more (1 completed, 145 missing)"
    )


def test_names_in_a_large_state_are_found(ns, why):
    ns.run("w", {"waitForWorkflow": {"nameFrom": "job.after"}}, input={"job": {"after": "x", "pad": "p" * 300_000}})
    assert "stateRef" in ns.parked("w", "x")
    assert why("w") == "w waits for x, which does not exist"


def test_a_long_chain_is_shortened_and_an_endless_one_is_cut(ns, call, why, monkeypatch):
    for number in range(20):
        ns.run(f"c-{number}", on(f"c-{number + 1}"))
    for number in range(20):
        ns.parked(f"c-{number}", f"c-{number + 1}")
    assert why("c-0") == (
        "c-0 waits for c-1, which waits for c-2, which depends, through 17 more, on c-20, which does not exist"
    )
    monkeypatch.setattr(loading, "MAX_READS", 12)
    graph = call(load_graph, "c-0")
    assert graph.truncated and len(graph.nodes) < 20
