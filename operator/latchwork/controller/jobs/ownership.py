"""The labels and the owner reference that tie Jobs and claims to their run."""

from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW
from latchwork.api.names import API_VERSION, JOB_OF_LABEL, ROOT_LABEL, WORKFLOWS
from latchwork.engine.effects import Perform
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot


def run_labels(effect: Perform) -> dict[str, str]:
    return {JOB_OF_LABEL: effect.request["workflow"]["name"], ROOT_LABEL: effect.root}


def owner_reference(effect: Perform) -> Json:
    run = effect.request["workflow"]
    return {
        "apiVersion": API_VERSION,
        "kind": WORKFLOW.name,
        "name": run["name"],
        "uid": run["uid"],
        "controller": True,
    }


def run_of(owned: Snapshot) -> Key:
    return owned.key.sibling(WORKFLOWS, owned.labels.get(JOB_OF_LABEL, ""))
