"""One schedule of functions: the simulator's operators and faults, with two pods of the real worker."""

import logging
from dataclasses import replace
from functools import partial

from latchwork.controller.functions.performer import with_functions
from latchwork.worker.functions import attempts, endings
from sim.functions.logs import Logs
from sim.functions.pods import Pods
from sim.functions.programs import Programs
from sim.functions.promises import Promises
from sim.functions.user import User
from sim.simulation import Simulation


class _Absent:
    """Stands for the parts of the usual mix that these schedules lack: handlers, lasting faults and triggers."""

    def _ignore(self, *_):
        pass

    async def _pass(self, *_, **__):
        pass

    on_event = at_rest = _ignore
    call = check = outlast_the_storm = _pass


class FunctionSimulation(Simulation):
    def _set_the_scene(self, focus):
        logging.getLogger("latchwork.worker").disabled = True
        # A real traceback has the checkout's paths and lines, whose length would change the schedule.
        attempts.stored_traceback = endings.stored_traceback = lambda error: f"Traceback of {error!r}"
        self.faults = replace(self.faults, **focus.faults)
        self.programs, self.logs, self.pods = Programs(self.rng, focus), Logs(self), Pods(self)
        self.promises, self.user = Promises(self), User(self, focus)
        self.workload = self.lasting = self.triggers = _Absent()
        self.say(f"programs: {self.programs.by_name}")

    def _on_event(self, event, key, body):
        super()._on_event(event, key, body)
        self.user.on_event(event, key, body)

    def _start_operator(self):
        super()._start_operator()
        operator = self._operators[-1]
        operator._call_worker = with_functions(self.workload.call, partial(self.pods.open, operator))
        operator.reconciler.executor.cancel_call = partial(self.pods.cancel, operator)

    def on_crash(self, operator):
        for pod in self.pods:
            pod.disconnect(operator)
        super().on_crash(operator)

    def is_known(self, fact):
        """Whether every operator must know of this write. A rival's, or a late one, may not have reached it."""
        listed = (operator for operator in self._operators if operator.feeds[fact.kind].listed_at is not None)
        return not self.counts["rival"] and all(operator.knows(fact) for operator in listed)
