"""The `container` and `pod` of a job, which the CRDs leave open."""

import json

import pytest

from latchwork.files.manifests import locate_manifests
from latchwork.tools.lint.findings import lint
from support.namespace import Cron, manifest


def job(pod=None, **container):
    return {"job": {"container": {"image": "busybox", **container}, "pod": pod or {}}}


def problems(document):
    return [problem.message for problem in lint(locate_manifests(json.dumps(document), "a.json"), "default")]


@pytest.mark.parametrize(
    ("step", "says"),
    [
        (job(comand=["echo"]), "container.comand: unknown field, did you mean command?"),
        (job(resources={"limit": {}}), "container.resources.limit: unknown field, did you mean limits?"),
        (job(env=[{"name": "A", "vale": "b"}]), "container.env[0].vale: unknown field, did you mean value?"),
        (job(working_dir="/"), "container.working_dir: unknown field, did you mean workingDir?"),
        (job(volumes=[]), "container.volumes: unknown field, it belongs under pod"),
        (job({"nodeSelecter": {}}), "pod.nodeSelecter: unknown field, did you mean nodeSelector?"),
        (job(command="echo a"), "container.command: it must be a list"),
        (job(env=[{"name": "A", "value": 1}]), "container.env[0].value: it must be text"),
        (job({"hostNetwork": "true"}), "pod.hostNetwork: it must be true or false"),
    ],
)
def test_a_mistake_is_named(step, says):
    [message] = problems(manifest("a", {"steps": [step]}))
    assert message.startswith(f"spec.steps[0].job.{says}")


def test_a_job_is_checked_wherever_it_stands():
    typo = job(comand=[])
    spec = {"steps": [{"parallel": [typo]}, {"set": typo, "compensate": typo}], "finally": [typo], "input": typo}
    found = problems(manifest("a", {"schedule": "@daily", "workflow": {"spec": spec}}, Cron))
    assert [message.partition(".job.")[0].removeprefix("spec.workflow.spec.") for message in found] == [
        "steps[0].parallel[0]",
        "steps[1].compensate",
        "finally[0]",
    ]


def test_what_kubernetes_takes_passes():
    pod = {
        "volumes": [{"name": "a", "emptyDir": {"sizeLimit": 1000}}, {"name": "b", "secret": {"defaultMode": 256}}],
        "tolerations": [{"operator": "Exists"}],
        "hostIPC": False,
        "nodeSelector": None,
    }
    step = job(
        pod,
        resources={"limits": {"cpu": 0.5, "memory": "1Gi", "nvidia.com/gpu": 1}},
        livenessProbe={"httpGet": {"port": "http"}},
        readinessProbe={"tcpSocket": {"port": 80}},
        lifecycle={"preStop": {"exec": {"command": ["true"]}}},
    )
    assert problems(manifest("a", {"steps": [step]})) == []


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        (
            {"jobDefaults": {"container": {"imag": "a"}}},
            "jobDefaults.container.imag: unknown field, did you mean image",
        ),
        ({"jobDefaults": {"metadata": {"labels": {"latchwork.dev/a": "b"}}}}, "are the operator's own"),
        ({"jobDefaults": {"metadata": {"annotations": {"a b": "c"}}}}, "a b is no valid key"),
        ({"workspace": {"size": "1GB"}}, "workspace.size: it must be a size above zero"),
        ({"workspace": {"size": "1Gi", "mountPath": "src"}}, "mountPath: it must be an absolute path"),
        ({"finally": [{"parallel": [{"job": {"script": "true"}}]}]}, "the job has no image"),
        ({"finally": [{"job": {"container": {"image": "a"}, "imageTag": "stat.tag"}}]}, "stat"),
    ],
)
def test_a_mistake_in_a_pipeline_is_named(spec, says):
    [message] = problems(manifest("a", {"steps": [job()]} | spec))
    assert says in message


def test_the_image_may_come_from_the_defaults():
    step = {"job": {"script": "true", "imageTag": "run.name"}}
    assert problems(manifest("a", {"steps": [step], "jobDefaults": {"container": {"image": "a"}}})) == []
