"""`latchwork lint`, on one file of three-step runs."""

_RUN = """\
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: r{number}
spec:
  steps:
    - waitForWorkflows: {{names: [{waits}]}}
    - compute: {{total: "state.count + {number}"}}
    - handler: publish
"""
# For each shape: the text of one run, then the exit code and a word of the output that show it was understood.
_SHAPES = {
    "a chain of waits": (lambda n: _RUN.format(number=n, waits=f"r{n + 1}"), 0, "no problems"),
    "each on a cycle behind the next": (lambda n: _RUN.format(number=n, waits=f"r{n}, r{n + 1}"), 1, "each other"),
    "each with an unknown field": (lambda n: _RUN.format(number=n, waits="") + "      retries: 3\n", 1, "retries"),
}


async def lint(rig):
    file = rig.ns.cluster.folder / "runs.yaml"
    for shape, (write, exits, prints) in _SHAPES.items():
        file.write_text("".join(map(write, range(rig.size))))
        await rig.command(shape, "lint", file, exits=exits, prints=prints)
