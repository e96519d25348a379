"""The faults short of a kill. Each is given `feed`, which submits the runs that are to meet it."""

import json
import time

from support.waiting import eventually

KINDS = ("workflows", "workflowgroups", "workflowsignals", "workflowchunks")


def stall_some_watches(rig, ns, chance, feed):
    rig.proxy.stalled_kinds = chance.sample(KINDS, chance.randint(1, len(KINDS)))
    feed()
    time.sleep(chance.uniform(0.3, 1.5))
    rig.proxy.stalled_kinds = ()


def cut_watches(rig, ns, chance, feed):
    rig.proxy.stalled_kinds = KINDS
    feed()
    rig.proxy.cut_watches()
    rig.proxy.stalled_kinds = ()


def lose_replies(rig, ns, chance, feed):
    rig.proxy.replies_to_lose = chance.randint(5, 30)
    feed()


def rotate_token(rig, ns, chance, feed):
    refusals = rig.proxy.counts["replies 401"]
    rig.rotate_token()
    feed()

    def is_refused():
        rig.proxy.cut_watches()  # An idle operator would send no request.
        return rig.proxy.counts["replies 401"] > refusals

    # The API server believes a token for up to 10 s after it last checked.
    eventually(is_refused, "the old token to be refused", interval=1)


def fill_quota(rig, ns, chance, feed):
    """No child or group can be created. There is no quota controller, so its status is written here."""
    rig.proxy.stalled_kinds = KINDS
    feed()
    full = {f"count/{kind}.latchwork.dev": "1" for kind in ("workflows", "workflowgroups")}
    ns.apply({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "full"}, "spec": {"hard": full}})
    status = json.dumps({"status": {"hard": full, "used": full}})
    ns.kubectl("patch", "quota/full", "--subresource=status", "--type=merge", "-p", status)
    refusals, deadline = rig.proxy.counts["replies 403"], time.monotonic() + 5
    rig.proxy.stalled_kinds = ()
    # These runs may happen to start no child.
    eventually(lambda: rig.proxy.counts["replies 403"] > refusals or time.monotonic() > deadline, "a refusal")
    time.sleep(chance.uniform(0, 1))
    ns.kubectl("delete", "quota/full")


ALL = (stall_some_watches, cut_watches, lose_replies, rotate_token, fill_quota)
