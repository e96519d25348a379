"""Runs a pydantic-ai agent inside a Latchwork function, with each model call and each tool call as a step.

A step stores only what its call added to the conversation. A replay of the agent's loop rebuilds the rest.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import TypeAdapter
from pydantic_ai import Agent, AgentRunResult, ModelMessage, ModelResponse, ToolReturn, WrapperToolset, exceptions
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.models import Model
from pydantic_ai.models.wrapper import WrapperModel

import latchwork

Output = TypeVar("Output")

DEFAULT_PAUSE_SECONDS = 5
TOOL_RETURN = TypeAdapter(ToolReturn)


async def run_agent(
    flow: latchwork.Flow, agent: Agent[Any, Output], prompt: str, *, queue: str | None = None, **options: Any
) -> AgentRunResult[Output]:
    """`agent.run(prompt, **options)`, made durable. Model calls wait in `queue`, and bear the agent's name."""
    run_id, started = await flow.step(start_agent)
    steps = Steps(model_flow=flow.with_options(name=step_name(agent.name or "model"), queue=queue), tool_flow=flow)
    options = {"run_id": run_id} | ({} if options.get("message_history") else {"conversation_id": run_id}) | options
    capabilities = [*options.pop("capabilities", ()), steps]
    # The library would name a nameless agent during its first run, and a replay would then ask for another step.
    result = await agent.run(prompt, capabilities=capabilities, infer_name=False, **options)
    use_recorded_times(result.new_messages(), started)
    return result


def start_agent() -> tuple[str, datetime]:
    """The ID and the time that the library would otherwise make up anew on each replay."""
    return str(uuid4()), datetime.now(UTC)


def use_recorded_times(messages: list[ModelMessage], time: datetime) -> None:
    """Dates each request by the response before it, because the library dates requests by the clock."""
    for message in messages:
        if isinstance(message, ModelResponse):
            time = message.timestamp
            continue
        for dated in (message, *message.parts):
            if hasattr(dated, "timestamp"):
                dated.timestamp = time


def step_name(name: str) -> str:
    return name.replace("_", "-")


@dataclass
class Steps(AbstractCapability[Any]):
    """Wraps whichever model and tools one run of an agent uses."""

    model_flow: latchwork.Flow
    tool_flow: latchwork.Flow

    def get_wrapper_model(self, model: Model) -> Model:
        return StepModel(model, self.model_flow)

    def get_wrapper_toolset(self, toolset: Any) -> WrapperToolset[Any]:
        return StepToolset(toolset, self.tool_flow)


class StepModel(WrapperModel):
    """Makes each request a step, and counts its tokens towards the run's budget."""

    def __init__(self, wrapped: Model, flow: latchwork.Flow) -> None:
        super().__init__(wrapped)
        self.flow = flow

    async def request(self, *args: Any, **kwargs: Any) -> ModelResponse:
        return await self.flow.step(self._request, *args, **kwargs)

    async def _request(self, *args: Any, **kwargs: Any) -> ModelResponse:
        try:
            response = await self.wrapped.request(*args, **kwargs)
        except exceptions.ModelAPIError as error:
            raise refusal(error) from None
        latchwork.current_context().spend(tokens=response.usage.total_tokens)
        return response


def refusal(error: exceptions.ModelAPIError) -> Exception:
    """Says whether to wait, retry or give up. The reply's body stays out of the text, since it can quote the key."""
    status = getattr(error, "status_code", None)
    said = f"the model server answered {status}" if status else f"the model call failed with {type(error).__name__}"
    if isinstance(error, exceptions.ModelQuotaExceededError):
        return latchwork.PermanentError(f"{said}: the account's quota is spent")
    if isinstance(error, exceptions.ModelRateLimitError | exceptions.ModelOverloadedError):
        return latchwork.RetryLater(said, after=error.retry_after or DEFAULT_PAUSE_SECONDS)
    if isinstance(error, exceptions.ModelRequestRejectedError):
        return latchwork.PermanentError(f"{said}: check the key, the model's name and the length of the prompt")
    return RuntimeError(said)


@dataclass
class StepToolset(WrapperToolset[Any]):
    """Makes each tool call a step. An exception that is meant for the model is recorded as the step's result."""

    flow: latchwork.Flow

    async def call_tool(self, name: str, *args: Any, **kwargs: Any) -> Any:
        outcome = await self.flow.with_options(name=step_name(name)).step(self._call_tool, name, *args, **kwargs)
        if "retry" in outcome:
            raise exceptions.ModelRetry(outcome["retry"])
        if "failed" in outcome:
            raise exceptions.ToolFailed(outcome["failed"])
        return TOOL_RETURN.validate_python(outcome)

    async def _call_tool(self, name: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        try:
            value = await self.wrapped.call_tool(name, *args, **kwargs)
        except exceptions.ModelRetry as error:
            return {"retry": error.message}
        except exceptions.ToolFailed as error:
            return {"failed": error.message}
        except (exceptions.ApprovalRequired, exceptions.CallDeferred):
            raise latchwork.PermanentError(f"the tool {name} deferred its call: wait in the function instead") from None
        returned = value if isinstance(value, ToolReturn) else ToolReturn(value)
        return TOOL_RETURN.dump_python(returned, mode="json")
