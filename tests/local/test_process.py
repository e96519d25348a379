import threading

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.local.process import Process
from support.commands import descendants, live_processes
from support.waiting import eventually


@pytest.fixture
def shell(tmp_path):
    made = []

    def make(script):
        made.append(Process("the script", ["sh", "-c", script], tmp_path / "log"))
        return made[-1]

    yield make
    for process in made:
        process.kill()


def test_one_that_ignores_the_request_to_stop_is_killed_with_its_children(shell):
    process = shell("trap '' TERM; sleep 300 & echo up; wait")
    process.start()
    eventually(lambda: "up" in process.output(), "the script to start")
    family = {process.pid} | descendants(process.pid)
    process.stop(grace_seconds=0.1)
    eventually(lambda: not family & live_processes().keys(), "the script and its children to end")


def test_it_outlives_the_thread_that_started_it(shell, tmp_path):
    process = shell(f"until [ -e '{tmp_path}/go' ]; do sleep 0.02; done; echo alive")
    starter = threading.Thread(target=process.start)
    starter.start()
    starter.join()
    (tmp_path / "go").touch()
    eventually(lambda: "alive" in process.output(), "the script to answer")


def test_an_unexpected_exit_is_reported_with_the_last_line(shell):
    process = shell("echo first; echo out of disk >&2; exit 3")
    process.start()
    with pytest.raises(LatchworkError, match=r"the script exited with status 3; it last logged: out of disk$"):
        eventually(process.check, "the script to exit")
