"""examples/ci, examples/map-reduce and examples/export"""

import json
import os
import re
import runpy
import subprocess
from datetime import UTC, datetime

import pytest

from latchwork import PermanentError, Worker, WorkflowFailed
from latchwork.files.manifests import read_manifests
from latchwork.local.examples import examples_folder
from latchwork.testing import Sandbox
from support.cli import Shell
from support.snippets import blocks
from support.waiting import eventually

EXAMPLES = examples_folder()
TEMPLATE, RUN = read_manifests(EXAMPLES / "ci/pipeline.yaml")


def worker_of(name):
    return runpy.run_path(str(EXAMPLES / name / "worker.py"))["worker"]


@pytest.fixture
def ci(tmp_path):
    """A Sandbox in which each job's own script runs in a shell, with a folder as its workspace."""
    worker, command = Worker(), TEMPLATE["spec"]["jobDefaults"]["container"]["command"]

    def serve(name, job):
        @worker.handler(name=name)
        def run_script(state):
            given = {variable: state[path.removeprefix("state.")] for variable, path in job.get("vars", {}).items()}
            options = {"cwd": tmp_path, "env": os.environ | given, "capture_output": True, "text": True}
            done = subprocess.run([*command, "-c", job["script"]], **options)
            if done.returncode:
                raise PermanentError(done.stdout + done.stderr)
            return {"result": done.stdout.removesuffix("\n")} if "output" in job else {}

    for step in TEMPLATE["spec"]["steps"]:
        serve(step["name"], step["job"])
    with Sandbox(worker) as box:
        box.apply(TEMPLATE)
        yield box


def test_the_pipeline_publishes_what_it_built(ci):
    ci.apply(RUN)
    assert ci.result("ci-1")["published"] == "greet 1.4.0"


def test_a_failed_test_stops_the_publishing_and_not_its_siblings(ci):
    ci.apply(RUN | {"spec": RUN["spec"] | {"input": {"version": "latest"}}})
    with pytest.raises(WorkflowFailed, match="must look like"):
        ci.result("ci-1")
    outcomes = {entry["step"]: entry["outcome"] for entry in ci.status("ci-1").history}
    assert outcomes == {"checkout": "Completed", "build": "Completed", "test": "Failed", "scan": "Completed"}


def test_the_word_count_adds_up_every_document(ns, example):
    example("map-reduce")("workflow")
    state = ns.completed("word-count")
    words = re.findall("[a-z]+", " ".join(file.read_text().lower() for file in EXAMPLES.glob("corpus/*.txt")))
    counts = sorted((words.count(word) for word in set(words) if len(word) >= 5), reverse=True)
    assert [(each["count"], words.count(each["word"])) for each in state["commonest"]] == [(n, n) for n in counts[:5]]
    assert "_text" not in json.dumps(state)


def test_the_word_count_bears_one_unreadable_document():
    [run] = read_manifests(EXAMPLES / "map-reduce/workflow.yaml")
    run["spec"]["input"]["documents"][0] = "lost"
    with Sandbox(worker_of("map-reduce")) as box:
        box.apply(run)
        mapped = box.result("word-count")["mapped"]
    assert (mapped["succeeded"], mapped["failed"]) == (4, 1)


def test_only_the_night_that_fails_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("EXPORT_DIR", str(tmp_path))
    with Sandbox(worker_of("export"), start=datetime(2026, 3, 1, 12, tzinfo=UTC)) as box:
        box.apply(EXAMPLES / "export/export.yaml")
        box.advance("3d")
    assert {file.stem: len(json.loads(file.read_text())) for file in tmp_path.glob("*.json")} == {
        "2026-03-01": 2,
        "2026-03-03": 1,
    }
    [report] = tmp_path.glob("failures/*")
    assert re.match("export-2026-03-03 failed: .*no orders for 2026-03-02", report.read_text())


def test_a_backfilled_night_that_fails_is_reported(ns, example, tmp_path):
    example("export", EXPORT_DIR=tmp_path)("export")
    Shell(ns, tmp_path)("backfill", "export", "--from", "2026-03-02", "--to", "2026-03-04")
    assert [ns.completed(f"export-2026-03-0{day}")["orders"] for day in (2, 4)] == [2, 1]
    eventually((tmp_path / "failures/export-2026-03-03.txt").exists, "the report")


def test_the_page_for_newcomers_from_other_engines(capsys):
    exec(blocks("docs/coming-from.md", "python")[0], {})
    with Sandbox() as box:
        box.apply(capsys.readouterr().out)
        box.apply(blocks("docs/coming-from.md", "yaml")[0])
        box.apply(RUN | {"spec": {"templateName": "shards"}})
        # The definition has passed every check, since its first job is asked for.
        assert "a handler named prepare" in box.status("ci-1").message
