"""Resumes a finished run: on a raised `retryGeneration`, or on the request of an ancestor that was retried."""

from contextlib import suppress

from latchwork.api.failures import StepFailure
from latchwork.api.phases import FINAL, Phase
from latchwork.engine import requests
from latchwork.engine.history import details
from latchwork.engine.run import frames
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS
from latchwork.model.checkpoint.record import STATE_BEFORE_FINALLY


def retry_if_asked(run: RunContext) -> None:
    record, generation = run.record, run.controls.get("retryGeneration", 0)
    is_raised = generation > record.retry_generation
    # Noted even if it does nothing now, or it would retry a later failure that nobody has seen.
    record.retry_generation = max(generation, record.retry_generation)
    if record.phase not in FINAL or record.resume is None:
        return
    request = run.snapshot.steering.retry_in(record.retries)
    if request and not record.resume.outcome and not run.controls.get("cancel"):
        record.retried_for = request
    elif is_raised and record.can_retry:
        record.retried_for = None
    else:
        return

    # The retry replaces the ending and its state, which a trigger may not have seen yet.
    run.cluster.await_triggers(run.key)
    # The children that had ended by this time come back. It follows every known end, even if the clock has gone back.
    stops = [stop.at for stop in (record.stops_children, *record.abandoned.values()) if stop]
    ends = (record.finished_at or 0, requests.latest_end(run.snapshot, run.cluster), *stops)
    record.retried_at = max(run.now, record.retried_at + 0.001, *ends)
    if record.resume.outcome:
        _resume_compensations(run)
    else:
        _resume_steps(run)
    record.retries += 1
    record.resume = record.finished_at = record.ttl_protected = None
    run.report(Phase.RUNNING, "")
    run.is_replayable = False


def _resume_compensations(run: RunContext) -> None:
    record = run.record
    assert record.resume
    record.section, record.outcome, record.has_run_finally = COMPENSATIONS, record.resume.outcome, True
    record.retried_undos, record.failed_undos = record.failed_undos, ()


def _resume_steps(run: RunContext) -> None:
    record, failed = run.record, run.record.failed_frames
    assert record.resume
    if before_finally := record.values.get(STATE_BEFORE_FINALLY):
        with suppress(StepFailure):
            earlier, state = run.open(before_finally), run.open(record.state)
            details.keep_outputs(run, [{key: value for key, value in state.items() if earlier.get(key) != value}])
        record.state = before_finally
    record.detach(STATE_BEFORE_FINALLY)
    record.section, record.scope = STEPS, record.resume.scope
    record.failed_frames, record.abandoned = (), NOTHING
    record.stopped = record.stops_children = None
    # A stop that is sent now could undo the work of the retry.
    record.pending_requests = tuple(request for request in record.pending_requests if not request.stop)
    if any(frame.list_name == FINALLY for frame in failed):
        # `finally` starts again from its first step.
        frames.forget(run, list(failed))
    else:
        record.frames = tuple(frames.reopened(frame, run.now) for frame in failed)
