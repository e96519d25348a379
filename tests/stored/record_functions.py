"""Records parked and failed functions: `PYTHONPATH=tests python tests/stored/record_functions.py FILE`.

tests/functions/test_processes.py finishes them. As with `record.py`, a released recording is never made again.
"""

import os
import sys
from pathlib import Path

from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
from support.commands import latchwork
from support.namespace import Namespace, connect


def record(file):
    os.environ["ERA"] = "then"
    with Cluster() as cluster:
        port = free_port()
        cluster.start_worker(Path(__file__).parents[1] / "functions/process_functions.py", port)
        cluster.start_operator(f"http://127.0.0.1:{port}")
        ns = Namespace(cluster, connect(cluster), "recorded", None)
        ns.template("stored-child", {"delay": "1ms"})
        for name in ("parked", "to-cancel", "failed"):
            ns.run(name, {"function": "stored"}, budget={"calls": 3 if name == "failed" else 9})
        for name in ("parked", "to-cancel"):
            ns.until(name, phase="WaitingForSignal", waitingFor=["go"])
        ns.failed("failed", "BudgetExceeded")
        cluster.kill("operator")
        saved = latchwork("backup", "-n", ns.name, KUBECONFIG=cluster.kubeconfig)
        assert saved.returncode == 0, saved.stderr
    file.write_text(saved.stdout)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
