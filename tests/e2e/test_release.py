"""What the release runs, and what is left when it goes."""

from e2e.installation import OPERATOR_NAMESPACE, POD_PATIENCE_SECONDS, RELEASE, WORKER_NAMESPACE, succeeded
from support.waiting import eventually

INSPECT = """
import os, shutil
print(os.getuid(), bool(os.statvfs("/").f_flag & os.ST_RDONLY), any(map(shutil.which, ["cc", "gcc", "clang"])))
"""


def fill(cluster, ns, image):
    """Leave a parked run, and a run whose pod is running."""
    ns.run("parked", {"waitForWorkflows": {"names": ["later"]}})
    ns.run(
        "busy", {"job": {"container": {"image": image, "command": ["sh", "-c", "trap exit TERM; sleep 999 & wait"]}}}
    )
    ns.parked("parked", "later")
    eventually(lambda: cluster.read(ns.name, "pods", "--field-selector=status.phase=Running")["items"], "the job's pod")


def delete_namespace(cluster, ns):
    succeeded(cluster.kubectl("delete", "namespace", ns.name, f"--timeout={POD_PATIENCE_SECONDS}s"))
    assert "NotFound" in cluster.kubectl("get", "namespace", ns.name).stderr


def test_the_pods_run_where_the_restricted_level_is_enforced(cluster, shell_image):
    for namespace in (OPERATOR_NAMESPACE, WORKER_NAMESPACE):
        plain = cluster.kubectl("run", "plain", "--image", shell_image, "--namespace", namespace, "--dry-run=server")
        assert 'violates PodSecurity "restricted' in plain.stderr
        (deployment,) = cluster.read(namespace, "deployments")["items"]
        inside = ("exec", "--namespace", namespace, f"deployment/{deployment['metadata']['name']}", "--")

        assert succeeded(cluster.kubectl(*inside, "python", "-c", INSPECT)).split() == ["65532", "True", "False"]


def test_a_namespace_with_work_in_flight_can_be_deleted(cluster, ns, shell_image):
    fill(cluster, ns, shell_image)

    delete_namespace(cluster, ns)


def test_uninstalling_deletes_no_run_and_blocks_nothing(cluster, new_namespace, shell_image):
    kept, doomed = new_namespace(), new_namespace()
    for namespace in (kept, doomed):
        fill(cluster, namespace, shell_image)
    before = {run["metadata"]["uid"] for run in kept.list()}

    try:
        cluster.helm("uninstall", RELEASE)
        eventually(lambda: not cluster.operator_pods(), "the operator's pods to end")
        delete_namespace(cluster, doomed)
        assert {run["metadata"]["uid"] for run in kept.list() if "deletionTimestamp" not in run["metadata"]} == before
    finally:
        cluster.install()

    kept.run("later", {"job": {"container": {"image": shell_image, "command": ["true"]}}})
    kept.completed("parked")
    assert kept.status("busy")["phase"] == "Running"
