import itertools

import pykube

from support.namespace import API_VERSION

_numbers = itertools.count()


class Signal(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowSignal", "workflowsignals"


def send(ns, run, name, **data):
    # Names that sort against the order of sending, so that a test of "oldest first" cannot pass by them.
    ns.create(f"signal-{10**6 - next(_numbers)}", {"workflowName": run, "name": name, "data": data}, Signal)
