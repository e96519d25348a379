"""The simulator's own reading of the steps that wait for runs, apart from the engine's."""

from dataclasses import dataclass

from latchwork.api.names import GROUPS, WORKFLOWS

_KINDS = ("waitForWorkflow", "waitForWorkflows", "waitForAgents", "waitForWorkflowGroup", "waitForAgentGroup")


@dataclass
class Wait:
    place: object
    body: dict
    keys: list
    # The groups that the runs are members of. One that is applied by name may have been applied many times.
    groups: list

    @property
    def is_by_name(self):
        return "name" in self.body or "names" in self.body

    @property
    def is_single(self):
        return "name" in self.body and not self.groups

    @property
    def need(self):
        return 1 if self.body.get("mode") == "Any" else self.body.get("quorum", len(self.keys))


def waits_of(ledger, life):
    for place in life.plan.places.values():
        for kind in _KINDS:
            if kind in place.step and (wait := _wait(ledger, life, place, kind, place.step[kind])):
                yield wait


def _wait(ledger, life, place, kind, body):
    if kind == "waitForWorkflowGroup" and "name" in body:
        return None
    if "groupKey" in body or "namesFrom" in body:
        names = life.state.get(f"{body['resultKey']}_names")
        group = names and life.key.sibling(GROUPS, names[0].rpartition("-")[0])
        return names and Wait(place, body, [life.key.sibling(WORKFLOWS, name) for name in names], ledger.by_key[group])
    if "selector" in body:
        names = body["selector"]["matchExpressions"][0]["values"]
    else:
        names = body.get("names") or [body["name"]]
    return Wait(place, body, [life.key.resolve(name) for name in names], [])


def _counted(ledger, waiter, wait):
    """One that came after its waiter may have counted as failed."""
    born, is_strict = ledger.by_key[waiter][-1].born, wait.body.get("ifMissing") == "Fail"
    return [key for key in wait.keys if key in ledger.by_key and not (is_strict and ledger.by_key[key][0].born > born)]


def can_finish(ledger, life):
    """Whether it is sure to be on no cycle, going by the runs that have never let a waiter down."""
    runs = [run for run in ledger.live() if run.key.kind == WORKFLOWS]
    waits = {run.key: [wait for wait in waits_of(ledger, run) if not wait.groups] for run in runs}
    doubtful = {key for key, lives in ledger.by_key.items() if any(other.has_let_down for other in lives)}
    doubtful.discard(life.key)
    free = set()

    def is_free(key, wait):
        return len((free - doubtful).intersection(_counted(ledger, key, wait))) >= wait.need

    for _ in runs:
        free.update([key for key in waits if all(is_free(key, wait) for wait in waits[key])])
    # Of several waits side by side, the one that has failed must itself be stuck.
    failed = [wait for wait in waits[life.key] if wait.place.path == life.failed_frame.get("path")]
    is_blameless = any(is_free(life.key, wait) for wait in failed if wait.place.step.get("name") == life.status["step"])
    return (life.key in free or is_blameless) and len(ledger.by_key[life.key]) == 1
