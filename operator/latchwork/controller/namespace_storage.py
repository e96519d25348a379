"""Bounds the bytes that one namespace's runs, groups and chunks take in etcd, which the whole cluster shares."""

from contextlib import suppress

from kubernetes.utils import parse_quantity

from latchwork.api.errors import LatchworkError

DEFAULT_LIMIT = 2**30


def parse_limit(quantity: str) -> int:
    """Converts the value of --namespace-storage to bytes."""
    with suppress(ValueError, ArithmeticError):
        if 1 <= (limit := parse_quantity(quantity)) < 2**63:  # type: ignore[no-untyped-call]
            return int(limit)
    raise LatchworkError(f"--namespace-storage takes a positive quantity like 500Mi or 2Gi, not {quantity!r}")
