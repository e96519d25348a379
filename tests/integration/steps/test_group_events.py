"""Which groups get a Warning Event when a member fails."""

import pykube

from support.namespace import Group
from support.waiting import eventually


def warned_groups(ns):
    about = (event["involvedObject"] for event in ns.list(pykube.Event))
    return [each["name"] for each in about if each["kind"] == Group.kind]


def test_a_group_whose_starter_got_what_it_waited_for_warns_of_nothing(ns):
    ns.template("leaf", {"handler": "hold"})
    start = {"startWorkflows": {"itemsFrom": "xs", "templateName": "leaf"}}
    wait = {"waitForWorkflows": {"namesFrom": "started_workflow_ids", "mode": "Any", "cancelRemaining": True}}
    ns.run("parent", start, wait, input={"xs": [1, 2, 3]})
    [started] = eventually(lambda: ns.names(Group), "the group")
    loser, winner, cancelled = ns.members(started, 3)
    ns.fail(loser)
    ns.finish(winner)
    ns.completed("parent")
    ns.until(cancelled, phase="Cancelled")
    ns.until(started, lambda status: status["phase"] in ("Completed", "Failed"), Group)

    ns.group("applied", [1], {"fail": "no"})
    assert eventually(lambda: warned_groups(ns), "an Event about the applied group") == ["applied"]
