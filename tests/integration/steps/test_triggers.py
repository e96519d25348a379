"""WorkflowTriggers on an API server. tests/engine/test_triggers.py has their rules."""

from support.commands import latchwork
from support.large import MIB, noise, state_seen
from support.namespace import Chunk, Trigger
from support.waiting import eventually

TEAM = {"team": "pay"}
FAILURES = {"selector": {"matchLabels": TEAM}, "phases": ["Failed"]}
PAGE = {"steps": [{"handler": "page"}], "ttlSecondsAfterFinished": 0}


def command(ns, *words):
    done = latchwork(*words, "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)
    return done.stdout + done.stderr


def trigger(ns, after=FAILURES, run=PAGE, **spec):
    ns.worker.on("page", {})
    ns.create("t", {"after": after, "workflow": {"spec": run}, **spec}, Trigger)
    ns.kubectl("wait", "lwtr/t", "--for=condition=Ready")


def fail(ns, name, *steps, **spec):
    ns.create(name, {"steps": [*steps, {"fail": "no rows"}], **spec}, labels=TEAM)


def pages(ns):
    return sorted(call.body["state"]["_trigger"]["name"] for call in ns.worker.calls("page"))


def hold_up(ns, runs):
    """Has the API server refuse every new run, as a quota does when `runs` exist."""
    count = {"count/workflows.latchwork.dev": str(runs)}
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "runs"}, "spec": {"hard": count}}
    ns.apply(quota)
    status = str({"status": {"hard": count, "used": count}}).replace("'", '"')
    ns.kubectl("patch", "quota", "runs", "--subresource=status", "--type=merge", "-p", status)
    dry = ("create", "--dry-run=server", "-f", "-")
    probe = "{apiVersion: latchwork.dev/v1alpha1, kind: Workflow, metadata: {name: p}, spec: {templateName: p}}"
    eventually(lambda: "exceeded quota" in ns.try_kubectl(*dry, stdin=f"---\n{probe}").stderr, "the quota to apply")


def test_a_large_state_is_passed_on_and_kubectl_shows_the_run(ns, worker):
    text = noise(MIB)
    worker.on("make", {"text": text})
    trigger(ns, resultKey="upstream", when="size(state.text) > 0")
    fail(ns, "w", {"handler": "make"}, ttlSecondsAfterFinished=0)
    assert state_seen(worker, "page")["upstream"] == {"text": text}
    eventually(lambda: not ns.names() and not ns.names(Chunk), "both runs and all chunks to go")
    ns.until("t", kind=Trigger, pending=0)
    heading, row = ns.kubectl("get", "lwtr").splitlines()
    assert heading.split() == ["NAME", "LAST", "PENDING", "MESSAGE", "AGE"]
    assert row.split()[:3] == ["t", worker.calls("page")[0].run, "0"]
    assert "follows Failed runs with team=pay" in row


def test_an_ending_outlasts_a_refusal_a_ttl_a_retry_and_a_crash(ns, new_namespace, operator_down):
    late = new_namespace()
    fail(late, "earlier")
    late.failed("earlier", "StepFailed")
    trigger(ns)
    for name in ("expired", "retried"):
        fail(ns, name, {"handler": "hold"}, ttlSecondsAfterFinished=0)
    hold_up(ns, runs=2)
    for name in ("expired", "retried"):
        ns.worker.open_call(run=name).answer({})
    assert "exceeded quota" in ns.until("t", kind=Trigger, reason="RunRefused", pending=2)["message"]
    ns.patch("retried", {"spec": {"retryGeneration": 1}})
    eventually(lambda: "will be retried once the trigger t has" in command(ns, "why", "retried"), "why to name it")

    with operator_down():
        ns.kubectl("delete", "quota", "runs")
        late.worker.on("page", {})
        late.create("t", {"after": FAILURES, "workflow": {"spec": PAGE}}, Trigger)
        fail(late, "later", ttlSecondsAfterFinished=0)

    eventually(lambda: not ns.names() and late.names() == ["earlier"], "every ending to be dealt with")
    assert (pages(ns), pages(late)) == (["expired", "retried", "retried"], ["later"])


def test_a_restore_repeats_no_firing_and_loses_none(ns, new_namespace, tmp_path):
    fail(ns, "before")
    ns.failed("before", "StepFailed")
    trigger(ns)
    fail(ns, "fired")
    eventually(lambda: pages(ns) and len(ns.names()) == 2, "the first firing to be over")
    fail(ns, "owed", {"handler": "hold"}, ttlSecondsAfterFinished=0)
    hold_up(ns, runs=3)
    ns.worker.open_call(run="owed").answer({})
    ns.until("t", kind=Trigger, reason="RunRefused")
    (tmp_path / "runs.json").write_text(command(ns, "backup"))

    other = new_namespace()
    other.worker.on("page", {})
    assert command(other, "restore", str(tmp_path / "runs.json")) == "restored 4 objects\n"
    eventually(lambda: other.names() == ["before", "fired"], "the owed firing to be over")
    assert pages(other) == ["owed"]


def test_a_chain_that_is_too_long_is_warned_of(ns):
    ns.template("link", {"set": {}})
    trigger(ns, after={"templateName": "link"}, run={"templateName": "link"})
    ns.run("first", templateName="link")
    eventually(lambda: "a chain of triggered runs stops at 16" in ns.kubectl("get", "events"), "a warning")
    assert len(ns.names()) == 17
    last = ns.status("t", Trigger)["lastRun"]
    assert f"its latest run is {last}" in command(ns, "why", "t")
    assert f"has completed; the trigger t started {last} when t-" in command(ns, "why", last)


def test_a_run_that_the_api_server_refuses_for_good_is_skipped_with_a_warning(ns):
    ns.create("t", {"after": FAILURES, "workflow": {"metadata": {"labels": {"no key": ""}}, "spec": PAGE}}, Trigger)
    ns.kubectl("wait", "lwtr/t", "--for=condition=Ready")
    fail(ns, "w", ttlSecondsAfterFinished=0)
    ns.gone("w")
    assert "no key" in ns.status("t", Trigger)["lastSkipped"]["message"]
    eventually(lambda: "the end of w started no run" in ns.kubectl("get", "events"), "a warning")
