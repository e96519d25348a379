import json
import re
import signal

import pytest

from support.commands import only_line
from support.large import MIB, noise
from support.namespace import Group, Template, manifest
from support.waiting import eventually
from support.worker import failure

COLOUR = re.compile(r"\x1b\[(\d+;)*[39][0-8][;m]")
HOSTILE = "[bold]x\x1b]0;title\x07\u202e"


def workflow(name, *steps, **spec):
    return manifest(name, {"steps": list(steps), **spec})


def fan_out(items, **more):
    return workflow("w", {"forEach": {"itemsFrom": "items", "handler": "each", **more}}, input={"items": items})


def test_it_prints_only_the_state_on_stdout_and_follows_a_run_that_exists(cli, worker):
    worker.on("work", {"b": "é"})
    file = cli.save("w.yaml", workflow("w", {"handler": "work"}, input={"a": 1}))
    first, again = cli.attempt("run", file), cli.attempt("run", file)
    assert json.loads(first.stdout) == json.loads(again.stdout) == {"a": 1, "b": "é"}
    assert (first.returncode, again.returncode, len(worker.calls())) == (0, 0, 1)
    assert "w  Completed" in first.stderr and "\x1b" not in first.stderr
    assert "exists already" in again.stderr and "exists already" not in first.stderr
    assert "another input" in only_line(cli.attempt("run", file, "--set", "a=2"))


def test_a_failure_exits_1_with_the_state_and_its_message_as_text(cli, worker):
    worker.on("work", failure(HOSTILE))
    done = cli.attempt("run", cli.save("w.yaml", workflow("w", {"set": {"a": 1}}, {"handler": "work"})))
    assert (done.returncode, json.loads(done.stdout)) == (1, {"a": 1})
    assert re.match(r"error: w failed \(StepFailed\).*\[bold\]x", done.stderr.splitlines()[-1])
    for text in (done.stderr, cli("get", "w"), cli("get", "w", "-o", "json"), cli("get", "w", "-o", "yaml")):
        assert "[bold]x" in text and not set(text) & set("\x1b\x07\u202e")


def test_a_template_makes_a_fresh_run_each_time_and_a_mistyped_one_none(cli, ns):
    ns.template("double", {"compute": {"n": "state.n * 2"}})
    assert json.loads(cli("run", "--template", "double", "--set", "n=2")) == {"n": 4}
    name = cli("run", "--template", "double", "--set", "n=3", "--detach").strip()
    assert ns.completed(name) == {"n": 6}
    assert "did you mean double?" in only_line(cli.attempt("run", "--template", "doubel"))
    assert len(ns.names()) == 2


def test_a_file_of_several_gives_their_states_by_name(cli):
    starter = {"startWorkflows": {"itemsFrom": "items", "templateName": "t", "groupKey": "g", "inherit": []}}
    documents = (
        workflow("parent", starter, {"waitForWorkflowGroup": {"groupKey": "g", "keys": []}}, input={"items": [1, 2]}),
        manifest("group", {"items": [7], "templateName": "t"}, Group),
        manifest("t", {"steps": [{"set": {"ok": True}}]}, Template),
    )
    done = cli.attempt("run", cli.save("all.yaml", *documents))
    states = json.loads(done.stdout)
    assert done.returncode == 0 and states["parent"]["items"] == [1, 2]
    assert list(states["group"].values()) == [{"item": 7, "ok": True}]
    assert re.search(r"group parent\S+  2/2", done.stderr) and "group group  1/1" in done.stderr


def test_several_detached_runs_are_printed_as_kubectl_would(cli):
    file = cli.save("two.yaml", *(workflow(name, {"set": {}}) for name in "ab"))
    printed = [run["metadata"] for run in json.loads(cli("run", file, "--detach", "-o", "json"))["items"]]
    assert [(each["name"], "managedFields" in each) for each in printed] == [("a", False), ("b", False)]


def test_a_run_that_expires_at_once_still_gives_its_state(cli):
    text = json.dumps(workflow("w", {"set": {"a": 1}}, ttlSecondsAfterFinished=0))
    assert json.loads(cli("run", "-", stdin=text)) == {"a": 1}


def test_large_state_comes_whole(cli, ns, worker):
    large = {"text": noise(2 * MIB)}
    worker.on("work", large)
    assert json.loads(cli("run", cli.save("w.yaml", workflow("w", {"handler": "work"})))) == large
    assert "stateRef" in ns.status("w")
    assert json.loads(cli("state", "w")) == large


@pytest.mark.parametrize(
    ("documents", "flags", "complaint"),
    [
        ([workflow("good", {"delay": "1s"}), workflow("bad", {"dealy": "1s"})], (), r"w.yaml:\d+: .*dealy"),
        ([workflow("w", {"delay": "1s"}), {"apiVersion": "v1", "kind": "ConfigMap"}], (), "ConfigMap.*kubectl"),
        ([], (), "no Workflow"),
        ([workflow("a", {"delay": "1s"}), workflow("b", {"delay": "1s"})], ("--set", "a=1"), "for one run"),
        ([workflow("w", {"delay": "1s"}), workflow("w", {"delay": "2s"})], (), "w.yaml has two"),
        ([workflow("w", {"delay": "1s"})], ("--timeout", "soon"), "--timeout"),
        ([workflow("w", {"delay": "1s"})], ("--name", "Not A Name"), "--name"),
    ],
)
def test_a_mistake_submits_nothing(cli, ns, documents, flags, complaint):
    assert re.search(complaint, only_line(cli.attempt("run", cli.save("w.yaml", *documents), *flags)))
    assert ns.names() == []


@pytest.mark.parametrize("colour", [True, False])
def test_a_terminal_shows_a_bar_that_fills(cli, worker, colour):
    file = cli.save("w.yaml", fan_out([1, 2]))
    with cli.started("run", file, terminal=True, **({} if colour else {"NO_COLOR": "1"})) as (process, screen):
        worker.open_call(index=0).answer({})
        eventually(lambda: re.search("[^█]█{15}[^█].*1/2", screen()), screen)
        worker.open_call(index=1).answer({})
        assert json.load(process.stdout)["results"]["succeeded"] == 2
        assert process.wait() == 0
    assert re.search("█{30}.*2/2", screen())
    assert bool(COLOUR.search(screen())) == colour


def test_a_pipe_gets_a_few_lines_for_a_large_fan_out(cli, worker):
    worker.on("each", {})
    lines = cli.attempt("run", cli.save("w.yaml", fan_out(list(range(300))))).stderr.splitlines()
    assert len(lines) < 20 and any(line.endswith("w forEach  300/300") for line in lines)


def test_a_timeout_or_ctrl_c_leaves_the_run_going_and_deletion_ends_the_wait(cli, ns):
    file = cli.save("w.yaml", workflow("w", {"delay": "1h"}))
    with cli.started("run", file, terminal=True) as (process, screen):
        eventually(lambda: "Delayed" in screen(), screen)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert "not stopped: w" in screen() and "Traceback" not in screen()
    assert screen().rfind("\x1b[?25h") > screen().rfind("\x1b[?25l"), "the cursor is still hidden"

    late = cli.attempt("run", file, "--timeout", "500ms")
    assert (late.returncode, late.stdout) == (1, "") and "gave up waiting" in late.stderr
    assert ns.status("w")["phase"] == "Delayed"

    with cli.started("run", file) as (process, errors):
        eventually(lambda: "Delayed" in errors(), errors)
        ns.delete("w")
        assert process.wait() == 1
    assert errors().endswith("error: w was deleted before it finished\n")
