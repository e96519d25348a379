"""What `latchwork logs` prints. A log is streamed, so that its size costs no memory."""

import codecs
import io
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from urllib.parse import urlencode

import aiohttp
from yarl import URL

from latchwork.api.base import Json
from latchwork.api.names import JOB_OF_LABEL, PODS, WORKFLOWS
from latchwork.api.steps.jobs import CONTAINERS_ANNOTATION, MAX_LOG_TAIL_BYTES
from latchwork.cli.options import print_data, safe
from latchwork.client.connection import Connection
from latchwork.kube.client import object_path, refusal
from latchwork.model.keys import Key

_TIMEOUT = aiohttp.ClientTimeout(connect=10, sock_read=60)


async def print_logs(connection: Connection, name: str, tail: int | None, output: str | None) -> None:
    run = await connection.require(WORKFLOWS, name)
    pods = await connection.list(PODS, labels=f"{JOB_OF_LABEL}={name}")
    # An earlier run of this name may have left pods behind.
    pods = [pod for pod in pods if _age_order(pod)[0] >= run["metadata"]["creationTimestamp"]]
    saved = [entry for entry in run.get("status", {}).get("history", ()) if entry.get("log")]
    if not pods and not saved:
        _note(f"{name} has no pods: only job steps make them, and they are kept for an hour")
    logs: list[Json] = []
    endings: list[str] = []
    for pod, container, label in _started_containers(sorted(pods, key=_age_order)):
        pieces = _keeping_the_end(_read(connection, pod, container, tail), endings)
        if output:
            logs.append({"pod": pod, "container": container, "log": "".join([piece async for piece in pieces])})
        else:
            await _print_lines(f"[{label}] ", pieces)
    for step, lines in _not_yet_shown(saved, endings, tail):
        _note(f"the pod of the step {step} is gone: this is the end of its log, from the run's history")
        if output:
            logs.append({"pod": None, "container": None, "step": step, "log": "".join(f"{line}\n" for line in lines)})
        else:
            print(*(safe(f"[{step}] {line}") for line in lines), sep="\n")
    if output:
        print_data(logs, output)


async def _keeping_the_end(pieces: AsyncIterator[str], endings: list[str]) -> AsyncIterator[str]:
    """Passes a log through, and appends its end to `endings`."""
    endings.append("")
    async for piece in pieces:
        endings[-1] = (endings[-1] + piece)[-4 * MAX_LOG_TAIL_BYTES :]
        yield piece


def _not_yet_shown(history: Sequence[Json], endings: list[str], tail: int | None) -> Iterator[tuple[str, list[str]]]:
    """The saved logs that no pod has supplied. A history entry does not name its pod, so the texts are compared."""
    for entry in history:
        lines = io.StringIO(entry["log"], newline=None).read().split("\n")
        lines = lines if tail is None else lines[max(len(lines) - tail, 0) :]
        text = "\n".join(lines)
        if shown := next((ending for ending in endings if text in ending), None):
            endings.remove(shown)
        elif lines:
            yield entry["step"], lines


def _age_order(pod: Json) -> tuple[str, str]:
    return pod["metadata"]["creationTimestamp"], pod["metadata"]["name"]


def _started_containers(pods: Sequence[Json]) -> Iterator[tuple[str, str, str]]:
    for pod in pods:
        name, containers = pod["metadata"]["name"], _relevant_statuses(pod)
        if not containers:
            _note(f"{name} has not started")
        for each in containers:
            label = f"{name}/{each['name']}" if len(containers) > 1 else name
            if waiting := each["state"].get("waiting"):
                _note(f"{label} has not started: {waiting.get('reason')}")
            else:
                yield name, each["name"], label


def _relevant_statuses(pod: Json) -> list[Json]:
    """Leaves out injected containers, such as a mesh's proxy, unless one may be keeping the job from starting."""
    status = pod.get("status", {})
    containers = [*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())]
    names = pod["metadata"].get("annotations", {}).get(CONTAINERS_ANNOTATION, "").split(",")
    declared = [each for each in containers if each["name"] in names]
    return declared if declared and not any("waiting" in each["state"] for each in declared) else containers


async def _read(connection: Connection, pod: str, container: str, tail: int | None) -> AsyncIterator[str]:
    client = connection.client
    query = urlencode({"container": container} | ({} if tail is None else {"tailLines": tail}))
    url = URL(f"{client.credentials.server}{object_path(Key(PODS, connection.namespace, pod))}/log?{query}")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")("backslashreplace"), translate=True)
    with connection.explaining(PODS):
        try:
            async with await client.open("GET", url, {}, timeout=_TIMEOUT) as response:
                # A pod that has gone since it was listed must not hide the logs of the others.
                if response.status in (400, 404):
                    _note(f"{pod} has no log: {refusal(response, await response.read())}")
                    return
                if response.status >= 300:
                    raise refusal(response, await response.read())
                async for piece in response.content.iter_any():
                    yield decoder.decode(piece)
        except (aiohttp.ClientError, OSError) as error:
            raise client.no_answer(error) from None
    yield decoder.decode(b"", final=True)


async def _print_lines(prefix: str, pieces: AsyncIterator[str]) -> None:
    lead = prefix
    async for piece in pieces:
        *lines, unfinished = piece.split("\n")
        for line in lines:
            sys.stdout.write(f"{lead}{safe(line)}\n")
            lead = prefix
        if unfinished:
            sys.stdout.write(lead + safe(unfinished))
            lead = ""
    if not lead:
        print()


def _note(text: str) -> None:
    print(safe(text), file=sys.stderr)
