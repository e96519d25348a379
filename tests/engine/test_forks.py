"""Where a fork begins, what it takes over, and what it leaves to its original."""

import random

import pytest

import latchwork
from support.namespace import manifest
from support.scripted_sandbox import act, after, blocks, each, join, named, node, noise, start, undo


def fork(box, step, name="f", of="w", **spec):
    box.apply(manifest(name, {"forkFrom": {"name": of, "step": step}, **spec}))
    return box.ended(name)


def done_by_fork(box, step, **spec):
    box.done.clear()
    assert fork(box, step, **spec).phase == "Completed"
    return sorted(box.done)


def test_a_fork_gets_the_state_that_the_step_had_under_its_own_input(box):
    steps = named("a", {"x": "a", "tone": "a"}), named("b", {"x": "b", "y": "b"}), named("c", {"x": "c"})
    box.run("w", *steps, input={"given": [1]}, inputs={"level": {"type": "integer", "default": 3}})
    original = box._body("w")
    assert done_by_fork(box, "b", input={"tone": "warm"}) == ["b", "c"]
    assert box.states("b")[-1] == {"given": [1], "level": 3, "x": "a", "tone": "warm"}
    assert len(box.keys("b")) == 2
    assert [step.name for step in box.history("f")] == ["b", "c"]
    assert (box.status("f").progress, box._body("w")) == ("3/3", original)
    assert fork(box, "b", "bad", input={"level": "high"}).reason == "InvalidInput"


def test_a_fork_of_a_fork_outlives_both_originals(box):
    box.run("w", named("a", {"x": "a", "large": noise(600_000)}), named("b", {"x": "b"}), named("c", takes=60))
    box.fork("w", "b", {"own": "f"}, name="f")
    box.delete("w")
    box.fork("f", "b", name="g")
    box.delete("f")
    box.advance("30s")
    box.restart()
    assert box.result("g") == {"x": "b", "own": "f", "large": noise(600_000)}
    assert [state["x"] for state in box.states("b")] == ["a", "a", "a"]


def test_in_a_loop_it_begins_at_the_last_visit(box):
    count = {"name": "count", "compute": {"n": "state.n + 1", "trail": "state.trail + 'c'"}}
    mark = {"name": "mark", "compute": {"trail": "state.trail + 'm'"}}
    again = {"repeat": {"backTo": "count", "until": "state.n >= state.most"}}
    box.run("w", count, named("look"), mark, again, input={"n": 0, "trail": "", "most": 3})
    assert done_by_fork(box, "look", input={"most": 4}) == ["look", "look"]
    assert box.states("look")[3] == {"n": 3, "trail": "cmcmc", "most": 4}
    assert box.state("f")["trail"] == "cmcmcmcm"


def test_in_a_graph_it_keeps_what_has_finished_and_does_not_depend_on_the_step(box):
    steps = node("a", ""), node("b", "a"), node("beside", "a"), node("slow", "beside", 60), node("end", "b slow")
    box.run("w", *steps)
    box.fork("w", "b", {"more": 1}, name="f")
    box.cancel("w")
    assert box.result("f") == dict.fromkeys(("a", "b", "beside", "slow", "end", "more"), 1)
    assert sorted(box.done) == ["a", "b", "b", "beside", "end", "slow"]
    assert box.states("b")[-1] == {"a": 1, "more": 1}
    assert box.states("slow")[-1] == {"a": 1, "beside": 1, "more": 1}


def random_steps(rng, prefix, block=None):
    """A graph of actions that write a few shared keys. Some are skipped, fail, loop twice or run a block."""
    steps, ends = [], []
    for number in range(rng.randint(2, 5)):
        name, needs = f"{prefix}{number}", " ".join(rng.sample(ends, rng.randint(0, min(2, len(ends)))))
        step = node(name, needs, rng.randint(0, 3), {rng.choice(["x", "y", "_z"]): name})
        if (odds := rng.random()) < 0.3:
            count = {"name": f"{name}-count", "compute": {name: f"state.?{name}.orValue(0) + 1", "x": "'counted'"}}
            again = {"name": f"{name}-again", "repeat": {"backTo": name, "until": f"state.{name} >= 2"}}
            steps += [step, count, again]
        elif odds < 0.5 and block:
            steps.append({"block": block, **after(name, needs)})
        elif odds < 0.6:
            steps.append({"fail": name, "continueOnFailure": True, **after(name, needs)})
        else:
            steps.append(step | ({"when": "false"} if odds < 0.7 else {}))
        ends.append(steps[-1]["name"])
    return steps


