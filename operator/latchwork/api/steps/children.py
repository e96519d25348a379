"""Steps that start other workflows."""

from pydantic import Field

from latchwork.api.base import Expressions, Json, Model, StateKey, StatePath
from latchwork.api.names import Name
from latchwork.api.steps.actions import Keys
from latchwork.api.steps.waits import TakesResults


class StartsChildren(Model):
    template_name: Name
    """The WorkflowTemplate that each child runs."""
    inherit: Keys | None = None
    """The public state keys that a child starts with. By default all, less the items and results of fan-outs."""
    input: Expressions | None = None
    """CEL expressions whose values are laid over what a child starts with. Those of a group see item and index."""

    @property
    def definition(self) -> Json:
        """The part of a child's spec that says what it runs."""
        return {"templateName": self.template_name}


class StartWorkflows(StartsChildren):
    items_from: StatePath
    """The state key or dotted path that holds the list of items. Each gets one member."""
    group_key: StateKey | None = None
    """The key by which a later waitForWorkflowGroup finds this group."""
    result_key: StateKey = "started_workflow_ids"
    """Where to store the members' names, in item order."""
    payload_key: StateKey = "item"
    """The key under which a member gets an item that is not an object."""
    parallelism: int | None = Field(default=None, ge=1)
    """How many members may be started and unfinished at a time. No limit by default."""
    detach: bool = False
    """Let the members go on when this run is cancelled, passes its deadline or compensates."""


class StartAgents(StartWorkflows):
    group_key: StateKey | None = "agents"
    """The key by which a later waitForAgentGroup finds this group."""
    result_key: StateKey = "agent_workflow_ids"
    """Where to store the members' names, in item order."""
    payload_key: StateKey = "agent_task"
    """The key under which a member gets an item that is not an object."""


class RunWorkflow(StartsChildren, TakesResults):
    pass
