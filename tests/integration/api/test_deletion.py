"""Admission refuses to delete a run that owes clean-up. No operator runs, so each test writes the status itself."""

import json

import pytest

from support.namespace import Template
from support.waiting import eventually


@pytest.fixture(scope="module", autouse=True)
def no_operator(cluster):
    cluster.kill("operator")
    yield
    cluster.restart("operator")


def owing(ns, name="w", status=None, **metadata):
    ns.create(name, {"steps": [{"delay": "1h"}], "finally": [{"set": {}}]}, **metadata)
    set_status(ns, name, {"owesCleanup": True} | (status or {}))


def set_status(ns, name, status):
    ns.kubectl("patch", "lw", name, "--subresource=status", "--type=merge", "-p", json.dumps({"status": status}))


@pytest.mark.parametrize("words", [("w",), ("--all",), ("w", "--now"), ("w", "--cascade=foreground")])
def test_it_is_refused_with_advice_unless_forced(ns, words):
    owing(ns)
    refused = ns.try_kubectl("delete", "lw", *words)
    assert refused.returncode != 0 and "cancel it first" in refused.stderr
    assert "deletionTimestamp" not in ns.get("w")["metadata"]
    ns.kubectl("delete", "lw", "w", "--force")
    assert ns.names() == []


def test_deleting_the_whole_collection_is_refused_too(ns):
    owing(ns)
    refused = ns.try_kubectl("delete", "--raw", f"/apis/latchwork.dev/v1alpha1/namespaces/{ns.name}/workflows")
    assert "cancel it first" in refused.stderr and ns.names() == ["w"]


@pytest.mark.parametrize("status", [{"owesCleanup": False}, {"owesCleanup": None}, {"reason": "Unreadable"}])
def test_a_run_that_owes_nothing_or_is_unreadable_is_deleted(ns, status):
    owing(ns, status=status)
    ns.kubectl("delete", "lw", "w")


def test_a_run_goes_with_its_owner(ns):
    owner = ns.template("owner", {"set": {}})
    reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": "owner"}
    owing(ns, ownerReferences=[reference | {"uid": owner["metadata"]["uid"]}])
    ns.delete("owner", Template)
    ns.gone("w")


def test_a_forced_deletion_in_the_foreground_finishes(ns):
    owing(ns)
    ns.kubectl("delete", "lw", "w", "--force", "--cascade=foreground", "--wait=false")
    ns.gone("w")


def test_a_run_goes_with_its_namespace(ns):
    owing(ns)
    ns.kubectl("delete", "namespace", ns.name, "--wait=false")
    eventually(lambda: ns.try_kubectl("delete", "lw", "w", "--ignore-not-found").returncode == 0, "it to be admitted")
