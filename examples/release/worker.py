"""Releases a price list. A region is a file in $RELEASE_DIR, so you can watch each one change and change back.

Handlers run at least once, so each of these is safe to repeat.
"""

import os
import uuid
from pathlib import Path

from pydantic import BaseModel, Field

import latchwork

worker = latchwork.Worker()

FOLDER = Path(os.environ.get("RELEASE_DIR", "regions"))


class Release(BaseModel):
    version: str
    prices: dict[str, int]


class Target(BaseModel):
    region: str = Field(pattern=r"^[a-z0-9-]+$")

    def live(self) -> Path:
        return FOLDER / f"{self.region}.json"

    def backup(self, context: latchwork.Context) -> Path:
        """What was live before this run; empty if nothing was."""
        return FOLDER / "backups" / f"{self.region}-{run_id(context)}"


class Check(Target):
    currency: str


class Outcome(BaseModel):
    phase: str
    message: str = ""


class Ending(BaseModel):
    outcome: Outcome = Field(alias="_outcome")


@worker.handler
def deploy(state: Release, args: Target, context: latchwork.Context) -> None:
    live, backup = args.live(), args.backup(context)
    # A repeated call must not take this release for the one before it.
    if not backup.exists():
        write(backup, live.read_bytes() if live.exists() else b"")
    write(live, f"{state.model_dump_json()}\n".encode())


@worker.handler
def check(args: Check) -> None:
    release = Release.model_validate_json(args.live().read_bytes())
    if args.currency not in release.prices:
        raise latchwork.PermanentError(f"{release.version} has no price in {args.currency}")


@worker.handler
def roll_back(args: Target, context: latchwork.Context) -> None:
    backup = args.backup(context)
    # A deploy that was interrupted may not have begun.
    if not backup.exists():
        return
    if previous := backup.read_bytes():
        write(args.live(), previous)
    else:
        args.live().unlink(missing_ok=True)


@worker.handler
def notify(state: Ending, context: latchwork.Context) -> None:
    notice = f"{context.workflow.name} {state.outcome.phase}. {state.outcome.message}".strip()
    write(FOLDER / "notices" / f"{run_id(context)}.txt", f"{notice}\n".encode())


def run_id(context: latchwork.Context) -> uuid.UUID:
    """Parsed, because it goes into file names."""
    return uuid.UUID(context.workflow.uid)


def write(file: Path, content: bytes) -> None:
    """Readers see the old content or the new, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    staged = file.with_name(f".{uuid.uuid4()}")
    staged.write_bytes(content)
    staged.replace(file)
