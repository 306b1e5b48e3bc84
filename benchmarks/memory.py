"""Runs a command and prints the peak memory of prdual's processes meanwhile: the command, its workers and the server.

python benchmarks/memory.py COMMAND...

Run nothing else of prdual's at the same time.
"""

import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil

PARTS = {
    "server": r"org\.neo4j|prdual\.server\.watchdog",
    "workers": r"prdual\.text\.local_pool",
    "command": r"^\S*python\S* (\S*/|-m )prdual ",
}


def in_use():
    megabytes = Counter()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            line = " ".join(process.cmdline())
            megabytes += {part: process.memory_info().rss >> 20 for part in PARTS if re.search(PARTS[part], line)}
    return megabytes + Counter(together=megabytes.total())


if __name__ == "__main__":
    running, peak = subprocess.Popen(sys.argv[1:]), Counter()
    while running.poll() is None:
        peak |= in_use()
        time.sleep(1)
    print("Peak MB:", dict(peak))
    sys.exit(running.returncode)
