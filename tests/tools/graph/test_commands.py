import json
import re
import shlex
import subprocess

import pytest
import yaml

from support import accounts
from support.commands import LATCHWORK, isolated_environment, latchwork, only_line
from support.snippets import blocks

PAGE = "docs/why.md"


@pytest.fixture
def cli(ns):
    return lambda *args: latchwork(*args, "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)


def test_the_page_shows_what_the_commands_print(ns, cli):
    ns.kubectl("apply", "-f", "-", stdin=blocks(PAGE, "yaml")[0])
    ns.completed("research")
    ns.parked("synthesis", "reserch")
    ns.parked("publish", "synthesis")
    shown = [part.split("\n", 1) for block in blocks(PAGE, "console") for part in re.split(r"(?m)^\$ ", block)[1:]]
    assert len(shown) == 5
    for command, output in shown:
        done = cli(*shlex.split(command)[1:])
        assert (done.stderr, done.stdout.replace(ns.name, "default")) == ("", output)


def test_hostile_text_stays_text(ns, cli):
    name = 'x\x1b[2J"] --> <b>`[red]\\N&lt;\n%%{init}%%'
    ns.run("a", {"name": name, "waitForSignal": {"name": name}})
    ns.until("a", phase="WaitingForSignal")
    for command in ("why", "tree"):
        printed = cli(command, "a").stdout
        assert "\x1b" not in printed and "[red]" in printed
    labels = re.findall(r'(?m)^  n\d\["(.*)"\]$', cli("graph", "a").stdout)
    assert len(labels) == 2 and not re.search(r'["<>`%&\\\]]', "".join(labels).replace("<br>", ""))
    assert (
        r'label="signal x\\x1b[2J\"] --> <b>`[red]\\N&amp;lt;\\n%%{init}%%\nAwaited"'
        in cli("graph", "a", "-o", "dot").stdout
    )
    assert yaml.safe_load(cli("why", "a", "-o", "yaml").stdout)["nodes"][1]["name"] == name
    assert json.loads(cli("tree", "a", "-o", "json").stdout)["nodes"][1]["name"] == name


def test_tree_shows_earlier_and_later_waits_and_children_and_watches_to_the_end(ns):
    ns.template("leaf", {"set": {}})
    ns.run("before", {"set": {}})
    ns.hold("now", "after")
    steps = [{"waitForWorkflow": {"name": name}} for name in ("before", "now", "after")]
    ns.run("top", {"runWorkflow": {"templateName": "leaf"}}, *steps)
    ns.parked("top", "now")
    command = [*LATCHWORK, "tree", "top", "--watch", "-n", ns.name]
    environment = isolated_environment(KUBECONFIG=ns.cluster.kubeconfig)
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as watching:
        try:
            first = [watching.stdout.readline() for _ in range(5)]
            ns.finish("now")
            ns.finish("after")
            rest = watching.stdout.read()
            assert watching.wait() == 0
        finally:
            watching.kill()
    starts = (
        "top  WaitingFor",
        "├── * waits for now",
        "├── waited for before",
        "├── will wait for after",
        "└── started top-",
    )
    assert [line[: len(start)] for line, start in zip(first, starts, strict=True)] == list(starts)
    assert rest.split("\n\n")[-1].lstrip().startswith("top  Completed")


def test_a_wrong_name_or_no_permission_is_one_line(ns, cli, tmp_path):
    ns.run("research", {"set": {}})
    assert "did you mean research?" in only_line(cli("why", "reserch"))
    ns.kubectl("create", "serviceaccount", "nobody")
    assert "no permission" in only_line(
        cli("tree", "research", "--kubeconfig", accounts.kubeconfig(ns, "nobody", tmp_path))
    )
