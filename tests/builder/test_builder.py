from datetime import date, timedelta

import pytest
import yaml
from pydantic import BaseModel

import latchwork
from latchwork import DefinitionError, Limits, Retry, WaitMode, call, from_state, job, matching, workflow
from latchwork.api.specs import WorkflowSpec
from latchwork.api.steps.step import STEP_KINDS, Step

BASE, CHILD = workflow("w"), workflow("child").set({"a": 1})

STEPS = [
    (BASE.run_block(CHILD, "r", input={"a_b": "1"}), "{block: child, resultKey: r, input: {a_b: '1'}}"),
    (
        BASE.for_each("xs", CHILD, mode="Quorum", quorum="80%", input={"x": "item"}, item_timeout=5),
        "{forEach: {itemsFrom: xs, block: child, mode: Quorum, quorum: 80%, input: {x: item}, timeout: 5s}}",
    ),
    (BASE.then("a").then("b", needs=[], result_key="r"), "{handler: b, needs: [], resultKey: r}"),
    (BASE.parallel(call("a", result_key="r")), "{parallel: [{handler: a, resultKey: r}]}"),
    (
        BASE.run_workflow("t", input={"a": "1"}, failures_key="f"),
        "{runWorkflow: {templateName: t, input: {a: '1'}, failuresKey: f}}",
    ),
    (BASE.wait_for_agents(failures_key="f"), "{waitForAgents: {failuresKey: f}}"),
    (
        BASE.then("h", args={"snake_key": None}, retry=Retry(2, 0.5), timeout=timedelta(minutes=1), compensate="undo"),
        "{handler: h, args: {snake_key: null}, retry: {attempts: 2, backoff: 0.5s}, timeout: 60s,"
        " compensate: {handler: undo}}",
    ),
    (
        BASE.then(job("img", ["make"], vars={"A": "state.a"}, output="LastLine"), continue_on_failure=True),
        "{job: {container: {image: img, command: [make]}, vars: {A: state.a}, output: LastLine},"
        " continueOnFailure: true}",
    ),
    (BASE.set({"timeout": 5}, name="n", when="true"), "{set: {timeout: 5}, name: n, when: 'true'}"),
    (BASE.compute({"a_b": "1"}), "{compute: {a_b: '1'}}"),
    (BASE.fail("why"), "{fail: why}"),
    (BASE.delay(100), "{delay: 100s}"),
    (BASE.parallel("a", call("b", keys=[])), "{parallel: [{handler: a}, {handler: b, keys: []}]}"),
    (
        BASE.then("a").repeat("a", "true", max_iterations=0),
        "{repeat: {backTo: a, until: 'true', maxIterations: 0}}",
    ),
    (
        BASE.for_each("xs", call("h", timeout="1s"), "r", mode=WaitMode.ANY, timeout="9s"),
        "{forEach: {itemsFrom: xs, handler: h, timeout: 1s, resultKey: r, mode: Any}, timeout: 9s}",
    ),
    (BASE.start_workflows("xs", "t", inherit=()), "{startWorkflows: {templateName: t, itemsFrom: xs, inherit: []}}"),
    (BASE.start_agents(from_state("xs"), "t"), "{startAgents: {templateName: t, itemsFrom: xs}}"),
    (BASE.run_workflow("t", "r"), "{runWorkflow: {templateName: t, resultKey: r}}"),
    (BASE.wait_for_workflow("a", name="n"), "{waitForWorkflow: {name: a}, name: n}"),
    (BASE.wait_for_workflow(from_state("a"), if_missing="Fail"), "{waitForWorkflow: {nameFrom: a, ifMissing: Fail}}"),
    (
        BASE.wait_for_workflows({"b", "a"}, WaitMode.QUORUM, "deps", quorum=2, grace_period=0),
        "{waitForWorkflows: {names: [a, b], mode: Quorum, resultKey: deps, quorum: 2, gracePeriod: 0s}}",
    ),
    (
        BASE.wait_for_workflows(matching({"a_b": "c"}, size=2, since="1h")),
        "{waitForWorkflows: {selector: {matchLabels: {a_b: c}}, size: 2, since: 1h}}",
    ),
    (BASE.wait_for_agents(), "{waitForAgents: {}}"),
    (BASE.wait_for_workflow_group(group_name="g"), "{waitForWorkflowGroup: {name: g}}"),
    (BASE.wait_for_agent_group(mode="Any"), "{waitForAgentGroup: {mode: Any}}"),
    (
        BASE.wait_for_resource("batch/v1", "Job", "j", "true", fail_when="false"),
        "{waitForResource: {apiVersion: batch/v1, kind: Job, name: j, until: 'true', failWhen: 'false'}}",
    ),
    (BASE.wait_for_signal(["a", "b"], match={"k": 1}), "{waitForSignal: {names: [a, b], match: {k: 1}}}"),
    (BASE.wait_for_decision(on_reject="Continue"), "{waitForDecision: {onReject: Continue}}"),
    (BASE.start_agents("xs", "t", detach=True), "{startAgents: {templateName: t, itemsFrom: xs, detach: true}}"),
    (BASE.function("f", keys=["a"], result_key="r"), "{function: f, keys: [a], resultKey: r}"),
    (BASE.then("a", queue_timeout=90), "{handler: a, queueTimeout: 90s}"),
    (BASE.parallel(call("a", queue_timeout="1h")), "{parallel: [{handler: a, queueTimeout: 1h}]}"),
    (BASE.wait_for_decision("d", correlation_key="id"), "{waitForDecision: {resultKey: d, correlationKey: id}}"),
]


def last_step(builder):
    return builder.manifests()[-1]["spec"]["steps"][-1]


