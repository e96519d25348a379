"""The Sandbox refuses what the cluster refuses, and nothing else."""

import pytest

from latchwork import LatchworkError
from latchwork.api.names import WORKFLOWS
from latchwork.model.keys import Key
from latchwork.testing import Sandbox
from support.namespace import Cron, Group, Template, manifest
from support.signals import Signal

STEPS = {"steps": [{"delay": "1h"}]}
RUN, GROUP = manifest("w", STEPS), manifest("g", STEPS | {"items": [1]}, Group)
CRON = manifest("c", {"schedule": "@yearly", "workflow": {"spec": STEPS}}, Cron)
SIGNAL = manifest("s", {"workflowName": "w", "name": "go"}, Signal)


def edited(document, **spec):
    return document | {"spec": document["spec"] | spec}


# What is applied in turn, and a word of the refusal of the last, if it is refused.
CASES = {
    "cancel undone": ([edited(RUN, cancel=True), edited(RUN, cancel=False)], "undone"),
    "cancel left out": ([edited(GROUP, cancel=True), GROUP], "undone"),
    "switches": ([RUN, edited(RUN, suspend=True, ttlSecondsAfterFinished=5, cancel=True)], None),
    "input edited": ([edited(RUN, input={"a": [1, None]}), edited(RUN, input={"a": [2, None]})], "immutable"),
    "the same again": ([edited(RUN, input={"a": [1.5, None, 2**62, "\0"]})] * 2, None),
    "signal edited": ([SIGNAL, edited(SIGNAL, name="stop")], "immutable"),
    "visit alone": ([edited(SIGNAL, visit="1.0")], "workflowId"),
    "template edited": ([manifest("t", STEPS, Template), manifest("t", {"steps": [{"set": {}}]}, Template)], None),
    "long name": ([manifest("w" * 64, STEPS)], "63"),
    "bad label": ([manifest("w", STEPS, labels={"team": "a b"})], "label"),
    "long run names": ([edited(CRON, nameFormat="%F" * 7)], "nameFormat"),
    "short run names": ([edited(CRON, nameFormat="%F")], None),
}


@pytest.mark.parametrize(("documents", "cause"), CASES.values(), ids=CASES)
def test_the_sandbox_and_the_cluster_agree(ns, documents, cause):
    *earlier, last = documents
    with Sandbox() as sandbox:
        for document in earlier:
            sandbox.apply(document)
            ns.apply(document)
        if cause:
            assert cause in ns.refusal(last)
            with pytest.raises(LatchworkError, match=cause):
                sandbox.apply(last)
        else:
            ns.apply(last)
            sandbox.apply(last)


def test_a_run_that_owes_cleanup_is_deleted_only_by_force():
    with Sandbox() as sandbox:
        sandbox.apply(edited(RUN, **{"finally": [{"set": {}}]}))
        sandbox._store.patch(Key(WORKFLOWS, "default", "w"), None, {"status": {"owesCleanup": True}})
        with pytest.raises(LatchworkError, match="cancel it first"):
            sandbox.delete("w")
        sandbox.delete("w", force=True)
        assert sandbox.names() == []
