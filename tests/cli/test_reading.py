import json
import re

import yaml

from support.waiting import eventually
from support.worker import Reply


def test_get_shows_finished_current_and_coming_steps(cli, ns, worker):
    worker.on("flaky", Reply(500), {"a": 1})
    ns.run("w", {"handler": "flaky"}, {"handler": "held"}, {"name": "last", "delay": "1s"}, retry={"backoff": "1ms"})
    ns.until("w", step="held")
    text = cli("get", "w")
    rows = [line.split() for line in text.partition("ATTEMPTS\n")[2].splitlines()]
    expected = [("flaky", "Completed", "2"), ("held", "Running", "1"), ("last", "Pending", "-")]
    assert [(row[0], row[1], row[4]) for row in rows] == expected
    assert re.search("Progress: +1/3", text) and re.fullmatch(r"[\d.]+m?s", rows[0][3]) and "\x1b" not in text
    assert json.loads(cli("get", "w", "-o", "json"))["status"]["step"] == "held"
    assert yaml.safe_load(cli("state", "w", "-o", "yaml")) == {"a": 1}


def test_a_run_that_the_operator_has_not_seen(cli, ns, operator_down):
    with operator_down():
        ns.run("w", {"delay": "1s"}, input={"a": 1})
        assert re.search("Phase: +Pending", cli("get", "w"))
        assert json.loads(cli("state", "w")) == {"a": 1}


def test_text_that_the_locale_cannot_show_is_escaped(cli, ns):
    ns.run("w", {"fail": "Zürich"})
    ns.ended("w")
    assert r"Z\xfcrich" in cli("get", "w", PYTHONIOENCODING="ascii")


def test_logs_says_why_there_are_none(cli, ns):
    ns.run("w", {"delay": "1h"})
    done = cli.attempt("logs", "w")
    assert (done.returncode, done.stdout) == (0, "") and "w has no pods" in done.stderr
    eventually(lambda: ns.kubectl("get", "serviceaccounts", "-o", "name"), "the account that a pod needs")
    ns.kubectl("run", "w-pod", "--image=localhost/any", "--labels=latchwork.dev/job-of=w")
    done = cli.attempt("logs", "w", "-o", "json")
    assert (done.returncode, done.stdout, done.stderr) == (0, "[]\n", "w-pod has not started\n")
