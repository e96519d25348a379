"""How `latchwork worker` loads a file, and what it says when it cannot."""

import socket
import subprocess
import sys

import pytest

from worker.serving import COMMAND, serving

START = "import latchwork\nworker = latchwork.Worker()\n"
PING = "@worker.handler\ndef ping(): return {'pong': True}\n"


def refusal(folder, *arguments):
    result = subprocess.run([*COMMAND, *arguments], cwd=folder, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line.removeprefix("error: ")


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (None, "app.py does not exist"),
        ("import latchwork\n", "app.py has no Worker: add `worker = latchwork.Worker()`"),
        (START, "app.py has no handlers"),
        (START + "other = latchwork.Worker()\n", "app.py has more than one Worker (worker, other)"),
        (START + PING + PING, "app.py:5: two handlers are named ping"),
        (START + "@worker.handler('a b')\ndef f(): ...\n", "app.py:3: handler name 'a b' is invalid"),
        (START + "@worker.handler\ndef f(a, b): ...\n", "app.py:3: handler f: nothing fills parameter 'b'"),
        (START + "import absent\n", "app.py:3: ModuleNotFoundError: No module named 'absent'"),
        (START + "def f(:\n", "app.py: SyntaxError: invalid syntax (app.py, line 3)"),
    ],
)
def test_a_file_that_cannot_be_served_gets_one_line(tmp_path, source, start):
    if source is not None:
        (tmp_path / "app.py").write_text(source)
    assert refusal(tmp_path, "app.py").startswith(start)


def test_a_port_in_use_gets_one_line(tmp_path):
    (tmp_path / "app.py").write_text(START + PING)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(tmp_path, "app.py", "--port", str(port))
    assert line == f"port {port} on 127.0.0.1 is in use: choose another with --port"


def test_a_sibling_can_be_imported_and_can_add_handlers(tmp_path):
    folder = tmp_path / "my code"
    folder.mkdir()
    (folder / "app.py").write_text(START + "import more\n")
    (folder / "more.py").write_text("from app import worker\n" + PING)
    with serving(folder / "app.py", tmp_path) as served:
        assert served.call("ping").json == {"pong": True}


def test_a_file_with_a_bom_and_the_name_of_a_standard_module_is_served(tmp_path):
    (tmp_path / "code").mkdir()
    file = tmp_path / "code" / "json.py"
    file.write_text(START + "from json import dumps\n" + PING, encoding="utf-8-sig", newline="\r\n")
    with serving(file, tmp_path) as served:
        assert served.call("ping").json == {"pong": True}


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import latchwork", {"pydantic", "asyncio"}),
        ("from latchwork import Worker", {"kopf", "kubernetes", "aiohttp"}),
        ("from latchwork import *", {"kopf", "kubernetes"}),
    ],
)
def test_importing_loads_only_what_is_used(code, absent):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert "latchwork" in loaded.split()
    assert not absent & set(loaded.split())
