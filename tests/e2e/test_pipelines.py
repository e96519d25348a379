"""Workspaces, scripts and text output, with real pods and volumes, where the `restricted` level is enforced."""

import json

import pytest

from support.waiting import eventually

WORKSPACE = {"size": "1Mi"}


@pytest.fixture
def pipeline(ns, shell_image):
    ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
    defaults = {"container": {"image": shell_image, "workingDir": "/workspace"}}

    def start(name, *steps, workspace=WORKSPACE, **spec):
        ns.run(name, *steps, jobDefaults=defaults, workspace=workspace, retry={"attempts": 1}, **spec)

    return start


def script(text, **fields):
    return {"job": {"script": text, **fields}}


def claims(ns):
    return json.loads(ns.kubectl("get", "persistentvolumeclaims", "-o", "json"))["items"]


def test_files_pass_between_jobs_and_the_claim_goes_with_the_last(ns, pipeline):
    pipeline(
        "w",
        script("mkdir src; echo '$(LATCHWORK_INPUT) $$ {{x}} é' > src/text"),
        {"parallel": [script("cp src/text a"), script('echo "$RUN" > b', vars={"RUN": "run.name"})]},
        script("cat a b; id -u; echo", output="Text", imageTag="state.tag"),
        input={"tag": "e2e"},
    )
    assert ns.completed("w")["result"] == "$(LATCHWORK_INPUT) $$ {{x}} é\nw\n65532\n"
    eventually(lambda: not claims(ns), "the claim to be gone")


def test_a_retry_finds_the_files_of_the_failed_run(ns, pipeline):
    flaky = "[ -e tried ] || { touch tried; exit 3; }; cat built"
    pipeline("w", script("echo artifact >> built"), script(flaky, output="Text"))
    assert "code 3" in ns.failed("w", "StepFailed")["message"]
    ns.retry("w")
    assert ns.completed("w")["result"] == "artifact"
    eventually(lambda: not claims(ns), "the claim to be gone")


def test_no_claim_outlasts_a_cancel_or_its_run(ns, pipeline):
    pipeline("cancelled", script("trap exit TERM; sleep 600 & wait"))
    pipeline("failed", script("exit 1"))
    pipeline("kept", script("touch file"), workspace=WORKSPACE | {"keep": True})
    ns.failed("failed", "StepFailed")
    ns.completed("kept")
    eventually(lambda: ns.kubectl("get", "pods", "--field-selector=status.phase=Running", "-o", "name"), "a pod")
    ns.cancel("cancelled")

    def owners():
        return sorted(claim["metadata"]["labels"]["latchwork.dev/job-of"] for claim in claims(ns))

    eventually(lambda: owners() == ["failed", "kept"], "the cancelled run's claim to be gone")
    ns.delete("failed")
    ns.delete("kept")
    eventually(lambda: not claims(ns), "the claims to go with their runs")


def test_a_claim_that_gets_no_volume_says_why(ns, pipeline):
    pipeline("w", script("true") | {"queueTimeout": "10m"}, workspace=WORKSPACE | {"storageClassName": "missing"})
    assert "the workspace's claim" in ns.saying("w", '"missing" not found')["message"]


def test_text_comes_back_whole_up_to_its_limit(ns, pipeline):
    def printing(size):
        # The node's containerd drops the output that it has not yet logged when a container exits.
        return script(f"yes 123456789abcdef | head -c {size}; echo; sleep 5", output="Text")

    pipeline("whole", printing(2**20), {"compute": {"result": "size(state.result)"}})
    pipeline("over", printing(2**20 + 1))
    assert ns.completed("whole")["result"] == 2**20
    assert "1 MiB" in ns.failed("over", "LimitExceeded")["message"]
