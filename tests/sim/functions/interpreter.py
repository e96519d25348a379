"""The function that every run of a schedule is: it runs one of the seed's programs with the real `Flow`."""

import asyncio
import zlib

from latchwork import PermanentError, Retry, StepError, current_context
from sim.functions.programs import DEPENDENCY

PLANTED = "a planted failure"
_RETRY = Retry(attempts=50, backoff="100ms", max_backoff="1s")


class Interpreter:
    """One execution. Each call is named by its place, so a replay that goes another way asks for another name."""

    def __init__(self, sim, pod, flow, uid):
        self._sim, self._pod, self._flow, self.uid = sim, pod, flow, uid
        # The name and the value of each result that the code has had, and the retries of the run at the beginning.
        self.seen, self.retries = [], sim.logs.of(uid).retries

    async def run(self, program):
        await self._block(self._sim.programs.by_name[program], "c")
        return {"seen": digest(self.seen)}

    async def _block(self, instructions, place):
        for number, (kind, *operands) in enumerate(instructions):
            await getattr(self, f"_{kind}")(f"{place}-{number}", *operands)

    async def _call(self, name, make, **options):
        try:
            value = await make(self._flow.with_options(name=name, **options))
        except StepError as error:
            self._see(name, error)
            raise
        self._see(name, value)
        return value

    def _see(self, name, value):
        self.seen.append((name, value.reason if isinstance(value, StepError) else value))
        self._sim.promises.on_seen(self, name, value)

    async def _step(self, place, step):
        async def undo(result):
            await self._take_time(step)
            self._sim.promises.on_undone(self.uid, place, result)

        options = {"retry": _RETRY, "compensate": undo if step["undoes"] else None}
        await self._call(place, lambda flow: flow.step(self._work, place, step), **options)

    async def _work(self, place, step):
        sim, context = self._sim, current_context()
        if self._pod.is_alive:
            sim.promises.on_step(self.uid, place, context.idempotency_key)
        await self._take_time(step)
        if step["fate"] == "flaky" and context.attempt == 1:
            raise RuntimeError(PLANTED)
        if step["fate"] == "hopeless" or (step["fate"] == "broken" and not sim.logs.of(self.uid).retries):
            raise PermanentError(PLANTED)
        # No two attempts return the same.
        serial, bulk = sim.rng.getrandbits(32), sim.rng.randbytes(step["bytes"] // 2).hex()
        return {"key": context.idempotency_key, "serial": serial, "undoes": step["undoes"], "bulk": bulk}

    async def _take_time(self, step):
        self._sim.counts["step"] += 1
        self._sim.pods.meddle()
        await asyncio.sleep(step["seconds"] * self._sim.rng.random())
        if not self._pod.is_alive:
            await asyncio.Future()

    async def _sleep(self, place, seconds):
        await self._call(place, lambda flow: flow.sleep(seconds))

    async def _now(self, place):
        await self._call(place, lambda flow: flow.now())

    async def _signal(self, place):
        await self._call(place, lambda flow: flow.wait_for_signal(place))

    async def _dependency(self, place):
        await self._call(place, lambda flow: flow.wait_for_workflow(DEPENDENCY))

    async def _loop(self, place, rounds, body):
        for number in range(rounds):
            await self._block(body, f"{place}r{number}")

    def _tasks(self, place, branches):
        return [asyncio.create_task(self._block(body, f"{place}b{number}")) for number, body in enumerate(branches)]

    async def _gather(self, place, branches):
        await asyncio.gather(*self._tasks(place, branches))

    async def _race(self, place, branches):
        tasks = self._tasks(place, branches)
        done, losers = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in losers:
            task.cancel()
        winner = done.pop()
        winner.result()
        await self._now(f"{place}won{tasks.index(winner)}")

    async def _timeout(self, place, seconds, body):
        try:
            async with asyncio.timeout(seconds):
                await self._block(body, place)
        except TimeoutError:
            await self._now(f"{place}late")

    async def _catch(self, place, body, handler):
        try:
            await self._block(body, place)
        except StepError:
            await self._block(handler, f"{place}caught")

    async def _cleanup(self, place, body, handler):
        """A retry drops the handler's calls, and takes the code down another path."""
        try:
            await self._block(body, place)
        except StepError:
            await self._block(handler, f"{place}cleanup")
            raise

    async def _quorum(self, place, programs, cancels):
        inputs = [{"program": program} for program in programs]
        names = await self._call(place, lambda flow: flow.start_workflows(self._pod.function, inputs))
        options = {"mode": "Quorum", "quorum": 2, "cancel_remaining": cancels}
        await self._call(f"{place}quorum", lambda flow: flow.wait_for_workflows(names, **options))

    async def _child(self, place, program):
        await self._call(place, lambda flow: flow.run_workflow(self._pod.function, {"program": program}))


def digest(seen):
    return zlib.crc32(repr(seen).encode())
