from latchwork.cli.views.run import ProgressView


def test_a_fan_out_gets_a_bar_that_is_filled_when_the_step_completes(ns, worker, capsys):
    worker.on("quick", {})
    ns.run("w", {"name": "both", "parallel": [{"handler": "quick"}, {"handler": "hold"}]})
    ns.saying("w", "1 of 2")
    view = ProgressView()
    view.show("w", ns.get("w"))
    assert capsys.readouterr().err.splitlines()[-1].endswith("w both  1/2")
    ns.finish("w", {})
    view.show("w", ns.get("w"))
    assert "w both  2/2" in capsys.readouterr().err
