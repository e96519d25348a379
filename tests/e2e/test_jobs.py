"""`job` actions, with real pods."""

import json

import pytest

from support.commands import latchwork
from support.waiting import eventually

ONCE = {"attempts": 1}


@pytest.fixture
def shell(shell_image):
    def job(script, container=None, **fields):
        return {"container": {"image": shell_image, "command": ["sh", "-c", script], **(container or {})}, **fields}

    return job


def listed(ns, kind):
    return json.loads(ns.kubectl("get", kind, "-l", "latchwork.dev/job-of", "-o", "json"))["items"]


def running_pod(ns, run):
    def find():
        pods = [pod for pod in listed(ns, "pods") if pod["metadata"]["labels"]["latchwork.dev/job-of"] == run]
        return next((pod for pod in pods if pod["status"]["phase"] == "Running"), None)

    return eventually(find, f"a running pod of {run}")["metadata"]


def test_a_for_each_passes_values_in_verbatim_and_out(ns, shell):
    words = ["plain", "$(LATCHWORK_INPUT) $$ `id` 'é'"]
    script = """printf '{"word": "%s", "at": %s, "extra": %s}' "$WORD" "$AT" "$EXTRA" > $LATCHWORK_OUTPUT"""
    job = shell(script, vars={"WORD": "item", "AT": "index", "EXTRA": "state.extra"})
    ns.run("w", {"forEach": {"itemsFrom": "words", "job": job}}, input={"words": words, "extra": {"a": [1, None]}})
    outputs = [result["output"] for result in ns.completed("w")["results"]["results"]]
    assert outputs == [{"word": word, "at": at, "extra": {"a": [1, None]}} for at, word in enumerate(words)]
    eventually(lambda: all("ttlSecondsAfterFinished" in job["spec"] for job in listed(ns, "jobs")), "Jobs to expire")
    ns.delete("w")
    eventually(lambda: not listed(ns, "jobs,pods,configmaps"), "everything to go with the run")


def test_a_large_input_comes_back_whole_as_the_last_line(ns, shell):
    text = "0123456789" * 70_000
    step = {"job": shell("echo working; cat $LATCHWORK_INPUT; echo", output="LastLine"), "keys": ["text"]}
    ns.run(
        "echo",
        step | {"args": {"a": 1}},
        {"compute": {"text": "size(state.state.text)", "state": "0"}},
        input={"text": text},
    )
    state = ns.completed("echo")
    assert (state["text"], state["args"], state["attempt"]) == (len(text), {"a": 1}, 1)


def test_a_pod_has_a_token_only_if_it_asks(ns, shell):
    script = (
        """[ -e /var/run/secrets/kubernetes.io ] && t=true || t=false; echo "{\\"$KEY\\": $t}" > $LATCHWORK_OUTPUT"""
    )
    asking = shell(script, vars={"KEY": "'asking'"}, pod={"automountServiceAccountToken": True})
    ns.run("w", {"parallel": [{"job": shell(script, vars={"KEY": "'default'"})}, {"job": asking}]})
    assert ns.completed("w") == {"default": False, "asking": True}


def test_each_way_of_failing_is_named(ns, shell):
    def pad(size):
        return f"""printf '{{"a": "%s"}}\\n' "$(head -c {size} /dev/zero | tr '\\0' x)" """

    hungry = shell("x=1; while :; do x=$x$x; done", {"resources": {"limits": {"memory": "16Mi"}}})
    cases = {
        "exit": (shell("echo first; echo no sources >&2; exit 3"), "StepFailed", "code 3"),
        "memory": (hungry, "StepFailed", "OOMKilled"),
        "image": (shell("true", {"image": "localhost/absent:1", "imagePullPolicy": "Never"}), "StepFailed", "image"),
        "file": (shell(pad(5000) + "> $LATCHWORK_OUTPUT"), "LimitExceeded", "4096"),
        "line": (shell(pad(1_100_000), output="LastLine"), "LimitExceeded", "1 MiB"),
        "text": (shell("echo done > $LATCHWORK_OUTPUT"), "InvalidOutput", "JSON"),
    }
    for name, (job, _, _) in cases.items():
        ns.run(name, {"job": job}, retry=ONCE)
    for name, (_, reason, text) in cases.items():
        assert text in ns.failed(name, reason)["message"]


