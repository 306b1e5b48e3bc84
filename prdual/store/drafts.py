"""Writes a draft as a new graph, or merges it into a stored one.

Edges are made by element id, which is three times as quick as merging by key. Ids hold across transactions here
because the writers' lock keeps anyone else from deleting these nodes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any, NamedTuple

from prdual.model.graph import Draft, DraftPattern, DraftTuple, Statement
from prdual.model.progress import Progress
from prdual.model.results import value_parts
from prdual.nlp.folding import name_key
from prdual.nlp.values import value_in
from prdual.store.background import Background
from prdual.store.cells import cell_properties
from prdual.store.database import Database, Row
from prdual.store.editions import new_edition
from prdual.store.graphs import Graph, judged_keys
from prdual.store.keys import batches, bin_key, index_key, tuple_key

Ids = dict[str, str]
"""Element ids by key."""

NOTHING = Draft(tuples=())


class _Sentence(NamedTuple):
    id: str
    text: str


_Sentences = dict[tuple[str, int], _Sentence]


def write_graph(
    database: Database, draft: Draft, method: str, serial: int, progress: Progress, language: str = "en"
) -> Graph:
    """Stores a graph that belongs to no relation yet: `publish` ties it to one, and otherwise `sweep` deletes it."""
    graph = _absorb(Graph(token_hex(6), method, serial, learned=serial, language=language), draft)
    database.write("learn/create_graph", graph=graph.properties())
    total = sum(1 + sum(1 + len(statement.patterns) for statement in item.statements) for item in draft.tuples)
    # One write at a time, since two would wait for each other's locks on the tuples.
    with progress.step("Storing tuples and patterns", total) as advance, Background(1) as background:
        patterns = _create_patterns(database, graph, _matched(draft))
        sentences = _find_sentences(database, draft.tuples)
        tuples = _create_tuples(
            database, graph, draft.tuples, sentences, lambda item: {"support": _support(item, sentences)}
        )
        advance(len(tuples))
        for rows in batches(_statement_rows(draft.tuples, tuples, sentences, patterns)):
            background.start(partial(database.write, "learn/create_statements", rows=rows))
            advance(len(rows))
        for rows in batches(_context_rows(draft.tuples, tuples, patterns)):
            background.start(partial(database.write, "learn/create_contexts", rows=rows))
            advance(sum(row[2] for row in rows))
    return graph


def begin_update(database: Database, name: str, graph: Graph) -> None:
    """Hides from ranking what retired documents stated."""
    new_edition(database, name, lambda transaction: transaction.run("learn/begin_update", graph=graph.key))


def update_graph(database: Database, graph: Graph, draft: Draft, stored: Sequence[DraftPattern], serial: int) -> Graph:
    """After `begin_update`, adds what new documents state and recounts. Safe to run again after a kill.

    Readers go on seeing the last ranking until `publish` takes the graph that this returns.
    """
    patterns = {index_key(pattern.key) for pattern in stored}
    patterns.update(_create_patterns(database, graph, [p for p in _matched(draft) if index_key(p.key) not in patterns]))
    tuples = _find_tuples(database, graph, draft.tuples)
    sentences = _find_sentences(database, draft.tuples)
    unseen = [item for item in draft.tuples if _key(item) not in tuples]
    tuples |= _create_tuples(database, graph, unseen, sentences, lambda item: {"stale": True})
    for rows in batches(_statement_rows(draft.tuples, tuples, sentences, patterns)):
        database.write("learn/merge_statements", rows=rows)
    _recount(database, graph)
    return replace(_absorb(graph, draft), serial=serial, updating=True)


def _absorb(graph: Graph, draft: Draft) -> Graph:
    weights = {name for pattern in draft.patterns for name in pattern.weights}
    return replace(
        graph,
        read=graph.read + draft.read,
        state=draft.state or graph.state,
        resolved={**draft.resolved, **graph.resolved},
        pattern_weights=tuple(sorted(weights.union(graph.pattern_weights))),
    )


def _recount(database: Database, graph: Graph) -> None:
    stale = database.read("learn/stale_tuples", graph=graph.key)
    for rows in batches(stale, weight=lambda row: 10 * (1 + int(row["statements"]))):
        database.write("learn/recount", graph=graph.key, bin=bin_key(graph.key), ids=[row["id"] for row in rows])
    database.write("learn/bin_patterns", graph=graph.key, bin=bin_key(graph.key))


def _key(item: DraftTuple) -> str:
    return tuple_key(item.x.key, item.y.key)


def _matched(draft: Draft) -> list[DraftPattern]:
    keys = {key for item in draft.tuples for statement in item.statements for key in statement.patterns}
    return [pattern for pattern in draft.patterns if pattern.key in keys]


def _create_patterns(database: Database, graph: Graph, patterns: Sequence[DraftPattern]) -> Ids:
    ids: Ids = {}
    for rows in batches(_pattern_properties(graph, pattern) for pattern in patterns):
        ids.update(database.write("learn/create_patterns", rows=rows)[0]["ids"])
    return ids


def _pattern_properties(graph: Graph, pattern: DraftPattern) -> Row:
    key = index_key(pattern.key)
    return {
        **pattern.weights,
        "graph": graph.key,
        "key": key,
        "whole_key": None if key == pattern.key else pattern.key,
        "name": pattern.name,
        "kind": pattern.kind,
        "view": pattern.view,
        "belief": 0,
    }


def _find_tuples(database: Database, graph: Graph, tuples: Sequence[DraftTuple]) -> Ids:
    stored = {_key(item): [_key(item)] for item in tuples}
    if graph.language is None:
        for item in tuples:
            stored[_key(item)] += sorted(judged_keys(graph, item.x.text, item.y.text, symmetric=False))
    ids: Ids = {}
    for keys in batches(set().union(*stored.values())):
        ids.update(database.read("learn/find_tuples", graph=graph.key, keys=keys)[0]["ids"])
    return {own: ids[key] for own, keys in stored.items() for key in reversed(keys) if key in ids}


def _create_tuples(
    database: Database,
    graph: Graph,
    tuples: Sequence[DraftTuple],
    sentences: _Sentences,
    extra: Callable[[DraftTuple], Row],
) -> Ids:
    ids: Ids = {}
    for batch in batches(tuples, weight=lambda item: 4):
        names = {name.key: name.text for item in batch for name in (item.x, item.y)}
        place = {key: number for number, key in enumerate(names)}
        rows = [
            {
                "x": place[item.x.key],
                "y": place[item.y.key],
                "properties": _tuple_properties(graph, item) | _value_properties(graph, item, sentences) | extra(item),
            }
            for item in batch
        ]
        entities = [(index_key(key), text) for key, text in names.items()]
        ids.update(database.write("learn/create_tuples", entities=entities, rows=rows)[0]["ids"])
    return ids


def _tuple_properties(graph: Graph, item: DraftTuple) -> Row:
    # Users judge a tuple by the names that they are shown, which need not be those that its key came from.
    key, spelled = _key(item), tuple_key(name_key(item.x.text), name_key(item.y.text))
    return {
        **item.weights,
        "graph": graph.key,
        "key": key,
        "spelled": None if spelled == key else spelled,
        "name": f"{item.x.text} → {item.y.text}",
        "x": item.x.text,
        "y": item.y.text,
        "x_key": item.x.key,
        "y_key": item.y.key,
        "x_aliases": list(item.x.aliases),
        "y_aliases": list(item.y.aliases),
        "belief": 0,
        "next_origin": "extracted",
    }


def _value_properties(graph: Graph, item: DraftTuple, sentences: _Sentences) -> Row:
    """Amounts and dates as the tuple's shortest sentence writes them, with their typed parts."""
    if not item.statements or not any(map(value_parts, graph.kinds[:2])):
        return {}
    texts = [(sentences[each.document, each.start].text, each) for each in item.statements]
    text, statement = min(texts, key=lambda entry: (len(entry[0]), entry[0], entry[1].x, entry[1].y))
    found: Row = {"x": item.x.text, "y": item.y.text}
    for side, (start, end), kind in zip("xy", (statement.x, statement.y), graph.kinds[:2], strict=True):
        if value := value_in(text, (start - statement.start, end - statement.start), kind, graph.language or "en"):
            found |= {side: value.text} | {f"{side}_{part}": cell for part, cell in value.parts(kind).items()}
    return found | {"name": f"{found['x']} → {found['y']}"}