@pytest.mark.parametrize("seed", range(4))
def test_a_fork_from_any_step_sees_and_ends_as_its_original_did(box, seed):
    rng = random.Random(seed)
    box.run("w", *random_steps(rng, "s", "b"), **blocks(b=random_steps(rng, "b")), input={"x": "given"})
    final, seen = box.result("w"), [(call["step"], call["state"]) for call in box.calls]
    for name in dict.fromkeys(step.name for step in box.history("w")):
        box.calls.clear()
        first = box.fork("w", name)
        assert box.result(first) == final, name
        assert not any(step.output_dropped for step in box.history(first)), name
        second = box.fork(first, rng.choice(box.history(first)).name)
        assert box.result(second) == final, name
        assert all((call["step"], call["state"]) in seen for call in box.calls), name


def test_it_can_begin_inside_a_block(box):
    inner = blocks(inner=[named("one", {"v": "one", "_own": "p"}), named("two", {"v": "two"})])
    step = {"name": "outer", "block": "inner", "input": {"doubled": "state.n * 2"}, "resultKey": "r"}
    box.run("w", named("a", {"n": 2}), step, named("z"), **inner)
    assert done_by_fork(box, "outer/two", input={"more": 1}) == ["two", "z"]
    assert box.states("two")[-1] == {"n": 2, "doubled": 4, "v": "one", "_own": "p", "more": 1}
    assert box.state("f") == {"n": 2, "more": 1, "r": {"v": "two"}}
    assert fork(box, "outer/two", "g", of="f").phase == "Completed"
    assert box.states("two")[-1] == box.states("two")[-2]


def test_it_takes_the_definition_that_the_original_ran_or_its_own(box):
    box.template("t", named("a", {"x": "a"}), named("b", {"y": "old"}))
    box.apply(manifest("w", {"templateName": "t"}))
    box.template("t", named("new"), named("b", {"y": "new"}), named("c"))
    assert done_by_fork(box, "b") == ["b"]
    assert (box.state("f"), box._body("f")["status"]["template"]["generation"]) == ({"x": "a", "y": "old"}, 1)
    assert done_by_fork(box, "b", name="g", templateName="t") == ["b", "c"]
    assert box.state("g") == {"x": "a", "y": "new"}
    assert "own definition has no step a" in fork(box, "a", "h", templateName="t").message
    built = latchwork.workflow("own").set({"y": "built"}, name="b").fork_from("w", "b")
    assert box.result(box.dispatch(built)) == {"x": "a", "y": "built"}
    assert box.result(box.dispatch(latchwork.workflow("bare").fork_from("w", "b"))) == box.state("w")


def test_it_compensates_only_its_own_steps(box):
    box.broken.add("c")
    box.run("w", named("a", **undo("a")), named("b", **undo("b")), named("c"), compensateOnFailure=True)
    box.ended("w")
    box.done.clear()
    assert fork(box, "b").phase == "Failed"
    assert box.done == ["b", "undo b"]


def test_it_waits_for_the_originals_group_and_never_stops_or_retries_a_member(box):
    items = [{"id": 0}, {"id": 1}]
    box.template("t", {"waitForSignal": {"name": "go"}}, act("work"))
    box.run("w", start("t"), named("pause", takes=10**5), join() | {"name": "join"}, input={"items": items})
    first, second = (status.name for status in box.others())
    own = [start("t"), {"name": "pause", "set": {}}]
    box.apply(
        manifest(
            "any", {"forkFrom": {"name": "w", "step": "pause"}, "steps": [*own, join(mode="Any", cancelRemaining=True)]}
        )
    )
    box.apply(manifest("all", {"forkFrom": {"name": "w", "step": "pause"}, "steps": [*own, join()]}))
    box.apply(manifest("cancelled", {"forkFrom": {"name": "w", "step": "pause"}, "steps": [*own, join()]}))
    box.signal(first, "go")
    box.cancel("cancelled")
    assert [box.ended(name).phase for name in ("any", "cancelled")] == ["Completed", "Cancelled"]
    assert (box.status(second).phase, box.status("all").waiting_for) == ("WaitingForSignal", [second])
    box.broken.add("work")
    box.signal(second, "go")
    box.broken.clear()
    box.retry("all")
    assert (box.ended("all").reason, box.status(second).phase) == ("DependencyFailed", "Failed")


