"""Writes small, clean tasks from made_up.toml, as a counterweight to the large, loosely labelled public corpora."""

import gzip
import json
import re
import tomllib
from pathlib import Path
from random import Random
from typing import NamedTuple


class Size(NamedTuple):
    seeds: int
    true: int
    """Sentences besides the seeds'."""
    false: int
    wordings: int | None = None
    """How many of the true wordings are used, if not all."""


SIZES = {"tiny": Size(3, 6, 1, 1), "small": Size(5, 8, 4, 2), "few": Size(8, 14, 10), "many": Size(8, 90, 25)}


def write_tasks(folder: Path) -> None:
    relations = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    words = relations.pop("words")
    for own in ("tasks", "corpora"):
        (folder / own).mkdir(parents=True, exist_ok=True)
    for relation, data in relations.items():
        for size, counts in SIZES.items():
            name = f"madeup-{relation}-{size}"
            texts, facts = _corpus(data, counts, words, Random(name))
            with gzip.open(folder / "corpora" / f"{name}.jsonl.gz", "wt", encoding="utf-8") as file:
                file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
            task = {key: data[key] for key in ("slots", "phrase")} | {"symmetric": data.get("symmetric", False)}
            task |= {
                "corpus": name,
                "suite": "madeup",
                "judge": "all",
                "unjudged": [],
                "seeds": [facts[: counts.seeds]],
            }
            task["facts"] = [[[x], [y]] for x, y in facts]
            (folder / "tasks" / f"{name}.json").write_text(json.dumps(task), encoding="utf-8")


def _corpus(data: dict, size: Size, words: dict, random: Random) -> tuple[list[str], list[tuple[str, str]]]:
    """The seeds have only the first wordings, so that the others must be understood."""
    wordings = data["true"][: size.wordings]
    templates = random.choices(wordings[:5], k=size.seeds) + random.choices(wordings, k=size.true)
    texts, facts, used = [], [], set()
    for at, template in enumerate(templates + random.choices(data["false"], k=size.false)):
        kinds = dict(zip(("x", "y", "x2", "y2"), data["kinds"] * 2, strict=True))
        names = {key: _name(kinds.get(key, key), words, random) for key in (*kinds, "year", "place", "person")}
        if (pair := (names["x"], names["y"])) not in used and len(set(names.values())) == len(names):
            used.add(pair)
            texts.append(re.sub(r"\.\.$", ".", template.format(**names)))
            facts += [pair] * (at < len(templates))
    return texts, facts


def _name(kind: str, words: dict, random: Random) -> str:
    def invented() -> str:
        return "".join(random.choices(words["syllable"], k=random.choice((2, 2, 3)))).title()

    makers = {
        "person": lambda: f"{random.choice([*words['given'], invented(), invented()])} {invented()}",
        "company": lambda: f"{invented()} {random.choice(words['trade'])}".strip(),
        "place": lambda: random.choice(words["town"]) if random.random() < 0.25 else invented(),
        "work": lambda: random.choice((invented(), f"{invented()} Road", f"The {invented()} Papers")),
        "year": lambda: str(random.randint(1820, 2020)),
        "money": lambda: random.choice(("${}m", "£{}m", "{}m euros", "${} million", "€{}bn")).format(
            random.randint(2, 990)
        ),
        "code": lambda: "".join(random.choices("BCDFGHKLMNPRSTVXZ", k=random.choice((2, 3, 3)))),
    }
    return makers[kind]() if kind in makers else random.choice(words[kind])
