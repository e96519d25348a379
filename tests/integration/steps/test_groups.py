"""WorkflowGroups that are applied directly."""

from support.namespace import Group, conditions
from support.waiting import eventually

HOLD = {"handler": "hold"}
SET = {"set": {"done": True}}


def test_one_member_per_item_named_in_item_order(ns):
    items = [{"topic": "a", "shared": "own", "_private": 1}, *range(11)]
    ns.group("g" * 63, items, SET, input={"shared": "common"}, payloadKey="number")
    status = ns.until("g" * 63, kind=Group, phase="Completed", total=12, completed=12)
    assert conditions(status)["Ready"] == "True"
    members = ns.members("g" * 63, 12)
    assert max(map(len, members)) <= 63
    assert [ns.completed(name) for name in members] == [
        {"topic": "a", "shared": "own", "done": True},
        *({"number": number, "shared": "common", "done": True} for number in range(11)),
    ]


def test_parallelism_bounds_the_unfinished_members(ns):
    ns.group("group", [0, 1, 2, 3], HOLD, parallelism=2)
    ns.until("group", kind=Group, phase="Running", active=2, total=4)
    ns.finish(ns.members("group", 2)[0])
    ns.until("group", kind=Group, completed=1, active=2)
    assert len(ns.names()) == 3


def test_counts_go_on_after_the_rule_is_met(ns):
    ns.group("group", [0, 1, 2], HOLD, mode="Any")
    first, second, third = ns.members("group", 3)
    ns.finish(second)
    ns.until("group", kind=Group, phase="Completed", completed=1, active=2)
    ns.fail(first)
    ns.finish(third)
    assert not ns.until("group", kind=Group, phase="Completed", completed=2, failed=1).get("active")


def test_it_fails_as_soon_as_its_quorum_cannot_be_met(ns):
    ns.group("group", [0, 1, 2], HOLD, mode="Quorum", quorum=2)
    first, second, _ = ns.members("group", 3)
    ns.fail(first)
    ns.until("group", kind=Group, phase="Running", failed=1)
    ns.fail(second)
    assert conditions(ns.until("group", kind=Group, phase="Failed", failed=2, active=1))["Stalled"] == "True"


def test_no_items(ns):
    ns.group("all", [], SET)
    ns.group("any", [], SET, mode="Any")
    ns.until("all", kind=Group, phase="Completed")
    ns.until("any", kind=Group, phase="Failed")


def test_cancel_stops_members_and_creates_no_more(ns):
    ns.group("group", [0, 1, 2], HOLD, parallelism=1)
    (member,) = ns.members("group", 1)
    ns.cancel("group", Group)
    ns.until(member, phase="Cancelled")
    ns.until("group", lambda status: not status.get("active"), kind=Group, phase="Cancelled")
    assert ns.names() == [member]


def test_cancel_remaining(ns):
    ns.group("group", [0, 1], HOLD, mode="Any", cancelRemaining=True)
    loser, winner = ns.members("group", 2)
    ns.finish(winner)
    ns.until(loser, phase="Cancelled")
    ns.until("group", kind=Group, phase="Completed")


def test_a_deleted_member_never_runs_again(ns):
    ns.group("group", [0, 1, 2], HOLD, mode="Quorum", quorum=2)
    done, deleted, last = ns.members("group", 3)
    ns.finish(done)
    ns.until("group", kind=Group, completed=1, active=2)
    ns.delete(done)
    ns.delete(deleted)
    ns.until("group", kind=Group, completed=1, failed=1)
    ns.finish(last)
    ns.until("group", kind=Group, phase="Completed", completed=2)
    assert ns.names() == [last]


def test_a_stranger_with_a_members_label_is_not_adopted(ns):
    ns.create("stranger", {"steps": [SET]}, labels={"latchwork.dev/group": "group"})
    ns.completed("stranger")
    ns.group("group", [0], HOLD)
    assert not ns.until("group", kind=Group, phase="Running", active=1).get("completed")
    assert "ownerReferences" not in ns.get("stranger")["metadata"]


def test_deleting_it_deletes_its_members_and_stops_their_work(ns, worker):
    ns.group("group", [0, 1], HOLD)
    calls = worker.wait_for_calls("hold", 2)
    ns.delete("group", Group)
    eventually(lambda: not ns.names(), "the members to go")
    for call in calls:
        call.wait_for_hang_up()


def test_a_wait_by_name_uses_the_groups_own_mode_unless_it_gives_one(ns):
    ns.run("theirs", {"waitForWorkflowGroup": {"name": "group", "resultKey": "r"}})
    ns.run("all", {"waitForWorkflowGroup": {"name": "group", "resultKey": "r", "mode": "All"}})
    ns.saying("theirs", "(missing)")
    ns.group("group", ["x", "y"], HOLD, mode="Any")
    first, second = ns.members("group", 2)
    ns.finish(second)
    assert ns.completed("theirs") == {"r": {second: {"item": "y"}}}
    ns.parked("all", first)
    ns.finish(first)
    assert ns.completed("all") == {"r": {first: {"item": "x"}, second: {"item": "y"}}}


def test_a_waiter_fails_when_its_group_is_deleted(ns):
    ns.group("group", [0, 1], HOLD, parallelism=1)
    ns.members("group", 1)
    ns.run("waiter", {"waitForWorkflowGroup": {"name": "group"}})
    ns.until("waiter", phase="WaitingForWorkflows")
    ns.delete("group", Group)
    ns.failed("waiter", "DependencyFailed")
