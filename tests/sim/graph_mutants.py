"""The bugs to plant in graphs and blocks."""

from sim.focus import (
    CALM,
    CRASHES,
    CYCLES,
    EXPIRY,
    FAILING_GRAPHS,
    GRAPHS,
)
from sim.planting import Mutant

GRAPH_MUTANTS = {
    "an-extension-forgets-the-history-length": Mutant(
        "model/checkpoint/extension.py",
        "        setattr(record, name, fields",
        '        name == "history_length" or setattr(record, name, fields',
        GRAPHS.but("action", "items", faults=CRASHES),
    ),
    "a-replaced-output-is-not-kept": Mutant(
        "engine/run/outputs.py", "details.keep_replaced(run, record.state.data, output)", "pass", GRAPHS
    ),
    "a-step-sees-its-siblings": Mutant(
        "model/definition/step_input.py", "slot < 0 or slot ==", "True or slot ==", GRAPHS
    ),
    "outputs-merge-in-order-of-finishing": Mutant(
        "engine/run/outputs.py", " if later else output", " if False else output", GRAPHS
    ),
    "outputs-are-joined-early": Mutant(
        "engine/run/outputs.py", "return not any(writers &", "return not all(writers &", GRAPHS
    ),
    "a-loop-forgets-its-last-round": Mutant(
        "model/definition/step_input.py", " or slot == 2 * index or ", " or ", GRAPHS.but("loop", "action")
    ),
    "keys-follow-the-order-of-opening": Mutant(
        "engine/run/scopes.py", "if self._owner is None and steps.is_chain:", "if True:", GRAPHS.but("action", "block")
    ),
    "a-loop-in-a-graph-keeps-its-keys": Mutant(
        "engine/run/scopes.py", "(outer, index, visit)", "(outer, index)", GRAPHS.but("loop", "action")
    ),
    "items-share-their-keys": Mutant(
        "engine/run/scopes.py",
        "outer = self._seq or (",
        "outer = self._seq and self._owner.frame.path or (",
        GRAPHS.but("items"),
    ),
    "steps-go-on-after-a-failure": Mutant(
        "engine/run/scopes.py", "(Halt() if had_failed else None)", "None", FAILING_GRAPHS.but("action", "block")
    ),
    "retry-restarts-a-block": Mutant(
        "engine/run/frames.py", "replace(halted.scope, failure=NOTHING)", "None", FAILING_GRAPHS.but("action", "block")
    ),
    "retry-restarts-a-failed-item": Mutant(
        "engine/run/items.py",
        "if context.frame.is_retried else {}",
        "if False else {}",
        FAILING_GRAPHS.but("action", "items"),
    ),
    "a-thawed-item-loses-its-outputs": Mutant(
        "engine/run/items.py", "run.record.attach(name, Value(data))", "pass", FAILING_GRAPHS.but("action", "items")
    ),
    "a-restart-reopens-items": Mutant(
        "engine/actions/fan_out.py",
        "frozenset((*begun, *under_way))",
        "frozenset(under_way)",
        GRAPHS.but("action", "items", faults=CRASHES),
    ),
    "waits-side-by-side-are-never-blocked": Mutant(
        "engine/run/together.py",
        "for waiting in answers if waiting.blocked]",
        "for waiting in answers if False]",
        CYCLES.but(odds={"order": 0.3}),
    ),
    "items-are-never-blocked": Mutant(
        "engine/run/items.py", "need, stuck) if need > 0", "need, stuck) if False", CYCLES.but("wait", "items")
    ),
    "a-deadlock-fails-any-wait": Mutant(
        "engine/waits/wait.py",
        "inbox.deadlock_frame == context.frame.seq and ",
        "",
        CYCLES.but("wait", "wait", "delay", odds={"order": 0.7}),
    ),
    "only-the-first-step-has-a-timer": Mutant(
        "engine/run/together.py",
        "for waiting in answers if waiting.wake_at",
        "for waiting in answers[:1] if waiting.wake_at",
        GRAPHS.but("delay", odds={"delays": ("1s", "20s")}, faults=CALM),
    ),
    "ttl-ignores-blocks": Mutant(
        "engine/run/ttl_protection.py",
        "plan.blocks.with_nested([*steps, *later])",
        "[*steps, *later]",
        EXPIRY.but("wait", "delay", "block"),
    ),
    "a-quiet-step-misses-its-timer": Mutant(
        "engine/run/frames.py", "answer.wake_at <= run.now)", "False)", FAILING_GRAPHS
    ),
}
