"""Times the main job on inputs of awkward shapes, through the command line and the API.

python benchmarks/shapes.py [--scale 0.1] [--api] [SHAPE...]

The text is made up: people and the towns that they were born in, among other sentences. Each shape gets a new
workspace, whose server is started before the clock is. Compare two scales to see how the time grows.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from prdual import Workspace

SYLLABLES = [a + b for a in "bdfgklmnprstv" for b in ("a", "e", "i", "o", "an", "el", "or")]
FACTS = ["{} was born in {}.", "{} was born in {} and still lives there.", "{}, a native of {}, became a teacher."]
OTHERS = [
    "{} sold {} bales of wool at the market in {}.",
    "After the storm {} waited {} days for a boat from {}.",
    "A letter from {} took {} weeks to reach {}.",
]


def word(rng, size):
    return "".join(rng.choices(SYLLABLES, k=size)).title()


def prose(sentences, facts):
    """The sentences, and the pairs that they state."""
    rng = random.Random(0)
    towns = [word(rng, 2) + "ville" for _ in range(max(facts // 20, 30))]
    pairs = [(f"{word(rng, 2)} {word(rng, 3)}son", rng.choice(towns)) for _ in range(facts)]
    lines = [rng.choice(FACTS).format(*pair) for pair in pairs]
    for _ in range(sentences - facts):
        lines.append(rng.choice(OTHERS).format(rng.choice(pairs)[0], rng.randrange(2, 900), rng.choice(towns)))
    rng.shuffle(lines)
    return lines, pairs


def as_records(folder, lines, per_document=1):
    texts = (" ".join(lines[at : at + per_document]) for at in range(0, len(lines), per_document))
    (folder / "documents.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))


def as_files(folder, lines):
    for at in range(0, len(lines), 3):
        (folder / f"{at}.txt").write_text(" ".join(lines[at : at + 3]))


def as_one_file(folder, lines):
    (folder / "book.txt").write_text("\n\n".join(" ".join(lines[at : at + 8]) for at in range(0, len(lines), 8)))


SHAPES = {
    # sentences, facts, seeds, relations, layout
    "20-documents": (100, 40, 10, 1, lambda folder, lines: as_records(folder, lines, 5)),
    "200000-lines": (200_000, 2_000, 10, 1, as_records),
    "10000-files": (30_000, 1_000, 10, 1, as_files),
    "20-MB-document": (330_000, 2_000, 10, 1, as_one_file),
    "5000-seeds": (60_000, 10_000, 5_000, 1, as_records),
    "20-relations": (5_000, 500, 10, 20, as_records),
    "50000-facts": (150_000, 50_000, 10, 1, as_records),
}


def run(shape, scale, api, folder):
    sentences, facts, seeds, relations, layout = SHAPES[shape]
    scale = 1 if shape == "20-documents" else scale
    lines, pairs = prose(int(sentences * scale), int(facts * scale))
    (folder / "corpus").mkdir()
    layout(folder / "corpus", lines)
    seeds = max(int(seeds * scale), 10)
    for number in range(relations):
        with (folder / f"born{number}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("person", "town"), *pairs[number : number + seeds]])
    with Workspace(folder / "workspace") as workspace:
        workspace.db_start()

        def call(*words):
            command = [sys.executable, "-m", "prdual", *map(str, words), "--workspace", str(workspace.path)]
            subprocess.run(command, check=True, capture_output=True)

        start = time.perf_counter()
        if api:
            workspace.extract(folder / "corpus", folder / "born0.csv")
        else:
            call("extract", folder / "corpus", "--seeds", folder / "born0.csv")
        seconds = [time.perf_counter() - start]
        for number in range(1, relations):
            start, file = time.perf_counter(), folder / f"born{number}.csv"
            workspace.learn(file.stem, file) if api else call("learn", file.stem, "--seeds", file)
            seconds.append(time.perf_counter() - start)
        found = {(fact.x, fact.y) for fact in workspace.facts("born0")}
        workspace.db_stop()
    further = f"; the second relation {seconds[1]:.1f} s, the last {seconds[-1]:.1f} s" if relations > 1 else ""
    right = len(found & set(pairs))
    print(
        f"{shape}: {seconds[0]:.1f} s{further}; {right:,} of {len(pairs):,} facts, {len(found) - right:,} false",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--api", action="store_true")
    arguments = parser.parse_args()
    for shape in arguments.shapes:
        with TemporaryDirectory() as folder:
            run(shape, arguments.scale, arguments.api, Path(folder))


if __name__ == "__main__":
    main()
