"""Run by test_ray_pool.py in a process of its own: two Ray nodes, a worker killed halfway, and one command."""

import json
import os
import sys
from functools import partial
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

from prdual.cli import run
from prdual.errors import PrdualError
from prdual.nlp.folding import index_terms
from prdual.reader.choice import reader_for
from prdual.settings import positive_setting
from prdual.workers import Workers

# Workers import what they run, so each task is an expression for the built-in `eval`.
NODE = "__import__('time').sleep(0.3) or __import__('ray').get_runtime_context().get_node_id()"
TEXTS = [f"Bogotá's {number} museums" for number in range(40)]
ASKED = [("Ambry bought Quillon.", "Ambry owns Quillon."), ("It rained.", "Ambry owns Quillon.")]


def error_of(results):
    try:
        list(results)
    except PrdualError as error:
        return f"{type(error).__name__}: {error}"


def nodes_at_work(workers):
    """One node may do many tasks while the other is still starting a worker."""
    nodes = set()
    for node in workers.map(eval, [NODE] * 200):
        nodes.add(node)
        if len(nodes) == 2:
            break
    return len(nodes)


def observe(workers, flag):
    die = "__import__('os').kill(__import__('os').getpid(), 9)"
    path = f"__import__('pathlib').Path({str(flag)!r})"
    numbers = [str(n) if n != 10 else f"10 if {path}.exists() else ({path}.touch(), {die})" for n in range(20)]
    return {
        "count": workers.count,
        "terms": list(workers.map(index_terms, TEXTS)),
        "numbers": list(workers.map(eval, numbers)),
        "killed": flag.exists(),
        "nodes": nodes_at_work(workers),
        "odds": [reader_for("default", "en", own, None).entailments(ASKED) for own in (workers, Workers())],
        "threads": list(workers.map(os.getenv, ["OPENBLAS_NUM_THREADS"])),
        "raised": error_of(workers.map(partial(positive_setting, "HOME"), [1])),
    }


def main(folder, command):
    node = {"num_cpus": 1, "num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": 100 << 20}
    cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
    try:
        cluster.add_node(**node)
        workers = Workers(cluster.address)
        seen = observe(workers, folder / "killed")
        workers.close()
        (folder / "seen.json").write_text(json.dumps({**seen, "texts": TEXTS, "left": not ray.is_initialized()}))
        return run([*command, "--ray", cluster.address])
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