def _find_sentences(database: Database, tuples: Sequence[DraftTuple]) -> _Sentences:
    starts: dict[str, dict[str, bool]] = defaultdict(dict)
    for item in tuples:
        for statement in item.statements:
            starts[statement.document][str(statement.start)] = True
    found: _Sentences = {}
    for keys in batches(starts, weight=lambda key: len(starts[key])):
        documents = [{"key": key, "starts": starts[key]} for key in keys]
        for row in database.stream("learn/find_sentences", documents=documents):
            found.update(((row["document"], start), _Sentence(id, text)) for start, id, text in row["sentences"])
    return found


def _support(item: DraftTuple, sentences: _Sentences) -> int:
    return len({sentences[statement.document, statement.start].text for statement in item.statements})


def _pattern_keys(statement: Statement, known: Collection[str]) -> list[str]:
    return [key for key in dict.fromkeys(map(index_key, statement.patterns)) if key in known]


def _statement_rows(
    tuples: Iterable[DraftTuple], ids: Ids, sentences: _Sentences, patterns: Collection[str]
) -> Iterator[tuple[Any, ...]]:
    for item in tuples:
        tuple_id = ids[_key(item)]
        for statement in item.statements:
            offsets = dict(zip(("x_start", "x_end", "y_start", "y_end"), (*statement.x, *statement.y), strict=True))
            properties = {**statement.weights, **offsets, "patterns": _pattern_keys(statement, patterns)}
            properties |= cell_properties(statement.further)
            yield tuple_id, sentences[statement.document, statement.start].id, properties


def _context_rows(tuples: Iterable[DraftTuple], ids: Ids, patterns: Ids) -> Iterator[tuple[Any, ...]]:
    for item in tuples:
        tuple_id = ids[_key(item)]
        counts = Counter(key for statement in item.statements for key in _pattern_keys(statement, patterns))
        yield from ((tuple_id, patterns[key], count) for key, count in counts.items())
