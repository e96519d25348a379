"""The walk-through in CONTRIBUTING.md works when it is followed, on a copy of the package."""

import shutil
import subprocess
import sys

from support.commands import isolated_environment
from support.snippets import ROOT, blocks


def insert(file, text, before):
    source = file.read_text()
    assert source.count(before) == 1, before
    file.write_text(source.replace(before, text + before))


def test_adding_a_kind_of_step(tmp_path):
    field, rules, entry, method, test = blocks("CONTRIBUTING.md", "python")
    package = shutil.copytree(ROOT / "operator/latchwork", tmp_path / "latchwork")
    insert(package / "api/steps/step.py", field, before="    delay: ")
    (package / "engine/steps/pause.py").write_text(rules)
    insert(package / "engine/steps/__init__.py", "    pause,\n", before="    repeat,\n")
    insert(package / "engine/steps/__init__.py", entry, before='    "delay": ')
    insert(package / "builder/steps.py", method, before="    def delay(")
    check = """
test_pause_parks_for_the_time_in_the_state()

from latchwork.api.generate import crds, reference

assert "Parks for the number of seconds" in reference.page()
assert "pause:" in crds.files()["workflows.yaml"]
"""
    environment = isolated_environment(PYTHONPATH=tmp_path)
    done = subprocess.run([sys.executable, "-c", test + check], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
