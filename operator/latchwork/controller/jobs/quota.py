"""Reads a ResourceQuota's refusal, and picks the finished Jobs whose deletion would make room."""

import re
from collections import Counter
from collections.abc import Iterable

from latchwork.controller.jobs.manifests import config_map_count
from latchwork.model.snapshot import Snapshot

# Matches a full quota, a quota whose usage has not been counted yet, and a write conflict on a quota's status.
_REFUSAL = re.compile("exceeded quota|status unknown for quota|cannot be fulfilled on resourcequotas")
# The API server lists only the resources that are exceeded.
_FIGURES = re.compile(r"exceeded quota: \S+ requested: (\S+), used: (\S+), limited: (\S+)")
_COUNT = re.compile(r"(\d+)(k?)")
_JOBS, _PODS, _CONFIG_MAPS = "count/jobs.batch", "count/pods", ("configmaps", "count/configmaps")


def is_quota_refusal(message: str) -> bool:
    return bool(_REFUSAL.search(message))


def shortfall(refusal: str) -> Counter[str]:
    """How much of each resource is missing. Empty if deleting finished Jobs cannot supply every one of them.

    A finished pod counts towards `count/pods`, but not towards `pods`, CPU or memory.
    """
    missing: Counter[str] = Counter()
    figures = _FIGURES.search(refusal)
    for sign, amounts in zip((1, 1, -1), figures.groups() if figures else (), strict=False):
        for amount in amounts.split(","):
            resource, _, quantity = amount.partition("=")
            count = _COUNT.fullmatch(quantity)
            if not count or resource not in (_JOBS, _PODS, *_CONFIG_MAPS):
                return Counter()
            missing[resource] += sign * int(count[1]) * (1000 if count[2] else 1)
    return +missing


def jobs_to_delete(missing: Counter[str], finished: Iterable[tuple[Snapshot, bool]]) -> list[Snapshot]:
    """The first Jobs that together cover `missing`, or none. `finished` pairs each Job with whether it has a pod."""
    chosen = []
    for job, has_pod in finished:
        held = Counter({_JOBS: 1, _PODS: int(has_pod)} | dict.fromkeys(_CONFIG_MAPS, config_map_count(job.body())))
        if held & missing:
            chosen.append(job)
            missing = missing - held
        if not missing:
            return chosen
    return []
