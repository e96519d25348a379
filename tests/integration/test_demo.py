"""`latchwork demo`, which is also how every example is run."""

import re

import yaml

from latchwork.local.examples import EXPECTED_PHASE, examples_folder
from support.commands import latchwork
from support.namespace import manifest


def test_every_example_ends_as_it_should(tmp_path):
    (tmp_path / "config").write_text("the user's own")
    done = latchwork("demo", KUBECONFIG=tmp_path / "config")
    assert done.returncode == 0, done.stdout + done.stderr
    documents = [d for file in examples_folder().glob("*.yaml") for d in yaml.safe_load_all(file.read_text()) if d]
    runs = [document["metadata"] for document in documents if document["kind"] == "Workflow"]
    assert runs
    for run in runs:
        assert f"✓ {run['name']} {run.get('annotations', {}).get(EXPECTED_PHASE, 'Completed')}" in done.stdout
    assert "WaitingForWorkflows" in done.stdout
    assert "\x1b" not in done.stdout
    assert (tmp_path / "config").read_text() == "the user's own"


def test_any_other_ending_fails_the_demo(tmp_path):
    documents = [
        manifest("fine", {"steps": [{"set": {"text": "[bold]kept[/bold]"}}]}),
        manifest("fails", {"steps": [{"fail": "[/oops]"}]}),
        manifest("should-fail", {"steps": [{"set": {"a": 1}}]}, annotations={EXPECTED_PHASE: "Failed"}),
        manifest("hangs", {"steps": [{"waitForWorkflow": {"name": "never"}}]}),
    ]
    file = tmp_path / "mine.yaml"
    file.write_text(
        "# My title\n" + yaml.safe_dump_all(documents) + "---\n# nothing\n", encoding="utf-8-sig", newline="\r\n"
    )
    done = latchwork("demo", file, "--timeout", "2")
    assert done.returncode == 1
    assert re.findall(r"(\S+) in mine.yaml", done.stderr) == ["fails", "should-fail", "hangs"], done.stderr
    assert all(text in done.stdout for text in ("\nMy title (mine.yaml)\n", "[bold]kept[/bold]", "[/oops]"))
