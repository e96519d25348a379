"""`latchwork dev`, driven by the lines that it prints."""

import http.client
import json
import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from latchwork.local.cluster import START_TIMEOUT_SECONDS
from support.commands import assert_all_end_on, isolated_environment, latchwork, only_line
from support.namespace import manifest
from support.page import Page
from support.waiting import eventually

# A test run that a script put in the background would pass on its deafness to Ctrl-C.
INTERRUPTIBLE = [
    sys.executable,
    "-c",
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import latchwork.__main__",
]
WORKER = """
import latchwork

worker = latchwork.Worker()


@worker.handler
def greet(state):
    return {"greeting": "hello " + state["who"]}
"""


@pytest.fixture
def start_latchwork(tmp_path):
    """Start a command, and return it with the file that takes its output."""
    started = []

    def start(*args, **environment):
        output = tmp_path / f"output-{len(started)}"
        with output.open("w") as file:
            env = isolated_environment(**environment)
            started.append(subprocess.Popen([*INTERRUPTIBLE, *args], env=env, stdout=file, stderr=file))
        return started[-1], output

    yield start
    for process in started:
        process.kill()
        process.wait()


def exports(output):
    return "\n".join(line for line in output.read_text().splitlines() if line.strip().startswith("export "))


def shell(output, command, stdin=None):
    script = f"{exports(output)}\n{command}"
    env = isolated_environment(KUBECACHEDIR=output.parent / "kubectl")
    return subprocess.run(
        ["sh", "-ec", script], input=stdin, env=env, check=True, capture_output=True, text=True
    ).stdout


def test_it_keeps_runs_between_starts_runs_alone_and_leaves_no_process(start_latchwork, tmp_path):
    # The socket's full path would be too long for a socket address, and the space needs quoting.
    data_home = tmp_path / ("my data " + "x" * 100)
    (tmp_path / "handlers.py").write_text(WORKER)

    def start():
        process, output = start_latchwork("dev", tmp_path / "handlers.py", XDG_DATA_HOME=data_home)
        eventually(lambda: exports(output) or process.poll() is not None, "dev to start", START_TIMEOUT_SECONDS)
        assert process.poll() is None, output.read_text()
        return process, output

    def apply(name, spec):
        shell(output, "kubectl apply --server-side -f -", json.dumps(manifest(name, spec)))

    process, output = start()
    apply("second", {"steps": [{"waitForWorkflow": {"name": "first"}}, {"handler": "greet"}]})
    shell(output, "kubectl wait workflow/second --for=jsonpath={.status.phase}=WaitingForWorkflows")
    assert Page(output.read_text()).get("runs/second")["phase"] == "WaitingForWorkflows"
    assert "already running" in only_line(latchwork("dev", XDG_DATA_HOME=data_home))
    assert_all_end_on(signal.SIGKILL, process)

    process, output = start()
    apply("first", {"steps": [{"set": {"who": "again"}}]})
    shell(output, "kubectl wait workflow/second --for=condition=Ready")
    assert shell(output, "kubectl get workflow second -o jsonpath={.status.state.greeting}") == "hello again"

    def call_with(token_command):
        port = int(re.search(r"on port (\d+)", output.read_text())[1])
        headers = {"Authorization": f"Bearer {shell(output, token_command).strip()}"}
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("POST", "/handlers/greet", "{}", headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    for token_command, cause in {
        "echo guessed": "not one that this cluster has signed",
        "kubectl create token latchwork -n kube-system": "another recipient",
        "kubectl create token default --audience latchwork.dev/worker/default/any": "not from the account",
    }.items():
        status, text = call_with(token_command)
        assert status == 401 and cause in text
    assert_all_end_on(signal.SIGINT, process)
    assert process.returncode == 0
    assert "Traceback" not in output.read_text()


def test_a_worker_file_that_does_not_load_ends_it(tmp_path):
    (tmp_path / "handlers.py").write_text("raise RuntimeError('no database')")
    done = latchwork("dev", tmp_path / "handlers.py", "--data", tmp_path / "data")
    assert done.returncode == 1
    assert "no database" in done.stderr
    assert done.stderr.splitlines()[-1].startswith("error: the worker exited")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_interrupted_demo_leaves_no_process_or_file(start_latchwork, tmp_path, how):
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    process, output = start_latchwork("demo", TMPDIR=temporary)
    eventually(lambda: list(temporary.glob("*/operator.log")), lambda: f"the operator to start: {output.read_text()}")
    assert_all_end_on(how, process)
    assert list(temporary.iterdir()) == []
    assert process.returncode != 0
    assert "Traceback" not in output.read_text()
