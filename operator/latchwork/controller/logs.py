"""The operator's log, as text or as one JSON object a line."""

import logging
import traceback
from typing import Any

from pythonjsonlogger.orjson import OrjsonFormatter


class _WithoutData(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Where and of what type, but not the exception's text, which may quote a run's state."""
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(ei[2]))}{type(ei[1]).__name__}"


class _Json(_WithoutData, OrjsonFormatter):
    pass


def configure(log_format: str) -> None:
    handler = logging.StreamHandler()
    if log_format == "json":
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        handler.setFormatter(_Json("%(levelname)s %(name)s %(message)s", rename_fields=names, timestamp="time"))
    else:
        handler.setFormatter(_WithoutData("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)
