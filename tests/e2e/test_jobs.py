"""`job` actions, with real pods."""

import json

import pytest

from support.commands import latchwork
from support.jobs import limit
from support.waiting import eventually

ONCE = {"attempts": 1}


@pytest.fixture
def shell(shell_image):
    def job(script, container=None, **fields):
        return {"container": {"image": shell_image, "command": ["sh", "-c", script], **(container or {})}, **fields}

    return job


def listed(ns, kind):
    return json.loads(ns.kubectl("get", kind, "-l", "latchwork.dev/job-of", "-o", "json"))["items"]


def logs(ns, run, *flags):
    done = latchwork("logs", run, "-n", ns.name, *flags, KUBECONFIG=ns.cluster.kubeconfig)
    assert done.returncode == 0, done.stderr
    return done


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

    labels, lines = zip(*(line.split(" ", 1) for line in logs(ns, "w").stdout.splitlines()), strict=True)
    assert lines == ("one", r"\x1b[2Jtwo", "no newline", "skipped", "last")
    assert set(labels) == {f"[{pod['metadata']['name']}]" for pod in listed(ns, "pods")}
    tails = json.loads(logs(ns, "w", "--tail", "1", "-o", "json").stdout)
    assert [each["log"].strip() for each in tails] == ["no newline", "last"]


def test_a_job_that_is_stopped_leaves_the_tail_of_its_log(ns, shell):
    hung = shell("seq 1000; echo waiting for a lock; sleep 600", pod={"terminationGracePeriodSeconds": 1})
    ns.run("late", {"job": shell("echo prepared")}, {"job": hung, "timeout": "10s"}, retry=ONCE)
    ns.run("cancelled", {"job": hung})
    eventually(lambda: "a lock" in logs(ns, "cancelled").stdout, "the job to hang")
    ns.cancel("cancelled")
    assert ns.until("cancelled", phase="Cancelled")["history"][0]["log"].endswith("1000\nwaiting for a lock")
    assert "waiting for a lock" in ns.failed("late", "Timeout")["message"]
    eventually(lambda: len(listed(ns, "pods")) == 1, "only the finished pod to be left")
    done = logs(ns, "late", "--tail", "2")
    assert [line.split(" ", 1)[1] for line in done.stdout.splitlines()] == ["prepared", "1000", "waiting for a lock"]
    assert done.stderr.count("from the run's history") == 1


def test_a_job_that_ends_leaves_the_tail_of_its_log(ns, shell):
    setup = shell("echo no such volume; exit 1")["container"] | {"name": "setup"}
    ns.run("done", {"job": shell("echo 3 rows")})
    ns.run("held-up", {"job": shell("true", pod={"initContainers": [setup]})}, retry=ONCE)
    assert ns.until("done", phase="Completed")["history"][0]["log"] == "3 rows"
    assert ns.failed("held-up", "StepFailed")["history"][0]["log"] == "no such volume"
    ns.kubectl("delete", "jobs", "--all", "--cascade=foreground")
    assert logs(ns, "done").stdout.endswith("] 3 rows\n")


def test_a_sidecar_is_stopped_and_the_whole_log_stays(ns, shell, shell_image):
    sidecar = {"name": "db", "image": shell_image, "command": ["sleep", "600"]}
    pods = {"plain": {"containers": [sidecar]}, "native": {"initContainers": [sidecar | {"restartPolicy": "Always"}]}}
    for name, pod in pods.items():
        ns.run(name, {"job": shell("seq 1000", pod=pod | {"terminationGracePeriodSeconds": 1})})
    for name in pods:
        ns.completed(name)
    eventually(lambda: all("ttlSecondsAfterFinished" in job["spec"] for job in listed(ns, "jobs")), "Jobs to expire")
    eventually(lambda: all(pod["status"]["phase"] != "Running" for pod in listed(ns, "pods")), "the sidecars to stop")
    for name in pods:
        assert len(logs(ns, name).stdout.splitlines()) == 1000


def test_an_image_that_names_no_user_runs_under_the_restricted_level_and_as_root_elsewhere(ns, newsroom, shell):
    for each in (ns, newsroom):
        each.run("w", {"job": shell("""echo "{\\"user\\": $(id -u)}" > $LATCHWORK_OUTPUT""")}, retry=ONCE)
    assert (ns.completed("w"), newsroom.completed("w")) == ({"user": 0}, {"user": 65532})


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


def test_a_quota_that_another_pod_fills_costs_no_attempt_no_timeout_and_no_logs(ns, shell, shell_image):
    limit(ns, "pods=1")
    ns.run("first", {"job": shell("echo the stack trace; exit 1")}, retry=ONCE)
    ns.failed("first", "StepFailed")
    foreign = ("run", "foreign", f"--image={shell_image}", "--", "sleep", "600")
    eventually(lambda: ns.try_kubectl(*foreign).returncode == 0, "room for a pod that is not a job's")
    ns.run("w", {"job": shell("true"), "timeout": "15s"}, retry=ONCE)
    ns.run("impatient", {"job": shell("true"), "queueTimeout": "20s"}, retry=ONCE)
    ns.saying("w", "exceeded quota")
    ns.failed("impatient", "Timeout")
    ns.kubectl("delete", "pod", "foreign", "--grace-period=1")
    ns.completed("w")
    kept = logs(ns, "first")
    assert "the stack trace" in kept.stdout and not kept.stderr


# One of the ConfigMaps is the namespace's kube-root-ca.crt.
@pytest.mark.parametrize("hard", ["count/jobs.batch=1", "count/pods=1", "pods=1", "configmaps=2"])
def test_jobs_take_turns_within_a_quota(ns, shell, hard):
    limit(ns, hard)
    job = shell("true", vars={"ITEM": "item"})
    ns.run("w", {"forEach": {"itemsFrom": "items", "job": job}}, input={"items": [1, 2]}, retry=ONCE)
    assert ns.completed("w")["results"]["succeeded"] == 2
