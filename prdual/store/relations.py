"""Relations with what the user said about them: settings, seeds, verdicts and skips."""

import json
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from prdual.errors import PrdualError
from prdual.model.relations import Cells, Judgment, Pair, RankOptions, Relation, Term
from prdual.model.results import PatternVerdict
from prdual.nlp.folding import name_key
from prdual.settings import default_reader
from prdual.store import corrections
from prdual.store.database import Database, Row, Transaction
from prdual.store.retries import retried


def pair_key(x: str, y: str, symmetric: bool) -> Pair:
    """What all spellings of one pair have in common."""
    first, second = name_key(x), name_key(y)
    return (second, first) if symmetric and second < first else (first, second)


def row_key(cells: Sequence[str], symmetric: bool) -> Cells:
    """The same for a row. Empty cells at its end make no difference."""
    filled = max(at for at, cell in enumerate(cells) if cell or at < 2)
    return *pair_key(cells[0], cells[1], symmetric), *map(name_key, cells[2 : filled + 1])


def standing_rows(relation: Relation) -> tuple[Judgment, ...]:
    """One judgment for each row, where a verdict hides a seed, in an order that goes by the rows alone."""
    ordered = sorted(relation.judgments, key=lambda item: (item.origin == "judged", not item.verdict, item.cells))
    by_row = {row_key(judgment.cells, relation.symmetric): judgment for judgment in ordered}
    return tuple(by_row[row] for row in sorted(by_row))


def standing_judgments(relation: Relation) -> tuple[Judgment, ...]:
    """One for each pair. A true row makes its pair true, unless it is a seed and the pair itself was rejected."""

    def weight(item: Judgment) -> tuple[bool, bool]:
        return item.origin == "judged" and (item.verdict or not any(item.further)), item.verdict

    ordered = sorted((item for item in standing_rows(relation) if item.of_pair), key=weight)
    by_pair = {pair_key(judgment.x, judgment.y, relation.symmetric): judgment for judgment in ordered}
    return tuple(by_pair[pair] for pair in sorted(by_pair))


def relation_names(database: Database) -> list[str]:
    return [row["name"] for row in database.read("read/relation_names")]


def seed_files(database: Database) -> dict[str, str | None]:
    """For every relation, the seed file that it was named after."""
    return {row["name"]: row["file"] for row in database.read("read/seed_files")}


def save_seed_file(database: Database, name: str, file: str | None) -> None:
    database.write("learn/update_relation", name=name, properties={"seed_file": file})


def unknown_relation(database: Database, name: str) -> PrdualError:
    names = relation_names(database)
    if close := get_close_matches(name.lower(), names, n=1):
        remedy = f'Did you mean "{close[0]}"?'
    elif names:
        remedy = f"This workspace has: {', '.join(names)}."
    else:
        remedy = "This workspace has none yet. Learn one with `prdual learn NAME --seeds FILE`."
    return PrdualError(f'There is no relation called "{name}". {remedy}')


def find_relation(database: Database, name: str) -> Relation | None:
    rows = database.read("read/relation", name=name)
    return corrections.with_verdicts(_relation(rows[0]).widened()) if rows else None


def load_relation(database: Database, name: str) -> Relation:
    relation = find_relation(database, name)
    if relation is None:
        raise unknown_relation(database, name)
    return relation


def _relation(row: Row) -> Relation:
    stored = row["relation"]
    return Relation(
        name=stored["name"],
        slots=tuple(stored["slots"][:2]),
        further_slots=tuple(stored["slots"][2:]),
        judgments=tuple(
            Judgment(x, y, verdict, origin, "", tuple(further), of_pair)
            for x, y, verdict, origin, further, of_pair in row["judgments"]
        ),
        hints=tuple(stored["hints"]),
        terms=tuple(Term(slot, name, tuple(aliases)) for slot, name, aliases in json.loads(stored["terms"])),
        pattern_verdicts={key: verdict.approved for key, verdict in _pattern_verdicts(stored).items()},
        exclusions=tuple(stored.get("exclusions", ())),
        reader=stored.get("reader", default_reader()),
        reader_budget=stored.get("reader_budget"),
        symmetric=stored["symmetric"],
        exhaustive=stored["exhaustive"],
        budget=stored.get("budget"),
        model=stored["model"],
        method=stored["method"],
        options=RankOptions(**json.loads(row["options"])),
        corrections=corrections.parsed(stored.get("corrections")),
    )


