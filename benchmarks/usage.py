"""What the embedded cluster's processes have used, from Linux's counters and etcd's."""

import os
import re
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from latchwork.local.etcd import SOCKET


def _proc(cluster, component, file):
    return Path(f"/proc/{cluster.processes[component].pid}/{file}").read_text()


def cpu_seconds(cluster, component):
    stat = _proc(cluster, component, "stat").rpartition(")")[2].split()
    return (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(cluster, component, peak=False):
    field = "VmHWM" if peak else "VmRSS"
    return int(re.search(rf"{field}:\s*(\d+)", _proc(cluster, component, "status"))[1]) / 2**10


def reset_peak(cluster, component):
    Path(f"/proc/{cluster.processes[component].pid}/clear_refs").write_text("5")


async def etcd_bytes(cluster):
    """The bytes that have been put into etcd, and those that its database has in use, old revisions included."""
    values = await _etcd_metrics(cluster)
    return values["etcd_debugging_mvcc_total_put_size_in_bytes"], values["etcd_mvcc_db_total_size_in_use_in_bytes"]


async def etcd_writes(cluster):
    return (await _etcd_metrics(cluster))["etcd_mvcc_put_total"]


async def _etcd_metrics(cluster):
    connector = aiohttp.UnixConnector(str(cluster.folder / SOCKET))
    async with aiohttp.ClientSession(connector=connector) as session, session.get("http://localhost/metrics") as reply:
        families = text_string_to_metric_families(await reply.text())
    return {sample.name: sample.value for family in families for sample in family.samples}
