"""Saved logs without a node. tests/e2e reads the logs of real pods."""

import json

import pytest

from latchwork.controller.jobs.logs import container_to_read
from support.commands import latchwork
from support.jobs import RUNNING, exited, patch


def waiting(reason):
    return {"waiting": {"reason": reason}}


@pytest.mark.parametrize(
    ("setup", "proxy", "main", "chosen"),
    [
        (exited(0), RUNNING, exited(1), "main"),
        (exited(1), waiting("PodInitializing"), waiting("PodInitializing"), "setup"),
        (exited(0), RUNNING, waiting("ImagePullBackOff"), None),
    ],
)
def test_the_saved_log_is_the_jobs_own_or_that_of_what_holds_it_up(setup, proxy, main, chosen):
    containers = [{"name": "main", "state": main}, {"name": "proxy", "state": proxy}]
    status = {"initContainerStatuses": [{"name": "setup", "state": setup}], "containerStatuses": containers}
    assert container_to_read({"status": status}, "main") == chosen


def test_the_logs_command_falls_back_to_the_history(ns, operator_down):
    ns.run("w", {"name": "load", "set": {"a": 1}})
    [entry] = ns.until("w", phase="Completed")["history"]

    def logs(*flags):
        return latchwork("logs", "w", "-n", ns.name, *flags, KUBECONFIG=ns.cluster.kubeconfig).stdout

    with operator_down():
        history = [entry | {"log": "one\r\n\x1b[2Jtwo"}]
        patch(ns, "workflow", "w", {"status": {"history": history}}, "--subresource=status")
        assert logs() == "[load] one\n[load] \\x1b[2Jtwo\n"
        assert [each["log"] for each in json.loads(logs("--tail", "1", "-o", "json"))] == ["\x1b[2Jtwo\n"]
