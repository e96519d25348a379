"""What the commands show of a run that has several steps open, and how they answer one of its gates."""

import json

from support.namespace import manifest
from support.waiting import eventually

DIAMOND = [
    {"name": "build", "set": {"built": True}},
    {"name": "legal", "waitForDecision": {"resultKey": "legal"}},
    {"name": "soak", "needs": ["build"], "waitForWorkflow": {"name": "soak-test"}},
    {"name": "ship", "needs": ["legal", "soak"], "set": {"shipped": True}},
]


def roll_out(ns, count, *steps):
    each = {"itemsFrom": "regions", "block": "deploy", "input": {"region": "item"}, "parallelism": count}
    regions = [f"r{number}" for number in range(count)]
    blocks = [{"name": "deploy", "steps": list(steps)}]
    ns.run("w", {"name": "roll-out", "forEach": each}, blocks=blocks, input={"regions": regions})


def test_get_and_graph_show_the_steps_and_their_needs(ns, cli):
    ns.run("w", *DIAMOND)
    ns.until("w", phase="WaitingForSignal")
    rows = cli("get", "w").partition("NEEDS\n")[2].splitlines()
    assert [row.split()[:2] for row in rows] == [
        ["build", "Completed"],
        ["┌", "legal"],
        ["└", "soak"],
        ["ship", "Pending"],
    ]
    assert rows[-1].endswith("legal, soak")
    graph = json.loads(cli("graph", "w", "-o", "json"))
    names = {node["id"]: node["name"] for node in graph["nodes"]}
    order = {(names[edge["source"]], names[edge["target"]]) for edge in graph["edges"] if edge["relation"] == "then"}
    assert order == {("build", "legal"), ("build", "soak"), ("legal", "ship"), ("soak", "ship")}
    assert cli("graph", "w").count(" --> ") == 4


def test_run_reports_each_step_of_a_graph(ns, cli):
    ns.hold("soak-test")
    ns.template("t", *DIAMOND)
    with cli.started("run", cli.save("w.yaml", manifest("w", {"templateName": "t"}))) as (process, shown):
        eventually(lambda: "step legal  WaitingForSignal" in shown() and "step soak  WaitingFor" in shown(), shown)
        cli("approve", "w")
        ns.finish("soak-test")
        assert process.wait() == 0
        eventually(lambda: "step ship  Completed" in shown(), shown)


def test_run_draws_the_steps_side_by_side_on_a_terminal(ns, cli):
    with cli.started("run", cli.save("w.yaml", manifest("w", {"steps": DIAMOND})), terminal=True) as (_, shown):
        eventually(lambda: "┌ legal" in shown() and "└ soak" in shown(), shown)


def test_hundreds_of_gates_stay_short_and_each_can_be_answered(ns, cli):
    roll_out(ns, 200, {"name": "sign-off", "waitForDecision": {"correlationKey": "region"}})
    ns.until("w", phase="WaitingForSignal")
    why = cli("why", "w")
    assert "has 200 open steps" in why and "197 more (197 waiting for a signal)" in why and len(why) < 800
    assert len(cli("tree", "w").splitlines()) < 12 and len(cli("get", "w").splitlines()) < 20
    assert "and 196 more: say which with --step" in cli.attempt("approve", "w").stderr
    wrong = cli.attempt("approve", "w", "--step", "roll-out[150]/sign-off", "--set", "region=r1")
    assert '{"region":"r150"}' in wrong.stderr
    cli("approve", "w", "--step", "roll-out[150]", "--set", "region=r150")
    ns.until("w", lambda status: "roll-out[150]/sign-off" in [entry["step"] for entry in status.get("history", ())])


def test_get_works_out_what_the_history_has_dropped(ns, cli):
    many = {"name": "many", "forEach": {"itemsFrom": "items", "block": "nap"}}
    blocks = [{"name": "nap", "steps": [{"delay": "1h"}]}]
    ns.run("w", DIAMOND[0], many, {"set": {}}, blocks=blocks, input={"items": list(range(20))})
    ns.until("w", phase="Delayed")
    ns.cancel("w")
    ns.ended("w")
    rows = [row.split()[:2] for row in cli("get", "w").partition("NEEDS\n")[2].splitlines()]
    assert (rows[0], rows[1], rows[5]) == (["build", "Finished"], ["many", "Cancelled"], ["set", "NotStarted"])


def test_why_follows_a_name_that_only_an_item_knows(ns, cli):
    roll_out(ns, 2, {"compute": {"check": "'check-' + state.region"}}, {"waitForWorkflow": {"nameFrom": "check"}})
    ns.parked("w", "check-r0", "check-r1")
    assert "step roll-out[1]/waitForWorkflow waits for check-r1, which does not exist" in cli("why", "w")


def test_gates_without_names_are_numbered(ns, cli):
    ns.run("w", {"waitForDecision": {"resultKey": "a"}}, {"waitForDecision": {"resultKey": "b"}, "needs": []})
    ns.until("w", phase="WaitingForSignal")
    assert "--step 'waitForDecision#2'" in cli("why", "w")
    cli("approve", "w", "--step", "waitForDecision#2")
    assert "a" not in ns.until("w", lambda status: "b" in status.get("state", ()))["state"]
