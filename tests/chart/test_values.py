"""What the chart makes of its values, with no cluster."""

import re
from importlib.metadata import version
from inspect import getsource

import pytest
import yaml

from latchwork.controller.telemetry import metrics, queues
from support.chart import CHART, helm, output, refusal, render

MONITORED = {"serviceMonitor": {"enabled": True, "labels": {"team": "a"}}, "prometheusRule": {"enabled": True}}


def worker(name="news", **fields):
    return {"workers": {name: {"image": "localhost/news:1"} | fields}}


def test_the_chart_lints_with_every_part_on():
    values = MONITORED | worker(autoscaling={"maxReplicas": 3}) | {"networkPolicy": {"enabled": True}}
    assert "0 chart(s) failed" in output(helm("lint", "--strict", CHART, values=values))


def test_the_chart_has_the_packages_version():
    chart = yaml.safe_load((CHART / "Chart.yaml").read_text())
    assert chart["version"] == chart["appVersion"] == version("latchwork")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"image": {}}, "image.repository is required"),
        ({"image": {"repository": "localhost:5000/latchwork:1"}}, "/image/repository"),
        ({"image": {"repository": "latchwork", "tag": 1.10}}, "/image/tag"),
        ({"namespaceStorage": "1GB"}, "/namespaceStorage"),
        ({"namespaceStorage": "0"}, "/namespaceStorage"),
        ({"replica": 3}, "'replica' not allowed"),
        ({"namespaces": ["a", "a"]}, "/namespaces"),
        ({"namespaces": [""]}, "/namespaces/0"),
        ({"workers": {"news": {}}}, "missing property 'image'"),
        (worker("News_Room"), "News_Room"),
        (worker("latchwork"), "the operator's own name"),
        (worker(serviceAccountName="latchwork"), "the operator's account"),
        (worker(namespace="b") | {"namespaces": ["a"]}, "not in `namespaces`"),
        (worker(autoscaling={"minReplicas": 3, "maxReplicas": 2}), "above maxReplicas"),
        (worker(autoscaling={"maxReplicas": 2}, resources={"limits": {"memory": "1Gi"}}), "requests.cpu"),
        ({"prometheusRule": {"enabled": True}}, "needs serviceMonitor.enabled"),
    ],
)
def test_bad_values_are_refused_with_the_cause(values, cause):
    assert cause in refusal(helm("template", "latchwork", CHART, values=values))


def test_a_worker_is_reached_through_its_service_and_knows_who_may_call():
    own = {"name": "GREETING", "value": 'a: "b"\n{{ c }}'}
    objects = render(**worker(namespace="desk", env=[own], replicas=0, podLabels={"app.kubernetes.io/name": "x"}))
    deployment, service = objects["Deployment", "news"], objects["Service", "news"]
    pod = deployment["spec"]["template"]
    assert deployment["metadata"]["namespace"] == service["metadata"]["namespace"] == "desk"
    assert deployment["spec"]["replicas"] == 0
    assert service["spec"]["selector"] == pod["metadata"]["labels"]
    assert service["spec"]["ports"] == [{"name": "http", "port": 80, "targetPort": "http"}]
    assert pod["spec"]["containers"][0]["env"] == [
        {"name": "LATCHWORK_WORKER", "value": "news"},
        {"name": "LATCHWORK_OPERATOR", "value": "ops/latchwork"},
        own,
    ]


def container(objects, name):
    return objects["Deployment", name]["spec"]["template"]["spec"]["containers"][0]


@pytest.mark.parametrize(("values", "limit"), [({}, "1Gi"), ({"namespaceStorage": "2.5Gi"}, "2.5Gi")])
def test_the_operator_gets_the_storage_limit_and_listens_on_both_families(values, limit):
    args = container(render(**values), "latchwork")["args"]
    assert {f"--namespace-storage={limit}", "--http-address=:8080"} <= set(args)


def test_a_worker_is_probed_for_liveness_once_it_has_started():
    probed = container(render(**worker()), "news")
    assert (
        probed["livenessProbe"]["httpGet"] == probed["startupProbe"]["httpGet"] == {"path": "/healthz", "port": "http"}
    )


def test_an_upgrade_leaves_the_count_of_replicas_to_the_autoscaler():
    objects = render(**worker(replicas=2, autoscaling={"maxReplicas": 5}))
    assert "replicas" not in objects["Deployment", "news"]["spec"]
    assert objects["HorizontalPodAutoscaler", "news"]["spec"]["maxReplicas"] == 5


def test_network_policies_admit_only_the_operator_to_workers_and_nobody_to_the_operator():
    objects = render(**worker(), networkPolicy={"enabled": True})
    (rule,) = objects["NetworkPolicy", "news"]["spec"]["ingress"]
    operator = objects["Deployment", "latchwork"]["spec"]["selector"]
    namespace = {"matchLabels": {"kubernetes.io/metadata.name": "ops"}}
    assert rule["from"] == [{"namespaceSelector": namespace, "podSelector": operator}]
    assert objects["NetworkPolicy", "latchwork"]["spec"] == {"podSelector": operator, "policyTypes": ["Ingress"]}


def test_alerts_use_metrics_that_exist_from_this_releases_monitor():
    objects = render(**MONITORED)
    monitor, service = objects["ServiceMonitor", "latchwork"], objects["Service", "latchwork-metrics"]
    assert monitor["metadata"]["labels"]["team"] == "a"
    assert monitor["spec"]["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    (group,) = objects["PrometheusRule", "latchwork"]["spec"]["groups"]
    assert group["rules"]
    for rule in group["rules"]:
        assert 'namespace="ops",job="latchwork-metrics"' in rule["expr"]
        for name in re.findall(r"latchwork_\w+", rule["expr"]):
            assert f'"{name.removesuffix("_bucket")}"' in getsource(metrics) + getsource(queues)
