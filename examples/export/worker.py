"""The handlers of the nightly export. Exports and reports are files in $EXPORT_DIR."""

import csv
import json
import os
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from latchwork import PermanentError, Worker

ORDERS = Path(__file__).parent / "orders.csv"

worker = Worker()


def write(name: str, text: str) -> str:
    """Replaces the whole file, so an action that is run twice does no harm."""
    file = Path(os.environ.get("EXPORT_DIR", "exports"), name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return str(file)


@worker.handler
def export_orders(state: dict[str, Any]) -> dict[str, Any]:
    """The day comes from the run's tick and not from the clock, so a retry or a backfill exports the right one."""
    day = str(datetime.fromisoformat(state["_scheduled_at"]).date() - timedelta(days=1))
    with ORDERS.open(encoding="utf-8", newline="") as file:
        orders = [row for row in csv.DictReader(file) if row["day"] == day]
    if not orders:
        raise PermanentError(f"there are no orders for {day}")
    return {"file": write(f"{day}.json", json.dumps(orders)), "orders": len(orders)}


@worker.handler
def report_failure(state: dict[str, Any]) -> dict[str, Any]:
    """This is the place to page someone, or to post to a chat."""
    failed = state["_trigger"]
    text = f"{failed['name']} failed: {failed['message']}\nTo run it again: latchwork retry {failed['name']}\n"
    return {"report": write(f"failures/{failed['name']}.txt", text)}
