"""A newsroom that researches questions in corpus/. Serve it with `latchwork worker examples/worker.py`."""

import asyncio
from typing import Any

import search
from pydantic import BaseModel, PositiveFloat

import latchwork

worker = latchwork.Worker()


class Question(BaseModel):
    question: str


class Task(BaseModel):
    source: str


class Assignment(Question, Task):
    """The state of a run that reads one source."""


class Finding(BaseModel):
    source: str
    quote: str


class Pace(BaseModel):
    """Searching takes no time. Manifests slow it down, so that there is something to watch."""

    words_per_second: PositiveFloat | None = None


@worker.handler
def plan_research(state: Question) -> dict[str, Any]:
    """Make one task for each source that has something to say."""
    tasks = [Task(source=source) for source in search.SOURCES if search.best_sentence(state.question, source)]
    if not tasks:
        raise latchwork.PermanentError("no source mentions any word of the question")
    # A key that starts with _ is private: waiters and children do not see it.
    return {"_tasks": tasks}


@worker.handler
async def execute_research_task(state: Question, item: Task, args: Pace) -> Finding:
    return await read(state.question, item.source, args)


@worker.handler
async def read_source(state: Assignment, args: Pace) -> Finding:
    return await read(state.question, state.source, args)


@worker.handler
def collect_findings(state: dict[str, Any]) -> dict[str, Any]:
    """Gather the outputs of a forEach."""
    return {"findings": by_source([result["output"] for result in state["_results"]["results"]])}


@worker.handler
def synthesise(state: dict[str, Any]) -> dict[str, Any]:
    """Gather the results of a wait, which holds each completed run's state under its name."""
    return {"findings": by_source(list(state["_reports"].values()))}


@worker.handler
def draft_brief(state: dict[str, Any]) -> dict[str, Any]:
    """Lead with the finding that answers the question best."""
    question, findings = state["_research"]["question"], state["_research"]["findings"]
    lead = max(findings, key=lambda source: search.relevance(question, findings[source]))
    return {"headline": findings[lead], "sources": sorted(findings)}


async def read(question: str, source: str, pace: Pace) -> Finding:
    if source not in search.SOURCES:
        raise latchwork.PermanentError(f"the corpus has no source named {source}")
    if pace.words_per_second:
        await asyncio.sleep(search.word_count(source) / pace.words_per_second)
    quote = search.best_sentence(question, source)
    if quote is None:
        raise latchwork.PermanentError(f"{source} says nothing about the question")
    return Finding(source=source, quote=quote)


def by_source(findings: list[dict[str, str]]) -> dict[str, str]:
    return {finding["source"]: finding["quote"] for finding in findings}
