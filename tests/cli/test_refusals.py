"""A wrong name, no permission or no cluster gives one line and a non-zero exit, from every command."""

from concurrent.futures import ThreadPoolExecutor

import yaml

from latchwork.local.process import free_port
from support import accounts
from support.commands import only_line

COMMANDS = [
    *(f"{command} NAME" for command in ("get", "state", "logs", "approve", "reject", "suspend", "resume")),
    *(f"{command} NAME{flag}" for command in ("cancel", "retry") for flag in ("", " --tree")),
    "signal NAME go",
    "run --template NAME",
    "run --template NAME --detach",
]


def assert_each_says(cli, text, name, *flags):
    def line(command):
        return only_line(cli.attempt(*command.replace("NAME", name).split(), *flags))

    with ThreadPoolExecutor(2) as pool:
        lines = dict(zip(COMMANDS, pool.map(line, COMMANDS), strict=True))
    assert {command: line for command, line in lines.items() if text not in line} == {}


def test_a_wrong_name(cli, ns):
    ns.hold("research")
    ns.template("research", {"delay": "1s"})
    assert_each_says(cli, "did you mean research?", "reserch")


def test_no_permission(cli, ns):
    ns.hold("research")
    ns.kubectl("create", "serviceaccount", "nobody")
    kubeconfig = accounts.kubeconfig(ns, "nobody", cli.folder)
    assert_each_says(cli, "no permission", "research", "-n", ns.name, "--kubeconfig", kubeconfig)


def test_no_cluster(cli):
    settings = yaml.safe_load(cli.kubeconfig.read_text())
    settings["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{free_port()}"
    assert_each_says(cli, "cannot reach the cluster", "research", "--kubeconfig", cli.save("stopped", settings))


def test_no_kubeconfig_context_or_namespace(cli, ns):
    ns.template("t", {"delay": "1s"})
    assert "absent" in only_line(cli.attempt("get", "w", "--kubeconfig", "absent"))
    assert "elsewhere" in only_line(cli.attempt("get", "w", "--context", "elsewhere"))
    assert "nowhere" in only_line(cli.attempt("run", "--template", "t", "-n", "nowhere"))


def test_a_folder_for_the_crds_that_is_a_file(cli):
    assert "cannot write to the folder kubeconfig" in only_line(cli.attempt("crds", "--out", "kubeconfig"))