def save_relation(transaction: Transaction, relation: Relation) -> None:
    """Stores the settings and the seeds. Verdicts are saved as they are given, and are not touched here."""
    settings = {
        "slots": list(relation.all_slots),
        "hints": list(relation.hints),
        "terms": json.dumps([(term.slot, term.name, term.aliases) for term in relation.terms]),
        "exclusions": list(relation.exclusions),
        "reader": relation.reader,
        "reader_budget": relation.reader_budget,
        "symmetric": relation.symmetric,
        "exhaustive": relation.exhaustive,
        "budget": relation.budget,
        "model": relation.model,
    }
    transaction.run("learn/save_relation", name=relation.name, settings=settings)
    # A seed that stays keeps its node, and so any edge that the user put on it.
    seeds = {(*seed.cells, seed.verdict): seed for seed in relation.judgments if seed.origin == "seed"}
    stored = transaction.run("read/judged", name=relation.name, origins=["seed"])
    dropped = [row["id"] for row in stored if seeds.pop((*row["cells"], row["verdict"]), None) is None]
    transaction.run("learn/delete_judgments", ids=dropped)
    transaction.run("learn/add_judgments", name=relation.name, rows=_rows(seeds.values()))


def _rows(judgments: Iterable[Judgment]) -> list[Row]:
    return [
        _cells(item.cells)
        | {"verdict": item.verdict, "origin": item.origin, "of_pair": None if item.of_pair else False}
        for item in judgments
    ]


def _cells(cells: Cells) -> Row:
    return {"x": cells[0], "y": cells[1], "further": list(cells[2:]) or None}


@retried
def save_verdicts(
    database: Database,
    relation: Relation,
    verdicts: Sequence[Judgment] = (),
    skipped: Sequence[Cells] = (),
    cleared: Sequence[Cells] = (),
) -> None:
    """Stores verdicts and skips in place of earlier ones for the same rows. A skip never replaces a verdict."""

    def key(cells: Sequence[str]) -> Cells:
        return row_key(cells, relation.symmetric)

    stored = database.read("read/judged", name=relation.name, origins=["judged", "skipped"])
    given = {key(verdict.cells): verdict for verdict in verdicts}
    changed = given.keys() | set(map(key, cleared))
    known = changed | {key(row["cells"]) for row in stored}
    skips = {key(cells): _cells(cells) | {"origin": "skipped"} for cells in skipped}
    # A yes for a seed says nothing new, and would keep the pair when the user replaces the seeds.
    seeds = {key(seed.cells) for seed in relation.judgments if seed.origin == "seed" and seed.verdict}
    rows = _rows(verdict for pair, verdict in given.items() if not (verdict.verdict and pair in seeds))
    rows += [row for pair, row in skips.items() if pair not in known]
    with database.transaction() as transaction:
        replaced = [row["id"] for row in stored if key(row["cells"]) in changed]
        transaction.run("learn/delete_judgments", ids=replaced)
        transaction.run("learn/add_judgments", name=relation.name, rows=rows)


def last_cleared(database: Database, name: str) -> tuple[list[Cells], list[str]]:
    """The pairs and the patterns whose verdicts were last taken back. An interrupted command may ask for that again."""
    pairs, patterns = json.loads(database.read("read/relation", name=name)[0]["relation"].get("cleared", "[[], []]"))
    return list(map(tuple, pairs)), patterns


def save_last_cleared(database: Database, name: str, pairs: Sequence[Cells], patterns: Sequence[str]) -> None:
    if pairs or patterns:
        database.write("learn/update_relation", name=name, properties={"cleared": json.dumps([pairs, patterns])})


def asked_rows(database: Database, name: str) -> list[Cells]:
    """Those that the user has judged or skipped."""
    return [tuple(row["cells"]) for row in database.read("read/judged", name=name, origins=["judged", "skipped"])]


def load_pattern_verdicts(database: Database, name: str) -> dict[str, PatternVerdict]:
    """By pattern key."""
    for row in database.read("read/relation", name=name):
        return _pattern_verdicts(row["relation"])
    raise unknown_relation(database, name)


def _pattern_verdicts(stored: Row) -> dict[str, PatternVerdict]:
    return {key: PatternVerdict(*entry) for key, entry in json.loads(stored.get("pattern_verdicts", "{}")).items()}


def save_pattern_verdicts(database: Database, name: str, verdicts: Mapping[str, PatternVerdict]) -> None:
    database.write("learn/save_pattern_verdicts", name=name, verdicts=json.dumps(verdicts, sort_keys=True))


def delete_relation(transaction: Transaction, name: str) -> None:
    """Its graphs stay behind, out of sight, for `graphs.sweep`."""
    transaction.run("learn/delete_edges", name=name)
    transaction.run("learn/withdraw", name=name, graph="")
    transaction.run("learn/forget", name=name)
    transaction.run("schema/update_store", properties={"remnants": True})
