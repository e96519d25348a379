"""A handler and a function that go on until a wave ends, so that every fault meets both in mid-flight."""

from chaos import audit, workload
from chaos.rig import drain, submit


class LastingRuns:
    def __init__(self, rig, namespace):
        self._rig, self._ns, self._end = rig, rig.namespace(namespace), rig.cluster.folder / f"{namespace}.end"
        handler = workload.run("handler", workload.work("out", until=str(self._end)))
        function = workload.run("function", workload.function("lasting", until=str(self._end)))
        submit(self._ns, [workload.Graph([handler, function])])
        self._ns.saying("handler", "reading")
        self._ns.until("function", lambda _: rig.results(self._ns))

    def check(self):
        """End both. Return the handler's calls."""
        self._end.touch()
        drain(self._ns)
        assert {self._ns.status(name)["phase"] for name in ("handler", "function")} == {"Completed"}
        audit.outcomes(self._rig, self._ns)
        calls = [call for call in self._rig.calls(self._ns) if call["run"] == "handler"]
        assert all(call["page"] for call in calls[1:]), f"the handler began again from nothing: {calls}"
        self._ns.clear()
        return calls
