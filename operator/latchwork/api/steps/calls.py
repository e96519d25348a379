"""The steps that a function's calls become. They are no part of a manifest, and their children may be functions."""

from functools import cached_property

from latchwork.api.base import Json, Model, exactly_one
from latchwork.api.names import DnsLabel, HandlerName, Name
from latchwork.api.steps.children import RunWorkflow, StartWorkflows
from latchwork.api.steps.step import Step

# The kind of a compensation that the function's own code holds.
FUNCTION_COMPENSATION = "functionCompensation"


class _FunctionOrTemplate(Model):
    """A child is only ever named, so a function cannot make the operator run a `job` that admission has not seen."""

    rules = (exactly_one("function", "templateName"),)

    template_name: Name | None = None
    function: HandlerName | None = None
    worker: DnsLabel | None = None

    @property
    def definition(self) -> Json:
        if self.template_name:
            return {"templateName": self.template_name}
        return {"worker": self.worker, "steps": [{"function": self.function}]}


class _StartChildren(_FunctionOrTemplate, StartWorkflows):
    pass


class _RunChild(_FunctionOrTemplate, RunWorkflow):
    pass


class CallStep(Step):
    """One call of a function. A step that runs in the worker is an action whose `handler` is the function's name."""

    start_workflows: _StartChildren | None = None
    run_workflow: _RunChild | None = None
    # Whether the compensation is part of the function's code. `compensate` then only names the function and its worker.
    compensates_in_code: bool = False

    @property
    def title(self) -> str:
        return self.label


class CompensationInCode(CallStep):
    """The compensation of a call, which the worker finds by replaying the function."""

    @cached_property
    def kind(self) -> str:
        return FUNCTION_COMPENSATION

    @cached_property
    def body(self) -> object:
        return self
