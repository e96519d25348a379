"""Another CRD whose plural is `workflows`."""

import pytest

from support.argo import argo_installed, argo_workflow
from support.chart import CHART, helm, output
from support.commands import latchwork


@pytest.fixture(scope="module", autouse=True)
def argo(cluster):
    with argo_installed(cluster):
        yield


def test_the_short_name_is_ours_and_the_bare_plural_is_argos(ns):
    ns.apply(argo_workflow("theirs", "Running"))
    ns.run("ours", {"set": {"done": True}})
    assert ns.completed("ours") == {"done": True}
    for name in ("lw", "workflows.latchwork.dev"):
        assert ns.kubectl("get", name, "-o", "name").split() == ["workflow.latchwork.dev/ours"]
    assert ns.kubectl("get", "workflows", "-o", "name").split() == ["workflow.argoproj.io/theirs"]


def test_the_printed_crds_apply_and_a_new_operator_takes_only_our_runs(ns, operator_down):
    ns.kubectl("apply", "--dry-run=server", "-f", "-", stdin=output(latchwork("crds")))
    with operator_down():
        ns.apply(argo_workflow("same", "Failed"))
        ns.run("same", {"set": {"done": True}})
        ns.run("waiter", {"waitForWorkflow": {"name": "same"}})
    assert ns.completed("waiter") == {"done": True}
    assert ns.kubectl("get", "workflows.argoproj.io/same", "-o", "jsonpath={.status}") == '{"phase":"Failed"}'


def test_the_chart_installs_and_grants_rights_on_our_kind_only(cluster, ns):
    values = {"namespaces": [ns.name], "crds": {"install": False}}
    output(helm("install", "latchwork", CHART, "-n", ns.name, values=values, cluster=cluster))
    try:
        ask = ("auth", "can-i", f"--as=system:serviceaccount:{ns.name}:latchwork", "watch")
        assert ns.try_kubectl(*ask, "workflows.latchwork.dev").stdout.strip() == "yes"
        assert ns.try_kubectl(*ask, "workflows.argoproj.io").stdout.strip() == "no"
    finally:
        output(helm("uninstall", "latchwork", "-n", ns.name, cluster=cluster))