def test_each_attempt_is_a_job_of_its_own(ns, shell):
    job = shell("""grep -q '"attempt":2' $LATCHWORK_INPUT""")
    ns.run("w", {"job": job}, retry={"backoff": "10ms"})
    assert ns.until("w", phase="Completed")["history"][0]["attempts"] == 2
    assert len(listed(ns, "jobs")) == 2


def test_the_logs_command_prints_each_job_in_order_and_as_text(ns, shell):
    first = shell(r"printf 'one\r\n\033[2Jtwo\nno newline'")
    ns.run("w", {"job": first}, {"delay": "1s"}, {"job": shell("echo skipped; echo last; exit 3")}, retry=ONCE)
    ns.failed("w", "StepFailed")

    def logs(*flags):
        done = latchwork("logs", "w", "-n", ns.name, *flags, KUBECONFIG=ns.cluster.kubeconfig)
        assert done.returncode == 0, done.stderr
        return done.stdout

    labels, lines = zip(*(line.split(" ", 1) for line in logs().splitlines()), strict=True)
    assert lines == ("one", r"\x1b[2Jtwo", "no newline", "skipped", "last")
    assert set(labels) == {f"[{pod['metadata']['name']}]" for pod in listed(ns, "pods")}
    assert [each["log"].strip() for each in json.loads(logs("--tail", "1", "-o", "json"))] == ["no newline", "last"]


def test_a_job_that_is_stopped_says_how_and_leaves_no_pod(ns, shell):
    obliging = shell("trap 'exit 0' TERM; while :; do sleep 0.1; done")
    for name in ("cancelled", "deleted", "evicted"):
        ns.run(name, {"job": obliging}, retry=ONCE)
    ns.run("late", {"job": obliging, "timeout": "3s"}, retry=ONCE)

    running_pod(ns, "cancelled")
    ns.cancel("cancelled")
    ns.kubectl("delete", "job", running_pod(ns, "deleted")["labels"]["batch.kubernetes.io/job-name"], "--wait=false")
    pod = running_pod(ns, "evicted")["name"]
    eviction = json.dumps({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}})
    ns.kubectl("create", "--raw", f"/api/v1/namespaces/{ns.name}/pods/{pod}/eviction", "-f", "-", stdin=eviction)

    ns.until("cancelled", phase="Cancelled")
    assert "was deleted" in ns.failed("deleted", "StepFailed")["message"]
    assert "evicted" in ns.failed("evicted", "StepFailed")["message"]
    ns.failed("late", "Timeout")
    eventually(lambda: not listed(ns, "pods"), "the pods to go")


def limit(ns, hard):
    ns.kubectl("create", "quota", "limit", f"--hard={hard}")
    eventually(lambda: ns.kubectl("get", "quota", "limit", "-o", "jsonpath={.status.used}"), "the quota to be counted")


def test_a_quota_that_refuses_the_pod_ends_the_run(ns, shell):
    limit(ns, "pods=0")
    ns.run("w", {"job": shell("true")}, retry=ONCE)
    ns.saying("w", "exceeded quota")
    assert "exceeded quota" in ns.failed("w", "StepFailed")["message"]


def test_jobs_take_turns_within_a_quota(ns, shell):
    limit(ns, "count/jobs.batch=1")
    ns.run("w", {"forEach": {"itemsFrom": "items", "job": shell("true")}}, input={"items": [1, 2]}, retry=ONCE)
    assert ns.completed("w")["results"]["succeeded"] == 2
