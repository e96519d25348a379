"""Plays the Job controller and the kubelet on the embedded cluster, which runs neither."""

import json

from support.waiting import eventually

JOB = {"container": {"image": "localhost/any"}}
RUNNING = {"running": {}}


def exited(code, message=""):
    return {"terminated": {"exitCode": code, "message": message}}


def listed(ns, kind, run="w"):
    return json.loads(ns.kubectl("get", kind, "-l", f"latchwork.dev/job-of={run}", "-o", "json"))["items"]


def job_of(ns, run="w"):
    """The run's only Job, once its input exists."""
    eventually(lambda: listed(ns, "configmaps", run), f"the input of {run}'s Job")
    [job] = listed(ns, "jobs", run)
    return job


def request_of(ns, run="w"):
    """What the run's only Job is given."""
    [given] = eventually(lambda: listed(ns, "configmaps", run), f"the input of {run}'s Job")
    return json.loads(given["data"]["input.json"])


def retired_job(ns, run="w"):
    def find():
        return [job for job in listed(ns, "jobs", run) if "latchwork.dev/retired" in job["metadata"]["labels"]]

    return eventually(find, f"the Job of {run} to be retired")[0]


def patch(ns, kind, name, change, *flags):
    ns.kubectl("patch", kind, name, "--type=merge", "--patch", json.dumps(change), *flags)


def limit(ns, hard):
    """Creates a ResourceQuota, and waits until its usage has been counted."""
    ns.kubectl("create", "quota", "limit", f"--hard={hard}")
    eventually(lambda: ns.kubectl("get", "quota", "limit", "-o", "jsonpath={.status.used}"), "the quota to be counted")


def create_pod(ns, job, injected=(), **spec):
    """Creates the Job's pod, with `injected` containers before its own, and returns the pod's name."""
    name, template = job["metadata"]["name"], job["spec"]["template"]
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": job["metadata"]["uid"]}
    containers = [{"name": each, "image": each} for each in injected] + template["spec"]["containers"]
    metadata = template["metadata"] | {"name": name, "ownerReferences": [owner]}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
    pod["spec"] = template["spec"] | {"containers": containers} | spec
    eventually(lambda: ns.kubectl("get", "serviceaccounts", "-o", "name"), "the account that a pod needs")
    ns.kubectl("create", "-f", "-", stdin=json.dumps(pod))
    return name


def report(ns, pod, phase="Running", **states):
    """Sets the state of each container, by name."""
    common = {"image": "any", "imageID": "any", "ready": False, "restartCount": 0}
    statuses = [common | {"name": name, "state": state} for name, state in states.items()]
    status = {"phase": phase, "startTime": "2020-01-01T00:00:00Z", "containerStatuses": statuses}
    patch(ns, "pod", pod, {"status": status}, "--subresource=status")


def warn(ns, job, message):
    """Records the Event with which the Job controller says that a pod was refused."""
    about = {"kind": "Job", "namespace": ns.name} | {field: job["metadata"][field] for field in ("name", "uid")}
    event = {"apiVersion": "v1", "kind": "Event", "metadata": {"generateName": "refused-"}, "involvedObject": about}
    event |= {"type": "Warning", "reason": "FailedCreate", "message": f'pods "any" is forbidden: {message}'}
    ns.kubectl("create", "-f", "-", stdin=json.dumps(event))
