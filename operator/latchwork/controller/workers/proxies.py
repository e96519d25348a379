"""Distinguishes the error replies of a service mesh's proxy from those of the worker behind the proxy.

A proxy's status misleads: Envoy answers 503 when a worker crashes in mid-call, and Linkerd 504 when no pod is ready.
"""

import re
from collections.abc import Mapping

from latchwork.api.failures import one_line
from latchwork.controller.workers.replies import CallAgain, connection_lost
from latchwork.engine.effects import Failed, Note

_ENVOY_RESET = b"upstream connect error or disconnect/reset before headers"
_ENVOY_NO_POD = b"no healthy upstream"
_ENVOY_UNDELIVERED = re.compile(r"reset reason: [a-z ]*(connection (failure|timeout)|overflow|refused stream)")
_LINKERD_UNDELIVERED = re.compile(r"fail-?fast|trying to connect|connect timed out|connection refused", re.IGNORECASE)
_LINKERD_TIMEOUT = re.compile(r"timeout|timed out|deadline", re.IGNORECASE)


def proxy_failure(worker: str, status: int, headers: Mapping[str, str], body: bytes) -> CallAgain | Failed | None:
    """Interprets a proxy's reply, or returns None for any other.

    Only a call that may have reached the worker uses an attempt.
    """
    if status not in (502, 503, 504):
        return None
    if detail := headers.get("l5d-proxy-error"):
        proxy = "Linkerd"
        found_no_pod = status == 503 or (status == 504 and not _LINKERD_TIMEOUT.search(detail))
        undelivered = found_no_pod or bool(_LINKERD_UNDELIVERED.search(detail))
    elif body.startswith((_ENVOY_RESET, _ENVOY_NO_POD)):
        proxy, detail = "Envoy", body.decode(errors="replace")
        undelivered = body.startswith(_ENVOY_NO_POD) or bool(_ENVOY_UNDELIVERED.search(detail))
    else:
        return None
    if undelivered:
        return CallAgain(Note(one_line(f"cannot reach the worker {worker} ({proxy}: {detail})")))
    return connection_lost(worker, f"{proxy}: {detail}")
