"""The book-keeping of a fan-out: many branches in one step, a few at a time, of which k must succeed.

The frame's log is the durable record. Under each branch's index it has the result, or else what the branch goes on
from. The counts are progress, and are rebuilt from the log after a restart. `branches.py` runs branches that are
actions, and `run/items.py` those that are blocks.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.engine.effects import Failed, Outcome, Succeeded
from latchwork.engine.history import details
from latchwork.engine.run.step import Body, Done, StepContext, StepKind, Waiting
from latchwork.engine.waits import grace
from latchwork.engine.waits.grace import GraceState
from latchwork.model.checkpoint.fields import NOTHING, progress, stored
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.definition import rule

# In the entry of a failed item: the frames and values that a retry of the run resumes it from.
RESUME = "resume"


@dataclass(frozen=True, slots=True)
class FanOutState(GraceState):
    """What the frame of a `forEach` or `parallel` remembers beside its log."""

    # After a retry of the run: whether the failures have been dropped from the log.
    has_carried_over: bool = stored("carried", False)
    # When the step was settled, and how, if it then had to wait for branches that were still under way.
    settled_at: float = stored("settled_at", 0)
    is_met: bool = stored("met", False)
    next_index: int = progress("next", 0)
    succeeded: int = progress("succeeded", 0)
    failed: int = progress("failed", 0)
    output_bytes: int = progress("bytes", 0)
    # The branch whose attempt failed last, and its error. Keeping every branch's error would not fit in a status.
    last_failed: int = progress("last_failed", -1)
    last_error: str = progress("last_error", "")


@dataclass(frozen=True)
class Results:
    """The finished branches of a fan-out, by index and in order."""

    outputs: dict[int, Json]
    failures: dict[int, Failed]


@dataclass
class FanOut:
    """One fan-out step during one decision."""

    context: StepContext[FanOutState]
    total: int
    # The step's output, and its failure when too few branches have succeeded.
    output: Callable[[Results], Json]
    failure: Callable[[Results], StepFailure]
    noun: str
    mode: str | None = None
    quorum: int | str | None = None
    grace_period: str = "0s"

    @property
    def need(self) -> int:
        return rule.needed(self.mode, self.quorum, self.total)

    def recover(self, under_way: Iterable[int]) -> Mapping[str, Json]:
        """Rebuilds the counts after a restart or a retry, and returns the log's entries."""
        context, logged = self.context, self.context.read_log()
        if context.frame.is_retried and not context.saved.has_carried_over:
            logged = {name: carried for name, entry in logged.items() if (carried := _for_retry(entry)) is not None}
            context.clear_log()
            context.append_to_log(logged)
            context.save(has_carried_over=True)
        results = [entry for entry in logged.values() if is_result(entry)]
        failed = sum("error" in entry for entry in results)
        context.save(next_index=0, succeeded=len(results) - failed, failed=failed, output_bytes=_size(results))
        begun = (int(name) for name, entry in logged.items() if is_result(entry) or RESUME not in entry)
        context.frame.cache.content = frozenset((*begun, *under_way))
        return logged

    def next_branches(self, count: int) -> list[int]:
        """Takes up to `count` branches that have not begun."""
        context, taken = self.context, list[int]()
        begun_earlier: Container[int] = context.frame.cache.content or ()
        index = context.saved.next_index
        while len(taken) < count and index < self.total and not context.is_paused:
            if index not in begun_earlier:
                taken.append(index)
            index += 1
        if index != context.saved.next_index:
            context.save(next_index=index)
        return taken

    def record(self, outcomes: list[tuple[str, Outcome]], resume: Mapping[str, Json] = NOTHING) -> None:
        """Counts and logs the outcomes of branches, which are given in order of arrival."""
        saved, entries = self.context.saved, dict[str, Json]()
        succeeded, failed = saved.succeeded, saved.failed
        for name, outcome in outcomes:
            if isinstance(outcome, Succeeded):
                # Any keeps only its first result, so the later ones are only for the history.
                entries[name] = {"output": outcome.output} if self.mode != "Any" or not succeeded else {}
                if not entries[name]:
                    details.keep_outputs(self.context.run, [outcome.output])
                succeeded += 1
            elif outcome.reason == Reason.LIMIT_EXCEEDED:
                raise StepFailure(outcome.reason, f"{self.noun} {name}: {outcome.message}")
            else:
                entries[name] = {"reason": outcome.reason, "error": outcome.message}
                entries[name] |= {RESUME: resume[name]} if name in resume else {}
                failed += 1
        output_bytes = saved.output_bytes + _size(list(entries.values()))
        self.context.run.check_size(output_bytes)
        self.context.save(succeeded=succeeded, failed=failed, output_bytes=output_bytes)
        self.context.append_to_log(entries)

    def verdict(self) -> bool | None:
        """Whether the step is met, or None while it goes on."""
        context, saved = self.context, self.context.saved
        context.summary = Summary(0, self.mode or "", self.need, self.total, saved.succeeded, saved.failed)
        outstanding = self.total - saved.succeeded - saved.failed
        return grace.settle(context, self.need, saved.succeeded, outstanding, self.grace_period)

    def settle(self, is_met: bool) -> Done:
        if not is_met:
            raise self.failure(self.results())
        return Done(self.output(self.results()))

    def results(self) -> Results:
        entries = sorted((int(name), entry) for name, entry in self.context.read_log().items())
        return Results(
            {index: entry["output"] for index, entry in entries if "output" in entry},
            {index: Failed(entry["reason"], entry["error"]) for index, entry in entries if "error" in entry},
        )

    def partial_output(self, is_interrupted: bool, may_have_acted: bool) -> Json | None:
        """What the step's compensation sees. `_interrupted` says that some branches were cut off, or timed out."""
        results = self.results()
        has_timed_out = any(failure.reason == Reason.TIMEOUT for failure in results.failures.values())
        if not (results.outputs or may_have_acted or has_timed_out):
            return None
        return self.output(results) | ({"_interrupted": True} if is_interrupted or has_timed_out else {})

    def headline(self) -> str:
        saved = self.context.saved
        done = f"{saved.succeeded} of {self.total} {self.noun}s done"
        failed = f", {saved.failed} failed" if saved.failed else ""
        return rule.score(self.mode, self.need, saved.succeeded) + done + failed + grace.remark(saved)


