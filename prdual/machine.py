"""The memory and cores that this process may use. In a container, that is less than the host has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")


def memory_megabytes() -> int:
    limits = [*_numbers("", "memory.max"), *_numbers("memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().total, *(limit for (limit,) in limits)]) >> 20


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*_numbers("", "cpu.max"), *_numbers("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([usable, *(math.ceil(quota / period) for quota, period in quotas if quota > 0)])


def _numbers(controller: str, *files: str) -> Iterator[list[int]]:
    """The limits in these files of our control group and those above it. Version 2 has no name for its controller."""
    with suppress(OSError):
        for line in MEMBERSHIP.read_text(encoding="utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                # A container may see its own group at the top, under none of the path.
                group = Path(path.lstrip("/"))
                for folder in (CGROUPS / controller / place for place in (group, *group.parents)):
                    # "max" stands for no limit.
                    with suppress(OSError, ValueError):
                        yield [int(word) for file in files for word in (folder / file).read_bytes().split()]
