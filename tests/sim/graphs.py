"""The promises about graphs and blocks: what a step sees and is called with follows from the definition alone.

Every action writes its own key, and its name under the shared key LAST, which shows the order of merging. `at` has the
indices of the items around a step, and `round` counts the rounds of loops.
"""

from latchwork.api.phases import Phase
from latchwork.api.times import seconds
from latchwork.model.values import encode
from sim.workload import LAST, TOKEN

# Stands for a value that only its step knows.
_ANY = object()
_SHARED = (LAST, "round", "at")
# More than lagging watches and conflicts can hold a write up.
_LATE_SECONDS = 15


class GraphPromises:
    def __init__(self, sim):
        self._sim, self._ledger, self._hold = sim, sim.ledger, sim.hold
        # By run and call: its idempotency keys. By definition and call: a key less the run's UID.
        self._keys, self._suffixes = {}, {}
        # By idempotency key: the run and the items that it was called for.
        self._calls = {}

    def on_action(self, operator, life, request):
        args, state, key = request["args"], request["state"], request["idempotencyKey"]
        if args["cleansUp"]:
            if state.get("_outcome", {}).get("phase") == Phase.COMPLETED:
                self._check_state(life, "finally", state, _after(life, state))
            return
        place = life.plan.by_action[args["key"]]
        self._check_state(life, args["key"], state, _input_of(life, place, state))
        call = args["key"], state.get("at"), state.get("round"), request.get("index")
        self._calls[key] = life.uid, state.get("at")
        earlier = self._keys.setdefault((life.uid, call), set())
        for other in earlier - {key}:
            recorded = self._ledger.recorded.get(other)
            self._hold(not (recorded and operator.knows(recorded)), "a retry does only what is unfinished", key)
        earlier.add(key)
        if place.owner or not life.plan.is_chain:
            suffix = key.removeprefix(life.uid)
            first = self._suffixes.setdefault((args["of"], call), suffix)
            self._hold(first == suffix, "timing changes no key", f"{call} of {life} has {suffix}, not {first}")
        for _, source in TOKEN.findall(encode({name: state[name] for name in state.keys() & life.plan.by_action})):
            uid, at = self._calls.get(source.decode(), (None, None))
            is_in_sight = uid != life.uid or not at or state["at"].startswith(at)
            self._hold(is_in_sight, "timing changes no input", f"{key} of {life} sees {source}, of another item")

    def on_status(self, before, life):
        self._check_delays(before)
        if life.phase == Phase.COMPLETED != before.phase:
            self._check_state(life, "the end", life.state, _after(life, life.state))
        if "failure" in before.checkpoint.get("scope", {}) and "section" not in before.checkpoint:
            known = {frame["seq"] for frame in before.frames}
            new = [frame["path"] for frame in life.frames if frame["seq"] not in known]
            started = [path for path in new if path in life.plan.places and life.retries == before.retries]
            self._hold(not started, "a failure starts nothing", f"{life} opens {started}")

    def _check_delays(self, life):
        for frame, place in life.open_steps if self._sim.is_punctual and "suspend" not in life.spec else ():
            if "delay" in place.step:
                late = self._sim.clock() - frame["started"] - seconds(place.step["delay"])
                self._hold(late < _LATE_SECONDS, "no step holds up another", f"{place.path} of {life} is {late} s late")

    def _check_state(self, life, where, state, expected):
        own = {name for place in life.plan.places.values() for name in _keys_of(place)}
        for name in (*own, *(name for name in _SHARED if name in expected or name == LAST)):
            wanted, found = expected.get(name), state.get(name)
            is_right = wanted == found or (wanted is _ANY and found is not None)
            detail = f"{where} of {life} has {name}={str(found)[:60]}, not {'a value' if wanted is _ANY else wanted}"
            self._hold(is_right, "timing changes no input", detail)


def _keys_of(place):
    """The keys that only this step writes, and always does."""
    step = place.step
    if "parallel" in step or "args" in step:
        return [action["args"]["key"] for action in place.actions]
    body = next((value for value in step.values() if isinstance(value, dict) and "resultKey" in value), step)
    if "resultKey" in body:
        return [body["resultKey"]]
    written = step.get("set") or step.get("compute") or step.get("waitForResource", {}).get("compute", {})
    return [name for name in written if name not in (*_SHARED, "items")]


def _start(life):
    return {} if life.snapshot.origin.by else {name: 0 for name in ("round",) if name in life.spec.get("input", ())}


def _after(life, seen):
    return _merged(_start(life), life.plan.top, seen)[0]


def _input_of(life, place, seen):
    """`seen` is consulted only for what the definition leaves open: the round, the item, and failures passed over."""
    state = _start(life)
    for outer in place.lineage:
        before_loop = [other for other in outer.ancestors if other not in outer.loop]
        state = _merged(state, before_loop, seen)[0]
        if outer.loop:
            # Loops do not nest, and each goes round twice.
            if seen["round"] == state["round"] + 2:
                state = _merged(state, outer.loop, seen, rounds=1)[0]
            state = _merged(state, outer.loop[: outer.loop.index(outer)], seen, rounds=1)[0]
    return state


def _merged(base, places, seen, rounds=2):
    """The state after these steps, and what they wrote. A step's output depends on its own ancestors only."""
    outputs = {}
    for place in places:
        state = base.copy()
        for other in place.ancestors:
            state |= outputs.get(other, {})
        outputs[place] = _output(place, state, seen, rounds)
    written = {name: value for output in outputs.values() for name, value in output.items()}
    return base | written, written


def _output(place, state, seen, rounds):
    step, keys = place.step, _keys_of(place)
    if "round" in step.get("compute", ()):
        return {"round": state["round"] + rounds}
    is_open_block = "block" in step and not keys
    mark = _keys_of(place.inner[0]) if is_open_block else keys
    if step.get("continueOnFailure") and not seen.keys() >= set(mark):
        return {}
    if is_open_block:
        return _merged(state, place.inner, seen)[1]
    return dict.fromkeys(keys, _ANY) | ({LAST: keys[-1]} if "args" in step else {})
