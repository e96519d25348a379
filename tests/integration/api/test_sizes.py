"""The generated files against the API server's own bounds."""

import json
from pathlib import Path

import pytest

from latchwork.api.generate.crds import manifests
from support.namespace import manifest

CRDS = Path(__file__).parents[3] / "crds"


def test_the_crds_and_policies_fit_a_plain_kubectl_apply(cluster):
    """A client-side apply copies each object into an annotation, which holds 256 KiB."""
    done = cluster.kubectl("apply", "--filename", str(CRDS), "--dry-run=server", "--output=json")
    assert done.returncode == 0, done.stderr
    applied = json.loads(done.stdout)["items"]
    assert len(applied) == len(manifests())
    assert all(
        "kubectl.kubernetes.io/last-applied-configuration" in each["metadata"]["annotations"] for each in applied
    )


@pytest.mark.parametrize(("quorum", "is_valid"), [(0, False), ("0%", False), ("101%", False), ("80%", True), (2, True)])
def test_a_quorum_is_a_positive_count_or_share(ns, quorum, is_valid):
    counted = {"mode": "Quorum", "quorum": quorum}
    wait = {"waitForWorkflows": {"names": ["a", "b"], **counted}}
    each = {"forEach": {"itemsFrom": "items", "handler": "a", **counted}}
    in_a_block = {"steps": [{"block": "b"}], "blocks": [{"name": "b", "steps": [wait]}]}
    for spec in ({"steps": [wait]}, {"steps": [each]}, in_a_block):
        done = ns.try_kubectl("create", "--dry-run=server", "-f", "-", stdin=json.dumps(manifest("w", spec)))
        assert (done.returncode == 0) == is_valid, done.stderr
        assert is_valid or "quorum" in done.stderr


def test_a_broken_rule_is_located_in_whichever_list_of_steps(ns):
    good, bad = {"set": {}}, {"parallel": [{"handler": "a"}, {}]}
    blocks = [{"name": "a", "steps": [good]}, {"name": "b", "steps": [good, good, bad]}]
    for spec, place in (
        ({"steps": [good, bad]}, "steps[1]"),
        ({"steps": [good], "finally": [bad]}, "finally[0]"),
        ({"steps": [good], "blocks": blocks}, "blocks[1].steps[2]"),
    ):
        assert f"spec.{place}.parallel[1]: give exactly one of" in ns.refusal(manifest("w", spec))


def test_the_policies_stay_quick_to_compile():
    """With expressions several times as long, a small API server did not store the policies within its timeout."""
    policies = [each for each in manifests() if each["kind"] == "ValidatingAdmissionPolicy"]
    assert max(len(json.dumps(policy)) for policy in policies) < 50_000
