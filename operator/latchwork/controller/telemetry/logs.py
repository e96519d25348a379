"""The operator's log, as text or as one JSON object a line."""

import logging
import traceback
from typing import Any

from pythonjsonlogger.orjson import OrjsonFormatter

from latchwork.controller.cache.streams import Unwatchable
from latchwork.kube.api import ApiError


class _WithoutData(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Formats the traceback and the exception's type. The text is left out, as it may quote a run's state."""
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(ei[2]))}{type(ei[1]).__name__}"


class _Json(_WithoutData, OrjsonFormatter):
    pass


def _filter_kopf(record: logging.LogRecord) -> bool:
    """Drops kopf's records except for unexpected exceptions, whose message is replaced as it quotes their text."""
    if record.name.partition(".")[0] != "kopf":
        return True
    # The streams report failed requests themselves: once, and not at each retry.
    if not record.exc_info or isinstance(record.exc_info[1], ApiError | Unwatchable):
        return False
    record.msg, record.args = "kopf caught an exception", ()
    return True


def configure(log_format: str) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_filter_kopf)
    # Below this level kopf makes a record for each event.
    logging.getLogger("kopf").setLevel(logging.WARNING)
    if log_format == "json":
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        handler.setFormatter(_Json("%(levelname)s %(name)s %(message)s", rename_fields=names, timestamp="time"))
    else:
        handler.setFormatter(_WithoutData("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)