@pytest.mark.parametrize(("builder", "written"), STEPS)
def test_a_method_writes_its_step(builder, written):
    assert last_step(builder) == yaml.safe_load(written)


def test_every_kind_of_step_has_a_method():
    assert {Step.model_validate(last_step(builder)).kind for builder, _ in STEPS} == set(STEP_KINDS)


def test_every_option_of_a_run_can_be_given():
    options = {"worker": "x", "retry": Retry(1), "deadline": 5, "limits": Limits(max_items=1), "ttl": "1m"}
    options |= {"job_defaults": latchwork.job_defaults("go"), "workspace": latchwork.Workspace("1Gi")}
    options |= {"queue": latchwork.Queue("q")}
    builder = workflow(
        "w", **options, inputs={}, compensate_on_failure=True, budget={"usd": 5}, visible_to=["*"], suspend=True
    )
    [run] = builder.run_block(CHILD).finally_("b").finally_(CHILD).manifests({})
    assert WorkflowSpec.model_json_schema()["properties"].keys() - run["spec"].keys() == {
        "forkFrom",
        "cancel",
        "retryGeneration",
        "templateName",
    }
    assert run["spec"]["ttlSecondsAfterFinished"] == 60
    assert run["spec"]["finally"] == [{"handler": "b"}, {"set": {"a": 1}}]
    assert workflow("w", template="t").manifests()[0]["spec"] == {"templateName": "t"}


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: workflow("Not_A_Name"), "metadata.name"),
        (lambda: workflow("w", ttl="soon"), "ttl"),
        (lambda: workflow("w", template="t").then("a"), "takes no steps"),
        (lambda: BASE.manifests(), "has no steps"),
        (lambda: BASE.then(print), "print is no handler"),
        (lambda: BASE.then("a", retires=3), "retires"),
        (lambda: BASE.delay(-1), "step 1: delay"),
        (lambda: BASE.wait_for_workflows(["a"], WaitMode.QUORUM), "needs quorum"),
        (lambda: BASE.wait_for_workflows("ids"), "from_state"),
        (lambda: BASE.wait_for_workflow(CHILD), "dispatch()"),
        (lambda: BASE.run_workflow(workflow("c", ttl=1).then("a")), "ttlSecondsAfterFinished"),
        (lambda: BASE.compute({"a": "1 +"}).manifests(), "step compute"),
        (lambda: BASE.repeat("nowhere", "true").manifests(), "nowhere"),
        (lambda: CHILD.manifests({"a": [float("nan")]}), "input.a[0] is NaN"),
        (lambda: CHILD.manifests({"a": 2**63}), "64 bits"),
        (lambda: CHILD.manifests([1]), "input is of type list"),
        (lambda: CHILD.manifests(name="a", idempotency_key="b"), "either"),
        (lambda: CHILD.manifests(idempotency_key=""), "not empty"),
        (lambda: job("img", "make test"), "list of words"),
    ],
)
def test_a_mistake_is_one_line(build, words):
    with pytest.raises(DefinitionError) as raised:
        build()
    assert words in str(raised.value) and "\n" not in str(raised.value)


def test_a_builder_shares_nothing_with_its_arguments_or_results():
    values = {"list": [1]}
    builder = BASE.set(values)
    values["list"].append(2)
    last_step(builder)["set"]["list"].append(3)
    builder.then("more")
    assert last_step(builder) == {"set": {"list": [1]}}


def test_input_may_be_a_model():
    class Brief(BaseModel):
        due: date

    assert CHILD.manifests(Brief(due=date(2030, 1, 2)))[0]["spec"]["input"] == {"due": "2030-01-02"}


def test_children_are_templates_named_by_their_content():
    def names(values):
        middle = workflow("m" * 63).run_workflow(workflow("leaf").set(values))
        return [each["metadata"]["name"] for each in BASE.run_workflow(middle).run_workflow(middle).manifests()[:-1]]

    assert [len(name) for name in names({"a": 1, "b": 2})] == [21, 63]
    assert names({"a": 1, "b": 2}) == names({"b": 2, "a": 1})
    assert not set(names({"a": 1})) & set(names({"a": 2}))


def test_kubectl_runs_the_yaml(ns):
    builder = workflow("parent").run_workflow(CHILD).set({"words": ["no", "1e3", "0o7"]})
    ns.kubectl("apply", "-f", "-", stdin=builder.to_yaml({"n": 1}))
    assert ns.completed("parent") == {"n": 1, "a": 1, "words": ["no", "1e3", "0o7"]}


def test_every_export_loads():
    assert all(getattr(latchwork, name).__name__ == name for name in latchwork.__all__)


def test_a_pipeline_of_jobs():
    defaults = latchwork.job_defaults("go", labels={"team_name": "a"}, pod={"nodeSelector": {"pool": "b"}})
    workspace = latchwork.Workspace("1Gi", mount_path="/src", keep=True)
    step = job(script="go test", image_tag="state.go", annotations={"Example.com/note": "c"}, output="Text")
    [run] = workflow("w", job_defaults=defaults, workspace=workspace).then(step).manifests()
    assert run["spec"] == yaml.safe_load("""
        jobDefaults: {metadata: {labels: {team_name: a}}, container: {image: go}, pod: {nodeSelector: {pool: b}}}
        workspace: {size: 1Gi, mountPath: /src, keep: true}
        steps:
          - job: {metadata: {annotations: {Example.com/note: c}}, script: go test, imageTag: state.go, output: Text}
    """)
    with pytest.raises(DefinitionError, match=r"workspace\.size"):
        workflow("w", workspace=latchwork.Workspace("1GB"))
    with pytest.raises(DefinitionError, match="the operator's own"):
        job("go", labels={"latchwork.dev/root": "a"})
