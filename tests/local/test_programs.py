"""Fetching, with the real installer and a channel on disk that holds one small package."""

import io
import json
import subprocess
import sys
import tarfile

import pytest

from support.commands import isolated_environment, only_line

FETCH = """
import sys
from latchwork.api.errors import LatchworkError
from latchwork.local import download, programs
download.CHANNEL, programs.PACKAGES = sys.argv[1], (sys.argv[2],)
try:
    print(programs.ensure_programs())
except LatchworkError as error:
    sys.exit(str(error))
"""
RECORD = {"name": "tool", "version": "1", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}


@pytest.fixture
def channel(tmp_path):
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    files = {"info/index.json": json.dumps(RECORD), "info/files": "bin/tool\n", "bin/tool": "the tool"}
    with tarfile.open(folder / "tool-1-0.tar.bz2", "w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    (folder / "repodata.json").write_text(json.dumps({"packages": {"tool-1-0.tar.bz2": RECORD}}))
    return folder.parent


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache" / "latchwork"


@pytest.fixture
def start_fetch(channel, cache):
    def start(package="tool"):
        command = [sys.executable, "-c", FETCH, channel.as_uri(), package]
        env = isolated_environment(XDG_CACHE_HOME=cache.parent)
        return subprocess.Popen(command, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    return start


def outcome(fetch):
    stdout, stderr = fetch.communicate()
    return subprocess.CompletedProcess(fetch.args, fetch.returncode, stdout, stderr)


def test_concurrent_fetches_download_once(start_fetch, cache):
    fetches = [outcome(fetch) for fetch in [start_fetch() for _ in range(3)]]
    (tool,) = cache.glob("*/bin/tool")
    assert [done.stdout.strip() for done in fetches] == [str(tool.parent)] * 3
    assert sum("Fetching" in done.stderr for done in fetches) == 1
    assert tool.read_text() == "the tool"
    assert cache.stat().st_mode & 0o077 == 0


def test_what_a_killed_fetch_left_is_not_used(start_fetch, cache):
    (cache / "partial/prefix/bin").mkdir(parents=True)
    (cache / "partial/prefix/bin/half").write_text("cut short")
    assert outcome(start_fetch()).returncode == 0
    assert [path.name for path in cache.glob("**/bin/*")] == ["tool"]


def test_a_failed_download_says_so_and_can_be_tried_again(start_fetch, channel, cache):
    package = channel / "noarch/tool-1-0.tar.bz2"
    whole = package.read_bytes()
    package.write_bytes(whole[:50])
    assert outcome(start_fetch()).stderr.splitlines()[-1].startswith("cannot fetch from conda-forge")
    assert [path.name for path in cache.iterdir()] == ["fetch.lock"]
    package.write_bytes(whole)
    assert outcome(start_fetch()).returncode == 0


def test_a_platform_without_the_packages_is_pointed_to_kind(start_fetch):
    line = outcome(start_fetch("absent")).stderr.splitlines()[-1]
    assert f"no Kubernetes control plane for {sys.platform}" in line
    assert "kind create cluster" in line


def test_a_missing_extra_is_named():
    without_rattler = "import sys; sys.modules['rattler'] = None; from latchwork.cli.main import main; main()"
    command = [sys.executable, "-c", without_rattler, "demo"]
    done = subprocess.run(command, env=isolated_environment(), capture_output=True, text=True)
    assert "pip install '.[local]'" in only_line(done)
