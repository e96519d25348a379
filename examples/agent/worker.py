"""A planner, researchers with tools and a writer, as pydantic-ai agents that study the files in ../corpus."""

import os
from pathlib import Path

from durable import run_agent
from openai import AsyncOpenAI
from pydantic import BaseModel, Field
from pydantic_ai import Agent, ModelRetry
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

import latchwork

worker = latchwork.Worker()

QUEUE = "llm"
SOURCES = {file.stem: file for file in sorted(Path(__file__).parents[1].glob("corpus/*.txt"))}

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("OPENAI_MODEL")):
    raise SystemExit("set OPENAI_BASE_URL and OPENAI_MODEL to an OpenAI-compatible server and one of its models")
# The step does the retrying, so that the queue and the history see every call.
client = AsyncOpenAI(api_key=os.environ.get("OPENAI_API_KEY") or "none", max_retries=0)
model = OpenAIChatModel(os.environ["OPENAI_MODEL"], provider=OpenAIProvider(openai_client=client))


class Brief(BaseModel):
    topic: str
    style: str = "one plain paragraph"


class Plan(BaseModel):
    questions: list[str] = Field(min_length=1, max_length=8)


class Task(BaseModel):
    question: str


def list_sources() -> list[str]:
    """Lists the names of the sources."""
    return list(SOURCES)


def read_source(name: str) -> str:
    """Returns the text of one source."""
    if name not in SOURCES:
        raise ModelRetry(f"There is no such source. Choose from {', '.join(SOURCES)}.")
    return SOURCES[name].read_text(encoding="utf-8")


planner = Agent(model, name="planner", output_type=Plan, instructions="List four questions that settle the topic.")
researcher = Agent(
    model,
    name="researcher",
    tools=[list_sources, read_source],
    retries=3,
    instructions="Answer the question in two sentences, from the sources alone. Name those that you used.",
)
writer = Agent(model, name="writer", instructions="Write a report on the topic, from the notes alone.")


@worker.function
async def investigate(flow: latchwork.Flow, state: Task) -> dict[str, str]:
    result = await run_agent(flow, researcher, state.question, queue=QUEUE)
    return {"answer": result.output}


@worker.function
async def study(flow: latchwork.Flow, state: Brief) -> dict[str, str]:
    plan = await run_agent(flow, planner, state.topic, queue=QUEUE)
    agents = await flow.start_workflows(investigate, [Task(question=each) for each in plan.output.questions])
    found = await flow.wait_for_workflows(agents, mode="Quorum", quorum="75%", cancel_remaining=True)
    notes = "\n".join(f"- {found[name]['question']} {found[name]['answer']}" for name in agents if name in found)
    report = await run_agent(flow, writer, f"Topic: {state.topic}\nStyle: {state.style}\nNotes:\n{notes}", queue=QUEUE)
    await flow.wait_for_decision(timeout="24h")
    return {"report": report.output}
