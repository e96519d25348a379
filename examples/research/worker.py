"""Researches a topic in ../corpus: with a model if $OPENAI_BASE_URL is set, and by keyword search if not."""

import os
from typing import Any

import chat
import offline
from pydantic import BaseModel, Field

import latchwork

worker = latchwork.Worker()

# Each is put to each of the five sources, which makes 40 agents.
QUESTIONS = 8
researcher = chat if os.environ.get("OPENAI_BASE_URL") else offline


class Topic(BaseModel):
    topic: str


class Task(BaseModel):
    question: str
    source: str


class Finding(Task):
    answer: str
    """Empty if the source says nothing about the question."""


class Findings(Topic):
    by_agent: dict[str, Finding] = Field(alias="_findings")


@worker.handler
async def plan(state: Topic, context: latchwork.Context) -> dict[str, Any]:
    questions = await researcher.plan(context, state.topic, QUESTIONS)
    return {"_tasks": [Task(question=question, source=source) for question in questions for source in offline.SOURCES]}


@worker.handler
async def investigate(state: Task, context: latchwork.Context) -> dict[str, str]:
    if state.source not in offline.SOURCES:
        raise latchwork.PermanentError(f"the corpus has no source named {state.source}")
    return {"answer": await researcher.answer(context, state.question, offline.SOURCES[state.source])}


@worker.handler
async def write_report(state: Findings, context: latchwork.Context) -> dict[str, Any]:
    # Agents' names sort in the order of the plan.
    answered = [finding for _, finding in sorted(state.by_agent.items()) if finding.answer]
    if not answered:
        raise latchwork.PermanentError("no agent found anything")
    notes: dict[str, list[str]] = {}
    for finding in answered:
        notes.setdefault(finding.question, []).append(f"{finding.answer} [{finding.source}]")
    return {"report": await researcher.report(context, state.topic, notes), "agents_heard": len(state.by_agent)}
