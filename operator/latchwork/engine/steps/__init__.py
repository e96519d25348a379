"""One file for each kind of step."""

from typing import Any

from latchwork.api.steps.calls import FUNCTION_COMPENSATION
from latchwork.engine.functions import compensating, function
from latchwork.engine.run.step import StepKind
from latchwork.engine.steps import (
    action,
    block,
    compute,
    delay,
    fail,
    for_each,
    parallel,
    repeat,
    run_workflow,
    set_values,
    start_workflows,
    wait_for_decision,
    wait_for_group,
    wait_for_resource,
    wait_for_signal,
    wait_for_workflows,
)

KINDS: dict[str, StepKind[Any, Any]] = {
    "handler": action.KIND,
    "job": action.KIND,
    "function": function.KIND,
    FUNCTION_COMPENSATION: compensating.KIND,
    "set": set_values.KIND,
    "fail": fail.KIND,
    "compute": compute.KIND,
    "delay": delay.KIND,
    "parallel": parallel.KIND,
    "block": block.KIND,
    "repeat": repeat.KIND,
    "forEach": for_each.KIND,
    "startWorkflows": start_workflows.KIND,
    "startAgents": start_workflows.KIND,
    "runWorkflow": run_workflow.KIND,
    "waitForWorkflow": wait_for_workflows.KIND,
    "waitForWorkflows": wait_for_workflows.KIND,
    "waitForAgents": wait_for_workflows.KIND,
    "waitForWorkflowGroup": wait_for_group.KIND,
    "waitForAgentGroup": wait_for_group.KIND,
    "waitForResource": wait_for_resource.KIND,
    "waitForSignal": wait_for_signal.KIND,
    "waitForDecision": wait_for_decision.KIND,
}
