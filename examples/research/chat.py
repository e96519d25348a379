"""Research by a model behind any OpenAI-compatible chat endpoint."""

import json
import os

import aiohttp

import latchwork

DEFAULT_PAUSE_SECONDS = 5
NOTHING_FOUND = "NONE"
PLANNER = "List {count} different questions that would settle the topic. Write one to a line, and nothing else."
READER = f"Answer the question in one sentence, from the source alone. If it does not say, reply {NOTHING_FOUND}."
WRITER = "Write a short report on the topic, from the notes alone. Keep the [source] marks."


async def plan(context: latchwork.Context, topic: str, count: int) -> list[str]:
    reply = await complete(context, PLANNER.format(count=count), topic=topic)
    questions = list(dict.fromkeys(line.strip() for line in reply.splitlines() if "?" in line))
    if len(questions) < count:
        # An ordinary error uses an attempt, and the model may do better on the next.
        raise ValueError(f"the model gave {len(questions)} questions, not {count}")
    return questions[:count]


async def answer(context: latchwork.Context, question: str, lines: list[str]) -> str:
    reply = await complete(context, READER, question=question, source=lines)
    return "" if reply.rstrip(".") == NOTHING_FOUND else reply


async def report(context: latchwork.Context, topic: str, notes: dict[str, list[str]]) -> str:
    return await complete(context, WRITER, topic=topic, notes=notes)


async def complete(context: latchwork.Context, instruction: str, **material: object) -> str:
    model, key = os.environ.get("OPENAI_MODEL"), os.environ.get("OPENAI_API_KEY")
    if not model:
        raise latchwork.PermanentError("the worker has OPENAI_BASE_URL but no OPENAI_MODEL")
    messages = [
        {"role": "system", "content": instruction},
        {"role": "user", "content": json.dumps(material, ensure_ascii=False)},
    ]
    async with (
        # The action's timeout is the only one: the operator hangs up, which cancels this call.
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session,
        session.post(
            f"{os.environ['OPENAI_BASE_URL'].rstrip('/')}/chat/completions",
            json={"model": model, "messages": messages},
            headers={"Authorization": f"Bearer {key}"} if key else {},
            allow_redirects=False,
        ) as response,
    ):
        if response.status != 200:
            raise await refusal(response)
        reply = await response.json()
    context.spend(tokens=(reply.get("usage") or {}).get("total_tokens", 0))
    content: str | None = reply["choices"][0]["message"]["content"]
    if not content:
        raise ValueError("the model's reply is empty")
    return content.strip()


async def refusal(response: aiohttp.ClientResponse) -> Exception:
    """The body stays out of the text: it can quote the key, and the text goes into the run's status."""
    said = f"the model endpoint answered {response.status}"
    if response.status == 429 and b"insufficient_quota" in await response.read():
        return latchwork.PermanentError(f"{said}: the account's quota is spent")
    if response.status in (429, 503):
        pause = response.headers.get("Retry-After", "")
        return latchwork.RetryLater(said, after=int(pause) if pause.isdecimal() else DEFAULT_PAUSE_SECONDS)
    if response.status == 408 or response.status >= 500:
        return RuntimeError(said)
    return latchwork.PermanentError(f"{said}: check OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL")
