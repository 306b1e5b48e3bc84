"""Writes the saved results into the marked places of docs/comparison.md, and draws its figure."""

import re
from pathlib import Path
from statistics import mean

from query_yield import DEPTHS

from prdual.evaluate.curves import draw
from prdual.model.evaluation import Point
from prdual.ranking.registry import METHODS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "comparison.md"
BASELINE = "qxtract-snowball"
PEERS = {"snowball": "snowball-extractor, tuned", "published": "the equations in a prototype"}


def write_page(results, baselines):
    tasks = sorted({task for task, _ in results})
    by_method = {m: [results[task, m] for task in tasks] for m in METHODS if all((t, m) in results for t in tasks)}
    heads = [task.removeprefix("wiki-") for task in tasks]
    peers = [[name, *figures([baselines[task][peer] for task in tasks]), "", "all"] for peer, name in PEERS.items()]
    rows = best(by_method) + peers
    blocks = {
        "best": table(["Best F1", *heads, "Mean", "Mean AP", "Sentences read"], rows),
        "gain": table(["Best F1 over Q&S", *heads, "Mean F1"], gains(by_method)),
        "search": table(["Facts per 100 sentences", "In the first", *heads, "Mean"], yields(by_method)),
    }
    text = PAGE.read_text(encoding="utf-8")
    for name, block in blocks.items():
        text = re.sub(rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", block, text, count=1)
    PAGE.write_text(text, encoding="utf-8")
    panels = {
        head: {m: curve(results[t, m]) for m in METHODS if (t, m) in results}
        for t, head in zip(tasks, heads, strict=True)
    }
    draw(panels, PAGE.with_suffix(".svg"), dots="best F1")


def curve(row):
    points = [Point(*point) for point in row["curve"]]
    return points, max(points, key=lambda point: point.f1)


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def figures(values, form=".2f"):
    return [format(value, form) for value in [*values, mean(values)]]


def best(by_method):
    return [
        [
            f"`{method}`",
            *figures([row["best_f1"] for row in rows]),
            f"{mean(row['average_precision'] for row in rows):.2f}",
            f"{mean(row['read'] for row in rows):,.0f}",
        ]
        for method, rows in by_method.items()
    ]


def gains(by_method):
    scores = {method: [row["best_f1"] for row in rows] for method, rows in by_method.items()}
    scores = {method: [*values, mean(values)] for method, values in scores.items()}
    return [
        [f"`{method}`", *(f"{ours / theirs - 1:+.0%}" for ours, theirs in zip(values, scores[BASELINE], strict=True))]
        for method, values in scores.items()
        if method.startswith("dual") and BASELINE in scores
    ]


def yields(by_method):
    return [
        [f"`{method}`", f"{depth:,}", *figures([100 * row["found"][at][0] / depth for row in rows], ".1f")]
        for at, depth in enumerate(DEPTHS)
        for method, rows in by_method.items()
        if "found" in rows[0]
    ]
