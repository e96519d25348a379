import asyncio
import threading
from datetime import timedelta

import pytest

from latchwork import Context, PermanentError, RetryLater, Worker, WorkflowFailed, workflow
from latchwork.testing import Sandbox
from support.scripted_sandbox import ScriptedSandbox


def apply(box, spec):
    box.apply(f"{{apiVersion: latchwork.dev/v1alpha1, kind: Workflow, metadata: {{name: w}}, spec: {spec}}}")


def serving(function):
    worker = Worker()
    worker.handler(function, name="work")
    return Sandbox(worker)


@pytest.mark.parametrize("size", [1, 60_000])
def test_a_saved_value_reaches_later_calls_attempts_and_retries(size):
    seen = []

    def work(context):
        seen.append(count := (context.saved or {"n": 0})["n"])
        context.save({"n": count + 1, "padding": "x" * size})
        if count < 3:
            raise [RetryLater("soon"), ValueError("again"), PermanentError("no")][count]

    with serving(work) as box:
        apply(box, "{steps: [handler: work, handler: work]}")
        for _ in range(2):
            with pytest.raises(WorkflowFailed, match="no"):
                box.result("w")
            box.retry("w")
        box.result("w")
    assert seen == [0, 1, 2, 3] * 2


@pytest.mark.parametrize("body", ["handler: work", "block: b"])
def test_each_item_has_its_own_saved_value_across_a_restart(body):
    async def work(item, context):
        if context.saved is None:
            context.save([item, 2**63 - 1, {"b": 1, "a": 2}])
            raise RetryLater("soon", after=60)
        return {"saved": str(context.saved)}

    with serving(work) as box:
        steps = f"[forEach: {{itemsFrom: items, resultKey: out, {body}}}]"
        apply(box, f"{{input: {{items: [x, z]}}, blocks: [{{name: b, steps: [handler: work]}}], steps: {steps}}}")
        box.advance("2s")
        ScriptedSandbox.restart(box)
        assert [each["output"] for each in box.result("w")["out"]["results"]] == [
            {"saved": str([item, 2**63 - 1, {"b": 1, "a": 2}])} for item in "xz"
        ]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda context: context.save("x" * 65535), "65537 bytes as JSON, over the limit of 64 KiB"),
        (lambda context: context.save({"ids": {1}}), "context.save: value.ids is of type set"),
        (lambda context: context.progress(3), "text must be a string"),
        (lambda context: context.progress("x", done=-1), "done must be a number"),
        (lambda context: context.progress("x", total=float("nan")), "total must be a number"),
    ],
)
def test_bad_reports_name_their_cause(use, message):
    context = Context(saved=1)
    with pytest.raises(PermanentError, match=message):
        use(context)
    assert context.saved == 1


def test_saved_values_count_against_the_state_limit():
    with serving(lambda context: context.save("x" * 2000)) as box:
        apply(box, "{limits: {maxStateBytes: 1000}, steps: [handler: work]}")
        with pytest.raises(WorkflowFailed, match="values that its calls have saved"):
            box.result("w")


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ("handler: work", "running work: pages (6/9)"),
        ("forEach: {itemsFrom: items, handler: work}", "0 of 1 items done; item 0: pages (6/9)"),
    ],
)
def test_progress_shows_in_the_message(step, shown):
    def work(context):
        context.progress("pages", done=6, total=9)
        raise RetryLater("soon", after=60)

    with serving(work) as box:
        apply(box, f"{{input: {{items: [1]}}, steps: [{step}]}}")
        box.advance("2s")
        assert box.status("w").message.startswith(shown)


def test_the_reports_of_many_items_cost_one_write_a_second():
    def work(item, context):
        context.save((context.saved or 0) + 1)
        context.progress(done=context.saved)
        raise RetryLater("soon")

    with serving(work) as box:
        apply(box, f"{{input: {{items: {list(range(8))}}}, steps: [forEach: {{itemsFrom: items, handler: work}}]}}")
        box.advance("2s")
        writes = []
        box._store.watchers.append(lambda *_: writes.append(box.now))
        box.advance("10s")
    assert 5 <= len(writes) <= 10


@pytest.mark.parametrize("beats", [0, 5])
def test_an_attempt_is_over_after_its_heartbeat_timeout(beats):
    calls = []

    def work(context):
        calls.append(context.attempt)
        if len(calls) <= beats:
            context.progress("the same as before")
        raise RetryLater("soon", after=50)

    with serving(work) as box:
        began = box.now
        run = box.dispatch(workflow("w").then("work", heartbeat_timeout=60, retry={"attempts": 2}))
        with pytest.raises(WorkflowFailed, match=r"heartbeatTimeout of (1m|60s) \(after 2 attempts"):
            box.result(run)
        assert box.status(run).reason == "Timeout"
        assert calls.count(1) == max(2, beats + 1)
        assert box.now - began >= timedelta(seconds=120)


def test_a_new_operator_starts_the_heartbeat_anew():
    def work(context):
        context.progress("working")
        raise RetryLater("soon", after=50)

    with serving(work) as box:
        apply(box, "{steps: [{handler: work, heartbeatTimeout: 1m}]}")
        box.advance("600s")
        ScriptedSandbox.restart(box)
        box.advance("600s")
        assert {call["attempt"] for call in box.calls} == {1}


HANGS = "handler: work, heartbeatTimeout: 200ms, retry: {attempts: 1}"
EACH = f"itemsFrom: items, {HANGS}"
CHILD = "{apiVersion: latchwork.dev/v1alpha1, kind: WorkflowTemplate, metadata: {name: child}, spec: {steps: [{%s}]}}"


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        (f"steps: [{{{HANGS}}}]", "Timeout"),
        (f"steps: [{{{HANGS}, timeout: 100ms}}]", "Timeout"),
        (f"steps: [{{{HANGS}}}], deadline: 100ms", "Timeout"),
        (f"steps: [{{forEach: {{{EACH}}}, timeout: 100ms}}]", "Timeout"),
        (f"steps: [{{block: b, timeout: 100ms}}], blocks: [{{name: b, steps: [{{{HANGS}}}]}}]", "Timeout"),
        ("steps: [{runWorkflow: {templateName: child}, timeout: 100ms}]", "Timeout"),
        (f"steps: [{{forEach: {{{EACH}, mode: Any, gracePeriod: 100ms}}}}]", "NotNeeded"),
        (f"steps: [{{{HANGS}}}]", "Cancelled"),
        ("steps: [runWorkflow: {templateName: child}]", "Cancelled"),
    ],
)
def test_a_cancelled_handler_learns_why(spec, reason):
    reasons, ended = [], threading.Event()

    async def work(context):
        if context.item == "quick":
            return
        try:
            await asyncio.Event().wait()
        finally:
            reasons.append(context.cancel_reason)
            ended.set()

    with serving(work) as box:
        box.apply(CHILD % HANGS)
        apply(box, f"{{input: {{items: [slow, quick]}}, {spec}}}")
        box.cancel("w") if reason == "Cancelled" else box.advance("1s")
        assert ended.wait(30)
    assert reasons == [reason]


@pytest.mark.parametrize(
    "step", ["{delay: 1s, heartbeatTimeout: 1s}", "{job: {container: {image: x}}, heartbeatTimeout: 1s}"]
)
def test_only_a_handler_has_a_heartbeat(step):
    with Sandbox() as box, pytest.raises(Exception, match="heartbeatTimeout belongs to a handler"):
        apply(box, f"{{steps: [{step}]}}")
