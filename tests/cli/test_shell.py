"""The page's commands, the kubectl plugin and completion, as a shell runs them."""

import json
import subprocess
import sys

from support.commands import only_line
from support.snippets import blocks
from support.waiting import eventually


def test_every_command_of_the_page(cli, ns):
    [article] = blocks("docs/cli.md", "yaml")
    (cli.folder / "article.yaml").write_text(article)
    # The last word keeps bash from replacing itself, as completion is installed for the parent shell.
    script = "".join(blocks("docs/cli.md", "sh")) + "true"
    done = cli.execute("bash", "-e", "-o", "pipefail", "-c", script)
    assert done.returncode == 0, done.stderr
    for text in ('"headline": "All about trams"', "headline: All about buses", "retrying article"):
        assert text in done.stdout
    assert ns.ended("second")["phase"] == "Cancelled"
    decision = {"outcome": "rejected", "data": {"note": "cite the sources"}, "by": "admin"}
    assert ns.ended("article")["state"]["decision"] == decision

    ns.run("other", {"delay": "1h"})
    press_tab = "COMP_WORDS=(latchwork get ar); COMP_CWORD=2; _latchwork_completion latchwork; echo ${COMPREPLY[@]}"
    assert cli.execute("bash", "-c", f"source ~/.bashrc; {press_tab}").stdout == "article\n"


def test_kubectl_runs_and_completes_the_plugin(cli, new_namespace):
    other = new_namespace()
    other.run("far", {"set": {"a": 1}})
    other.template("far-template", {"delay": "1s"})
    other.completed("far")
    assert json.loads(cli.execute("kubectl", "latchwork", "state", "far", "-n", other.name).stdout) == {"a": 1}
    assert "no run named far" in only_line(cli.execute("kubectl", "latchwork", "state", "far"))

    def completions(*words):
        return cli.execute("kubectl", "__complete", "latchwork", *words).stdout.split()[:-1]

    assert completions("appr") == ["approve"]
    assert completions("get", "-n", other.name, "") == ["far"]
    assert completions("run", "-n", other.name, "--template", "f") == ["far-template"]
    assert completions("get", "--kubeconfig", "absent", "") == []


def test_the_page_s_server_tells_a_terminal_that_it_is_listing(cli):
    with cli.started("ui", terminal=True) as (process, shown):
        assert process.stdout.readline().startswith("Page: http")
        eventually(lambda: "Listing the runs" in shown(), shown)


def test_help_loads_nothing_slow():
    check = "import latchwork.cli.main, sys; print({'aiohttp', 'kubernetes', 'pydantic', 'yaml'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
