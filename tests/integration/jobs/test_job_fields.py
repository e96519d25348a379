"""How metadata, defaults, scripts and tags shape a Job."""

import json

import pytest

from latchwork.api.failures import StepFailure
from latchwork.controller.jobs.outcomes import output_as_text
from latchwork.controller.jobs.resolving import with_tag
from support.jobs import JOB, job_of, listed
from support.namespace import manifest
from support.waiting import eventually

DIGEST = "sha256:" + "0a" * 32


def env(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def test_a_job_is_laid_over_the_defaults(ns):
    defaults = {
        "metadata": {"labels": {"team": "news", "queue": "slow"}, "annotations": {"example.com/cost": "7"}},
        "container": {
            "image": "registry:5000/tool:old",
            "env": env(KEPT="default", REPLACED="default", RUN="default"),
            "resources": {"limits": {"cpu": "1", "memory": "1Gi"}},
            "args": ["default"],
        },
        "pod": {"nodeSelector": {"pool": "batch"}},
    }
    job = {
        "metadata": {"labels": {"queue": "fast"}},
        "container": {"env": env(REPLACED="own"), "resources": {"limits": {"cpu": "2"}}, "args": ["own"]},
        "imageTag": "run.name + '-' + state.version",
        "vars": {"RUN": "run.namespace"},
    }
    spec = {"steps": [{"job": job}], "jobDefaults": defaults, "input": {"version": "1.2"}}
    ns.create("w", spec, labels={"app": "mine", "latchwork.dev/root": "forged"})
    made = job_of(ns)
    ours = {"latchwork.dev/job-of": "w", "latchwork.dev/root": "w"}
    for metadata in (made["metadata"], made["spec"]["template"]["metadata"]):
        assert metadata["labels"].items() >= (ours | {"team": "news", "queue": "fast"}).items()
        assert "app" not in metadata["labels"]
        assert metadata["annotations"]["example.com/cost"] == "7"
    pod = made["spec"]["template"]["spec"]
    [container] = pod["containers"]
    assert (container["image"], container["args"]) == ("registry:5000/tool:w-1.2", ["own"])
    assert container["resources"]["limits"] == {"cpu": "2", "memory": "1Gi"}
    assert container["env"][3:] == env(KEPT="default", REPLACED="own")
    assert pod["nodeSelector"] == {"pool": "batch"}
    [config_map] = listed(ns, "configmaps")
    assert (config_map["metadata"]["labels"], config_map["data"]["RUN"]) == (ours, ns.name)


@pytest.mark.parametrize(("padding", "config_maps"), [(0, 1), (1_000_000, 2)])
def test_a_script_reaches_the_pod_as_a_file_and_verbatim(ns, padding, config_maps):
    script = "print('$(HOME) {{x}} é')\r\n" * 4000
    job = {"container": {"image": "python", "command": ["python", "-u"]}, "script": script}
    ns.run("w", {"job": job}, input={"padding": "x" * padding})
    eventually(lambda: len(listed(ns, "configmaps")) == config_maps, "the ConfigMaps")
    pod = job_of(ns)["spec"]["template"]["spec"]
    assert pod["containers"][0]["command"] == ["python", "-u", "/var/run/latchwork-script/script"]
    assert "print" not in json.dumps(pod)
    source = pod["volumes"][-1]["configMap"]
    data = {each["metadata"]["name"]: each["data"] for each in listed(ns, "configmaps")}
    assert data[source["name"]][source["items"][0]["key"]] == script


@pytest.mark.parametrize(
    ("job", "reason", "cause"),
    [
        (JOB | {"imageTag": "'1/other'"}, "ExpressionError", "neither a tag"),
        (JOB | {"imageTag": "1.10"}, "ExpressionError", "must be a string"),
        ({"script": "true"}, "StepFailed", "no image"),
        (JOB | {"metadata": {"labels": {"no spaces": "x"}}}, "InvalidDefinition", "no spaces"),
    ],
)
def test_a_job_that_cannot_be_made_fails_with_the_cause(ns, job, reason, cause):
    ns.run("w", {"job": job})
    assert cause in ns.failed("w", reason)["message"]
    assert not listed(ns, "jobs")


@pytest.mark.parametrize("field", ["labels", "annotations"])
def test_the_operators_own_keys_are_refused(ns, field):
    metadata = {"metadata": {field: {"latchwork.dev/job-of": "other"}}}
    for spec in ({"steps": [{"job": JOB | metadata}]}, {"steps": [{"job": JOB}], "jobDefaults": metadata}):
        assert f"{field} under latchwork.dev/" in ns.refusal(manifest("w", spec))


@pytest.mark.parametrize("image", ["host:5000/app", "host:5000/app:old", f"host:5000/app:old@{DIGEST}"])
@pytest.mark.parametrize(("tag", "joint"), [("v1.2_A-b", ":"), (DIGEST, "@"), (f"v1@{DIGEST}", ":")])
def test_a_tag_leaves_the_repository_alone(image, tag, joint):
    assert with_tag(image, tag) == f"host:5000/app{joint}{tag}"


@pytest.mark.parametrize("tag", ["", "-a", ".a", "a" * 129, "5000/other", "a b", "v1\n", "a:b", DIGEST[:-1], "é", None])
def test_what_is_no_tag_is_refused(tag):
    with pytest.raises(StepFailure, match="imageTag"):
        with_tag("app", tag)


@pytest.mark.parametrize(
    ("log", "text"), [(b"", ""), (b"007", "007"), (b" a\n\n", " a\n"), (b"a\r\n", "a"), (b'{"a": 1}\n', '{"a": 1}')]
)
def test_text_loses_only_its_last_newline(log, text):
    assert output_as_text(log) == {"result": text}


def test_a_log_that_is_not_text_is_refused():
    with pytest.raises(StepFailure, match="not UTF-8"):
        output_as_text(b"\xff")