class Branches(Protocol):
    """What runs the branches of a fan-out. The methods are those of `StepKind`."""

    def advance(self) -> Done | Waiting: ...

    def wind_down(self) -> Done | Waiting | None: ...

    def partial_output(self, is_cut_off: bool) -> Json | None: ...


def fan_out_kind(describe: Callable[[StepContext[FanOutState], Body], Branches]) -> StepKind[Body, FanOutState]:
    """The kind of a step that is a fan-out, from the function that describes its branches."""
    return StepKind(
        lambda context, body: describe(context, body).advance(),
        FanOutState,
        has_actions=True,
        advances_while_paused=True,
        wind_down=lambda context, body: describe(context, body).wind_down(),
        partial_output=lambda context, body, is_cut_off: describe(context, body).partial_output(is_cut_off),
    )


def is_result(entry: Json | None) -> bool:
    return entry is not None and "attempt" not in entry and ("error" in entry or RESUME not in entry)


def _for_retry(entry: Json) -> Json | None:
    """A success stands, a failed item goes on from its failed step, and a failed action starts again."""
    if RESUME in entry:
        return {RESUME: entry[RESUME]}
    return entry if is_result(entry) and "error" not in entry else None


def _size(entries: list[Json]) -> int:
    return sum(len(orjson.dumps(entry[part])) + 1 for entry in entries for part in ("output", RESUME) if part in entry)
