"""The command, on files as people save them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from latchwork.api.errors import LatchworkError
from latchwork.files.manifests import parse_manifests, read_data
from latchwork.tools.lint.findings import lint_files
from support.commands import LATCHWORK, isolated_environment, latchwork, only_line
from support.snippets import ROOT, blocks

CLEAN = """\
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: a
spec:
  steps:
    - set: {text: "é 😀"}
    - delay: soon
"""
VALUE = yaml.safe_load(CLEAN)
JSON = json.dumps(VALUE, indent="\t")
OTHERS = """\
{apiVersion: v1, kind: ConfigMap, data: {a: b}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: a}}
---
{apiVersion: network.dev/v1, kind: Route}
---
"""
SAVED = {
    "clean": (CLEAN, "utf-8"),
    "crlf": (CLEAN.replace("\n", "\r\n"), "utf-8"),
    "bom": (CLEAN, "utf-8-sig"),
    "powershell": (CLEAN.replace("\n", "\r\n"), "utf-16"),
    "big-endian": ("\ufeff" + CLEAN, "utf-16-be"),
    "joined-with-boms": (f"\ufeff{OTHERS}\ufeff{CLEAN}", "utf-8"),
    "no-last-newline": (CLEAN.rstrip(), "utf-8"),
    "comments": ("# top\n--- # first\n" + CLEAN.replace("\n", "  # why\n"), "utf-8"),
    "empty-documents": (f"---\n---\n# Source: empty.yaml\n---\n{CLEAN}---\n\n...\n", "utf-8"),
    "tabs-between-words": (CLEAN.replace("name: a", "name:\ta\t# why"), "utf-8"),
    "other-kinds": (OTHERS + CLEAN, "utf-8"),
    "list": (yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": [VALUE]}), "utf-8"),
    "json": (JSON, "utf-8"),
    "json-bom": (JSON, "utf-8-sig"),
    "json-powershell": (JSON.replace("\n", "\r\n"), "utf-16"),
    "json-from-jq": ('{\n"apiVersion": "v1",\n"kind": "Secret"\n}\n' + JSON + "\n", "utf-8"),
}
UNREADABLE = {
    "tab": (CLEAN.replace("  name", "\tname").encode(), 4, "spaces, not tabs"),
    "latin-1": (CLEAN.replace("😀", "").encode("latin-1"), 7, "save it as UTF-8"),
    "control": (CLEAN.replace("soon", "\x1b").encode(), 8, "control character"),
    "twice": ((CLEAN + "kind: Workflow\n").encode(), 9, "kind is given twice"),
    "helm": (CLEAN.replace("name: a", "name: {{ .Release.Name }}").encode(), 4, "quote"),
    "unclosed": (CLEAN.replace("}", "").encode(), 8, "from line 7"),
    "no-manifest": (b"# values\nreplicas: 2\n", 2, "needs apiVersion and kind"),
    "huge-number": (CLEAN.replace("soon", "9" * 20).encode(), 8, "in quotes"),
    "empty-tagged": (CLEAN.replace("soon", "!!int").encode(), 8, "cannot be read"),
    "deep": (CLEAN.replace("soon", "[" * 260 + "]" * 260).encode(), 8, "nested too deeply"),
    "non-breaking-indent": (CLEAN.replace("  name", "\u00a0\u00a0name").encode(), 4, "non-breaking space"),
    "non-breaking-everywhere": (CLEAN.replace(" ", "\u00a0").encode(), 1, "non-breaking space"),
    "non-breaking-after-colon": (CLEAN.replace("name: a", "name:\u00a0a").encode(), 4, "non-breaking space"),
    "non-breaking-after-dash": (CLEAN.replace("- delay", "-\u00a0delay").encode(), 8, "non-breaking space"),
    "non-breaking-in-a-name": (CLEAN.replace("name: a", "name: a\u00a0").replace("soon", "1s").encode(), 4, "U+00A0"),
    "zero-width": (CLEAN.replace("spec", "\u200bspec").encode(), 5, "invisible"),
    "curly-closing-quote": (CLEAN.replace('😀"', "😀”").encode(), 7, "curly quote"),
    "fence": (f"```yaml\n{CLEAN}```\n".encode(), 1, "Markdown fence"),
    "fence-after-prose": (f"Here it is:\n\n```yaml\n{CLEAN}```\n".encode(), 3, "Markdown fence"),
    "closing-fence": (f"{CLEAN}```\n".encode(), 9, "Markdown fence"),
    "comment-in-json": (JSON.replace("\n", "\n// why\n", 1).encode(), 2, "comment"),
    "tag": (CLEAN.replace("soon", "!state.done").encode(), 8, "begins with !"),
    "aliases": (
        ("a0: &a0 [1]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))).encode(),
        1,
        "aliases",
    ),
}


@pytest.mark.parametrize(("text", "encoding"), SAVED.values(), ids=SAVED)
def test_a_file_reads_as_a_clean_one_and_the_line_is_right(tmp_path, text, encoding):
    path = tmp_path / "a.yaml"
    path.write_bytes(text.encode(encoding))
    [line] = [number for number, line in enumerate(text.split("\n"), 1) if "soon" in line]
    count, [problem] = lint_files([str(path)], "default")
    assert (count, problem.line) == (1, line)
    assert problem.message == "spec.steps[1].delay: it must be a duration, like 500ms, 90s, 1h30m or 7d"
    assert parse_manifests(path.read_bytes(), "a")[-1] == VALUE


@pytest.mark.parametrize(("content", "line", "named"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_file_gets_its_line_and_cause(tmp_path, content, line, named):
    (path := tmp_path / "a.yaml").write_bytes(content)
    _, [problem] = lint_files([str(path)], "default")
    assert problem.line == line and named in problem.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["# input\r\nland: NO\r\nid: 007\r\n", '{"land": "NO",\r\n\t"id": "007"}'])
def test_an_input_file(tmp_path, text, encoding):
    (path := tmp_path / "input").write_bytes(text.encode(encoding))
    assert read_data(path) == {"land": "NO", "id": "007"}


@pytest.mark.parametrize(
    ("text", "named"),
    [("", "is empty"), ("{}\n{}", ":2: a second"), ('{"a": 1,\n}', "not valid JSON"), ("[]", "object")],
)
def test_a_bad_input_file(tmp_path, text, named):
    (path := tmp_path / "input.json").write_text(text)
    with pytest.raises(LatchworkError, match=named):
        read_data(path)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{\n"a": 1 // why\n}', ":2: .*comment"),
        ('/* why */\n{"a": 1}', ":1: .*comment"),
        ('{\n# why\n"a": 1}', ":2: .*comment"),
        ('```json\n{"a": 1}\n```', ":1: .*Markdown fence"),
        ('{\n\u00a0"a": 1}', ":2: .*non-breaking space"),
        ('{"a": 1,\n}', ":1: .*trailing comma"),
        ("{“a”: 1}", ":1: .*curly quote"),
    ],
)
def test_pasted_json_is_refused_with_the_cause(tmp_path, text, named):
    (path := tmp_path / "input.json").write_text(text)
    with pytest.raises(LatchworkError, match=named):
        read_data(path)


@pytest.mark.parametrize("value", ["10\u00a0km", "“Hello”", "— she said", "a\u200db", "https://a.example//b", "a ```"])
def test_odd_characters_in_a_value_stay_text(tmp_path, value):
    (path := tmp_path / "input.yaml").write_text(f"a: {value}\nb:\n  - {value}\nc: |\n  ```\n  \u00a0{value}\n")
    assert read_data(path) == {"a": value, "b": [value], "c": f"```\n\u00a0{value}\n"}


def test_what_kubectl_get_prints(ns, tmp_path):
    ns.template("t", {"set": {"a": 1}})
    ns.group("g", [1], templateName="t")
    ns.run("a", {"waitForWorkflowGroup": {"name": "g"}})
    ns.completed("a")
    for form in ("yaml", "json"):
        (path := tmp_path / f"all.{form}").write_text(
            ns.kubectl("get", "latchwork", "--show-managed-fields", "-o", form)
        )
        assert lint_files([str(path)], "default") == (4, [])


def test_every_example_passes():
    done = latchwork("lint", "-R", ROOT / "examples")
    assert done.returncode == 0 and "no problems" in done.stdout, done


def test_folders_and_stdin_are_checked_together(tmp_path):
    def waiter(name, other):
        return CLEAN.replace("name: a", f"name: {name}").replace("delay: soon", f"waitForWorkflow: {{name: {other}}}")

    (tmp_path / "inner.yaml").mkdir()
    (tmp_path / "inner.yaml/skipped.yaml").write_text(CLEAN)
    (tmp_path / "notes.txt").write_text("{")
    (tmp_path / "b.yml").write_text(waiter("b", "a"))
    command = [*LATCHWORK, "lint", tmp_path, "-", "-o", "json"]
    done = subprocess.run(command, input=waiter("a", "b").encode("utf-16"), capture_output=True)
    assert done.returncode == 1
    assert json.loads(done.stdout) == [
        {"file": "-", "line": 8, "message": "these runs wait for each other: a -> b -> a", "severity": "error"}
    ]


def test_checking_nothing_is_no_success(tmp_path):
    assert "no Latchwork manifest" in only_line(latchwork("lint", tmp_path))
    assert "cannot read" in only_line(latchwork("lint", tmp_path / "missing.yaml"))


def test_text_from_a_file_cannot_steer_the_terminal(tmp_path):
    (path := tmp_path / "a.yaml").write_text(CLEAN.replace("delay", '"\\e[2J\\n"'))
    assert latchwork("lint", path).stdout == f"{path}:8: spec.steps[1].\\x1b[2J\\n: unknown field\n"


def test_the_commands_of_the_page(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    [source], [session] = blocks("docs/lint.md", "yml"), blocks("docs/lint.md", "console")
    (tmp_path / "report.yaml").write_text(source)
    env = isolated_environment(PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def shell(script):
        return subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)

    command, _, printed = session.removeprefix("$ ").partition("\n")
    done = shell(command)
    assert (done.returncode, done.stdout) == (1, printed)
    done = shell("".join(blocks("docs/lint.md", "sh")))
    assert done.returncode == 0, done
    assert (tmp_path / "latchwork.json").read_text() == (ROOT / "schema/latchwork.json").read_text()
