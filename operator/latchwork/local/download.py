"""Installs conda-forge packages with py-rattler, under a progress bar."""

import asyncio
import platform
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler
from rattler import exceptions
from rattler.install import InstallerReporter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from latchwork.api.errors import LatchworkError

CHANNEL = "conda-forge"
# kubernetes-server asks for the kubelet, which a cluster without nodes never runs.
UNUSED_PACKAGES = ("kubernetes-node",)
OTHER_CLUSTER = (
    "use kind (`kind create cluster`) or any other cluster: "
    "`latchwork crds | kubectl apply -f -`, then `latchwork operator --worker-url URL`"
)


class DownloadBar(InstallerReporter):
    """One bar for all packages."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
        self.display = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._task = self.display.add_task("Reading the index", total=None)
        self._received: dict[int, int] = {}

    def expect(self, total_bytes: int) -> None:
        self.display.update(self._task, description="Downloading", total=total_bytes)

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        self.display.update(self._task, completed=sum(self._received.values()))


def download(packages: Sequence[str], scratch: Path, final_prefix: Path) -> Path:
    """Return a folder inside `scratch` that is ready to be renamed to `final_prefix`."""
    bar = DownloadBar()  # type: ignore[abstract]  # the other callbacks do nothing by default

    async def install() -> None:
        solved = await rattler.solve(
            [CHANNEL],
            packages,
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        records = [record for record in solved if record.name.normalized not in UNUSED_PACKAGES]
        bar.expect(sum(record.size or 0 for record in records))
        await rattler.install(
            records,
            scratch / "prefix",
            cache_dir=scratch / "packages",
            alternative_target_prefix=final_prefix,
            reporter=bar,
        )

    try:
        with bar.display:
            asyncio.run(install())
    except exceptions.SolverError as error:
        machine = f"{sys.platform} on {platform.machine()}"
        raise LatchworkError(f"conda-forge has no Kubernetes control plane for {machine}; {OTHER_CLUSTER}") from error
    except (exceptions.GatewayError, exceptions.InstallerError) as error:
        cause = " ".join(str(error).split())
        raise LatchworkError(f"cannot fetch from conda-forge ({cause}); try again, or {OTHER_CLUSTER}") from error
    return scratch / "prefix"
