"""`--input` and `--set`."""

import json

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.cli.data import given_data

DATA = {"city": "Zürich", "country": "NO", "zip": "007", "at": "12:30", "day": "2026-01-02", "n": 3, "text": "a\nb\n"}
YAML = "city: Zürich\ncountry: NO\nzip: 007\nat: 12:30\nday: 2026-01-02\nn: 3\ntext: |\n  a\n  b\n"
JSON = json.dumps(DATA, indent="\t", ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", JSON), ("a b.txt", JSON + "\n\n"), ("a.yaml", YAML), ("a.yml", f"# note\n---\n{YAML}---\n# end\n")],
    ids=["json", "json in a text file", "yaml", "yaml with empty documents"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, newline, encoding):
    (tmp_path / name).write_text(text, encoding, newline=newline)
    assert given_data({}, str(tmp_path / name), None) == DATA


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.json", b"", "a.json"),
        ("a.yaml", b"# nothing\n", "is empty"),
        ("a.json", b'{\n"a": 1,\n}', r"a.json:\d: not valid JSON"),
        ("a.json", b"[1]", "must hold an object"),
        ("a.json", b'{"a": NaN}', "cannot store"),
        ("a.yaml", b"a: 1\na: 2", "a.yaml:2: .*twice"),
        ("a.yaml", b"a: 1\n---\nb: 2", "second document"),
        ("a.yaml", "city: Zürich".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_exactly_is_refused(tmp_path, name, content, complaint):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LatchworkError, match=complaint):
        given_data({}, str(tmp_path / name), None)


def test_an_unset_shell_variable_is_not_taken_for_no_input():
    with pytest.raises(LatchworkError, match="--input"):
        given_data({}, "", None)


def test_a_setting_is_json_or_else_text():
    settings = ["n=3", "on=true", "zip=007", "url=a?b=c", "blank=", 'v="1.10"', "list=[1]", "deep.b=NaN"]
    expected = {"n": 3, "on": True, "zip": "007", "url": "a?b=c", "blank": "", "v": "1.10", "list": [1]}
    assert given_data({"deep": {"a": 1}}, None, settings) == expected | {"deep": {"a": 1, "b": "NaN"}}


@pytest.mark.parametrize(
    "setting", ["a", "=1", "a..b=1", "n.b=1", "v=1.10", "v=1234e56", f"v={2**64}", "v={a: 1}", 'v={"a": NaN}']
)
def test_a_setting_that_would_be_misread_is_refused(setting):
    with pytest.raises(LatchworkError, match="--set"):
        given_data({"n": 1}, None, [setting])


def test_the_manifest_then_the_file_then_the_settings_reach_the_run(cli):
    spec = "spec:\n  input: {kept: 1, city: Bern}\n  steps: [{delay: 1ms}]\n"
    text = f"---\napiVersion: latchwork.dev/v1alpha1\nkind: Workflow\nmetadata: {{generateName: w-}}\n{spec}---\n"
    (cli.folder / "w.yaml").write_text(text, "utf-8-sig", newline="\r\n")
    (cli.folder / "in.json").write_text(JSON, "utf-16", newline="\r\n")
    assert json.loads(cli("run", "w.yaml", "--input", "in.json", "--set", "n=4")) == DATA | {"kept": 1, "n": 4}