def test_it_fails_if_the_originals_group_has_been_deleted(box):
    box.template("t", act("work"))
    box.run("w", start("t"), named("pause", takes=10), join(), input={"items": [1]})
    box.fork("w", "pause", name="f")
    box.delete("w")
    assert box.ended("f").reason == "DependencyFailed"


def test_the_originals_ttl_waits_for_a_fork_that_will_wait_for_its_group(box):
    box.template("t", act("work"))
    steps = start("t"), {"waitForSignal": {"name": "go"}}, join()
    box.run("w", *steps, input={"items": [1]}, ttlSecondsAfterFinished=0)
    box.fork("w", "waitForSignal", name="f")
    box.signal("w", "go")
    box.advance("1h")
    box.signal("f", "go")
    assert box.ended("f").phase == "Completed"
    box.advance("1m")
    assert box.names() == ["f"]


def test_a_queued_fork_no_longer_needs_its_original(box):
    queue = {"apiVersion": "latchwork.dev/v1alpha1", "kind": "WorkflowQueue", "metadata": {"name": "q"}}
    box.apply(queue | {"spec": {"concurrency": 1}})
    box.run("w", named("a", {"x": "a"}), named("b", takes=60), queue={"name": "q"})
    assert box.status(box.fork("w", "b", name="f")).phase == "Queued"
    box.restart()
    box.delete("w")
    assert box.result("f") == {"x": "a"}


@pytest.mark.parametrize(
    ("of", "step", "message"),
    [
        ("nobody", "a", "cannot fork nobody: there is no such run"),
        ("f", "a", "cannot fork f: it has not begun"),
        ("w", "typo", "it has no step typo (it has begun a, items, bad, tidy)"),
        ("w", "never", "its step never never began"),
        ("w", "items[0]/one", "cannot start inside one item or branch: start it at items"),
        ("w", "tidy", "tidy is part of its clean-up"),
    ],
)
def test_a_fork_that_cannot_be_says_why(box, of, step, message):
    steps = named("a"), each("b") | {"name": "items"}, {"name": "bad", "fail": "no"}, named("never")
    box.run("w", *steps, input={"items": [1]}, **blocks(b=[named("one")]), **{"finally": [named("tidy")]})
    status = fork(box, step, of=of)
    assert (status.phase, status.reason) == ("Failed", "InvalidReference")
    assert message in status.message


def test_a_fork_that_needs_a_dropped_output_says_so(box):
    box.run("w", *(named(f"s{n}", {"text": noise(100_000, n)}) for n in range(5)))
    assert (
        "s1 needs the output text of an earlier step, which was replaced and has been dropped"
        in fork(box, "s1").message
    )
    with pytest.raises(latchwork.DefinitionError, match="dropped"):
        box.fork("w", "s1")
    assert done_by_fork(box, "s1", name="given", input={"text": "mine"}) == ["s1", "s2", "s3", "s4"]
    assert done_by_fork(box, "s3", name="later") == ["s3", "s4"]


def test_the_originals_own_jobs_run_on_other_input_only_if_that_is_allowed(box):
    job = {"name": "act", "job": {"container": {"image": "busybox"}}, "args": act("job")["args"]}
    box.run("w", job)
    assert "set forkFrom.allowJobs" in fork(box, "act", input={"x": 1}).message
    assert fork(box, "act", "same").phase == "Completed"
    assert box._body(box.fork("w", "act", {"x": 1}, name="allowed"))["spec"]["forkFrom"]["allowJobs"]
    assert box.result("allowed") == {"x": 1}
    box.template("t", job)
    box.apply(manifest("from-template", {"templateName": "t"}))
    assert fork(box, "act", "open", of="from-template", input={"x": 1}).phase == "Completed"
