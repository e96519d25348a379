"""Fetches what a node needs beyond the embedded cluster's programs, and prints the PATH that finds them all."""

import asyncio
import tempfile
from pathlib import Path

import rattler

from latchwork.local.download import CHANNEL
from latchwork.local.folders import cache_folder
from latchwork.local.programs import PACKAGES, ensure_programs

KUBERNETES = next(package for package in PACKAGES if package.startswith("kubernetes-server"))


async def install(prefix):
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        scratch = Path(folder)
        records = await rattler.solve(
            [CHANNEL],
            [KUBERNETES.replace("server", "node"), "coredns"],
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, scratch / "prefix", cache_dir=scratch / "packages", show_progress=False)
        (scratch / "prefix").rename(prefix)


if __name__ == "__main__":
    control_plane = ensure_programs()
    node = cache_folder() / f"node-for-{control_plane.parent.name}"
    if not node.exists():
        asyncio.run(install(node))
    print(f"{control_plane}:{node / 'bin'}")
