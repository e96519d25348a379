"""Reads a call's progress and saved value, from a message on its channel or from the body of an HTTP reply."""

import json
from contextlib import suppress

import orjson

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.engine.effects import Failed
from latchwork.model.reports import MAX_SAVED_BYTES, Activity, Report, Saved, saved_too_large

_NOT_JSON = Failed(Reason.STEP_FAILED, "the saved value is not valid JSON")


def read_report(message: Json) -> Report | Failed:
    """Reads a message of the type `report`."""
    if "body" not in message:
        return Report(_activity(message))
    version = message.get("savedVersion")
    if type(version) is not int or not 0 < version < 2**53:
        return Failed(Reason.STEP_FAILED, "the worker saved a value without a valid savedVersion")
    return _with_saved(message, version, message["body"])


def report_in_reply(body: bytes, before: Saved | None) -> Report | Failed | None:
    """Reads the body of an HTTP reply that has no output. Returns None if it has neither progress nor a saved value."""
    if b'"progress"' not in body and b'"saved"' not in body:
        return None
    try:
        reply = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if not isinstance(reply, dict):
        return None
    if "saved" not in reply:
        return Report(_activity(reply)) if "progress" in reply else None
    encoded = json.dumps(reply["saved"], ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")
    return _with_saved(reply, before.version + 1 if before else 1, encoded)


def _with_saved(message: Json, version: int, encoded: bytes) -> Report | Failed:
    if len(encoded) > MAX_SAVED_BYTES:
        return Failed(Reason.STEP_FAILED, saved_too_large(len(encoded)))
    try:
        # The text goes into later requests as it is, so it must be one whole value.
        orjson.loads(encoded)
    except orjson.JSONDecodeError:
        return _NOT_JSON
    return Report(_activity(message), Saved(version, encoded.decode()))


def _activity(message: Json) -> Activity | None:
    """Progress that cannot be read is not shown, and changes nothing else."""
    if isinstance(progress := message.get("progress"), dict):
        with suppress(ValueError):
            return Activity.checked(progress.get("text", ""), progress.get("done"), progress.get("total"))
    return None
