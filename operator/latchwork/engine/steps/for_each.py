"""`forEach`"""

from itertools import islice

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.api.steps import ForEach
from latchwork.engine import branches, rule
from latchwork.engine.failure import StepFailure
from latchwork.engine.references import list_at
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, step: ForEach) -> Json | None:
    items = list_at(turn.state, step.items_from)
    turn.check_items(len(items), f"items in {step.items_from}")
    work = branches.Branches(
        len(items),
        lambda index: (step, {"item": items[index], "index": index}),
        "item",
        step.parallelism,
        step.mode,
        step.quorum,
        step.grace_period,
    )
    settled = branches.advance(turn, work)
    if settled is None:
        return None
    if not settled.met:
        causes = "; ".join(f"item {index}: {failure.message}" for index, failure in islice(settled.failures.items(), 3))
        raise StepFailure(
            Reason.STEP_FAILED, rule.shortfall(step.mode, work.need, len(items), len(settled.failures)) + causes
        )
    summary = {
        "total": len(items),
        "succeeded": len(settled.outputs),
        "failed": len(settled.failures),
        "results": [{"index": index, "output": output} for index, output in settled.outputs.items()],
        "failures": [{"index": index, "error": failure.message} for index, failure in settled.failures.items()],
    }
    return {step.result_key: summary}


KIND = StepKind(advance, acts=True)
