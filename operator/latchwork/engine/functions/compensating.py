"""Runs a compensation that is part of a function's code. The worker finds it by replaying the function's log."""

from dataclasses import replace

from latchwork.api.phases import Reason
from latchwork.api.steps.actions import Action
from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.effects import Execution, Failed, Perform
from latchwork.engine.functions import replays, steps
from latchwork.engine.functions.news import NO_NEWS, News
from latchwork.engine.functions.state import key_prefix
from latchwork.engine.run.step import Done, StepContext, StepKind, Waiting
from latchwork.model.functions.protocol import Raised
from latchwork.model.values import Value


def advance(context: StepContext[Attempt], step: Action) -> Done | Waiting:
    run, site = context.run, context.frame.call
    assert site
    replay = replays.replay_of(run, site)
    # One execution serves a function's compensations one after another, until one fails or needs another log.
    failures = f"{run.record.retries}.{len(run.record.failed_undos)}.{context.saved.number}"
    effect_id = f"{site.function}.undo.{replay.age}.{failures}"
    note = run.inbox.notes.get(effect_id)
    news = note if isinstance(note, News) else NO_NEWS
    ending = run.inbox.outcomes.get(effect_id)
    if isinstance(news.end, Raised) and news.end.error.reason == Reason.CODE_CHANGED:
        ending = Failed(Reason.CODE_CHANGED, news.end.error.message)
    if ending:
        run.inbox.outcomes[Call(context, step).effect_id(context.saved)] = ending
    steps.take_outcome(context, news)
    result = context.kinds["handler"].advance(context, step)
    if isinstance(result, Done):
        return Done({})
    result = steps.addressed(context, result, f"{run.record.id}-{context.frame.seq}", is_undo=True)
    attempt = next(iter(result.effects.values()), None)
    if not isinstance(attempt, Perform):
        return result
    request = {key: value for key, value in replay.request.items() if key != "state"}
    request |= {"workflow": attempt.request["workflow"], "attempt": 1}
    request["idempotencyKey"] = key_prefix(run.record.id, site.function, len(replay.cuts))
    state = context.frame.cache.content = context.frame.cache.content or Value(replay.request["state"])
    name = f"{run.snapshot.uid}.{effect_id}"
    execution = Execution(
        site.function, name, len(replay.entries), replay.entries, True, taken=news.serial, is_undo=True
    )
    effect = Perform(step, attempt.worker, request, state, state, effect_id, execution=execution)
    return replace(result, message=news.text or result.message, effects={effect_id: effect, **result.effects})


KIND = StepKind(advance, Attempt, has_actions=True, advances_while_paused=True)
