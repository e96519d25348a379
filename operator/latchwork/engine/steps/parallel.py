"""`parallel`: runs several actions at once, and merges their outputs in list order."""

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.steps.actions import Action
from latchwork.engine.actions.branches import ActionBranches
from latchwork.engine.actions.fan_out import FanOut, FanOutState, Results, fan_out_kind
from latchwork.engine.history import details
from latchwork.engine.run.step import StepContext


def _fan_out(context: StepContext[FanOutState], actions: list[Action]) -> ActionBranches:
    def output(results: Results) -> Json:
        merged: Json = {}
        for index, own in results.outputs.items():
            keyed = actions[index].keyed(own)
            details.keep_replaced(context.run, merged, keyed)
            merged |= keyed
        return merged

    def failure(results: Results) -> StepFailure:
        index, failed = next(iter(results.failures.items()))
        return StepFailure(failed.reason, f"action {index} ({actions[index].title}): {failed.message}")

    fan_out = FanOut(context, len(actions), output, failure, "action")
    return ActionBranches(fan_out, lambda index: (actions[index], {}), len(actions))


KIND = fan_out_kind(_fan_out)
