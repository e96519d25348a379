"""Research by keyword search. It is slowed and rationed as a model would be, so that there is something to watch."""

import asyncio
import sys
from pathlib import Path

import latchwork

sys.path.append(str(Path(__file__).resolve().parents[1]))
import search

SOURCES = search.SOURCES
WORDS_PER_SECOND = 100
# With no model to think of questions, the plan is the part of this checklist that is closest to the topic.
CHECKLIST = [
    "What would it cost to build?",
    "Is there a regional grant?",
    "How many trips does one battery charge last?",
    "Which quay has a grid connection?",
    "Would it cut emissions?",
    "Does underwater noise affect seals?",
    "What did passengers say in the survey?",
    "Would commuters accept a fare rise?",
    "When did the present vessel enter service?",
    "How many litres of fuel are burnt now?",
]
_readers = asyncio.Semaphore(10)


async def plan(context: latchwork.Context, topic: str, count: int) -> list[str]:
    def closeness(question: str) -> float:
        lines = [line for source in SOURCES.values() for line in source]
        return sum(search.relevance(topic, line) * search.relevance(question, line) for line in lines)

    return sorted(CHECKLIST, key=closeness, reverse=True)[:count]


async def answer(context: latchwork.Context, question: str, lines: list[str]) -> str:
    if _readers.locked():
        raise latchwork.RetryLater("every reader is busy")
    async with _readers:
        await asyncio.sleep(sum(len(line.split()) for line in lines) / WORDS_PER_SECOND)
    best = max(lines, key=lambda line: search.relevance(question, line))
    # One shared word is usually chance.
    return best if len(search.terms(question) & search.terms(best)) > 1 else ""


async def report(context: latchwork.Context, topic: str, notes: dict[str, list[str]]) -> str:
    sections = ["\n- ".join([f"## {question}", *answers]) for question, answers in notes.items()]
    return "\n\n".join([f"# {topic}", *sections])
