"""Runs an exported relation over a stream of documents, with no database."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from prdual.candidates.context import pieces_of
from prdual.export.file import Exported
from prdual.export.finding import Finder, Sighting
from prdual.export.scoring import Scored, Tally
from prdual.export.selection import read_texts, whole_passage
from prdual.ingest.entries import entry
from prdual.model.applied import Applied
from prdual.model.documents import Document, Passage, Unreadable
from prdual.model.results import Evidence, Fact
from prdual.workers import Workers

SMALL_INPUT = 2_500_000
"""Up to this many characters, about 20,000 sentences, all are read: searching would save seconds and cost facts."""
TASK_CHARACTERS = 60_000
"""Smaller tasks share the work more evenly, and cost more in passing them about."""
SEARCHING_TASKS = 5
"""How many times larger a task is when most of its sentences are skipped."""
LONG_DOCUMENT = 500_000
"""A document of more characters is cut up here and shared among the workers. Others are cut by the worker."""

Keyed = tuple[str, Document]


def apply(
    relation: Exported,
    documents: Iterable[Keyed],
    workers: Workers,
    unreadable: Sequence[Unreadable],
    *,
    exhaustive: bool,
    all: bool,
) -> Applied:
    """Each document comes with the key of its text. `unreadable` fills as they are read."""
    seen: set[str] = set()
    large, documents = _looked_ahead(_distinct(documents, seen))
    searching = large and not exhaustive and bool(relation.search.patterns)
    pending: deque[dict[str, Document]] = deque()
    tasks = _tasks(documents, TASK_CHARACTERS * (SEARCHING_TASKS if searching else 1), pending)
    sources: dict[str, Document] = {}
    tally, sentences, read = Tally(Finder(relation)), 0, 0
    for done in workers.map(partial(read_texts, relation.dumps(), searching, large), tasks):
        task = pending.popleft()
        sentences, read = sentences + done.sentences, read + done.read
        for harvest in done.harvests:
            tally.add(harvest)
            sources |= {sighting.document: task[sighting.document] for sighting in harvest.sightings}
    facts = _facts(relation, tally.scored(all=all), sources)
    return Applied(
        facts, relation.name, relation.slot_names, relation.cut, len(seen), sentences, read, tuple(unreadable)
    )


def _distinct(documents: Iterable[Keyed], seen: set[str]) -> Iterator[Keyed]:
    """As in a workspace, a copy of a text is no further witness."""
    for key, document in documents:
        if key not in seen:
            seen.add(key)
            yield key, document


def _looked_ahead(documents: Iterator[Keyed]) -> tuple[bool, Iterable[Keyed]]:
    """Whether the input is large. All of it is then searched, so that the order of the documents does not matter."""
    first, size = [], 0
    for keyed in documents:
        first.append(keyed)
        if (size := size + len(keyed[1].text)) > SMALL_INPUT:
            return True, chain(first, documents)
    return False, first


def _tasks(documents: Iterable[Keyed], most: int, pending: deque[dict[str, Document]]) -> Iterator[list[Passage]]:
    """Adds to `pending` what evidence will say of each task's documents."""
    task: list[Passage] = []
    size = 0
    for key, document in documents:
        whole, about = Passage(key, document.title, document.text, (), ()), replace(document, text="")
        for passage in pieces_of(whole_passage(whole)) if len(whole.text) > LONG_DOCUMENT else [whole]:
            if not task:
                pending.append({})
            pending[-1][key] = about
            task.append(passage)
            if (size := size + len(passage.text)) >= most:
                yield task
                task, size = [], 0
    if task:
        yield task


def _facts(relation: Exported, found: Sequence[Scored], sources: Mapping[str, Document]) -> list[Fact]:
    entries = {key: entry(document, key, None, Path.as_posix) for key, document in sources.items()}

    def evidence(sighting: Sighting) -> Evidence:
        source, document = entries[sighting.document], sources[sighting.document]
        return Evidence(
            *(sighting.sentence, sighting.start, sighting.x_span, sighting.y_span),
            patterns=relation.pattern_names(sighting.patterns),
            document=source.id,
            source=source.source,
            title=document.title,
            url=document.url,
            page=bisect_right(document.pages, sighting.start) or None,
            metadata=document.metadata,
        )

    total = sum(item.score for item in found if item.accepted) or 1.0
    return [
        Fact(
            *(item.x, item.y, item.score, item.accepted, item.precision),
            recall=round(item.score * item.accepted / total, 10),
            origin=item.origin,
            x_aliases=item.x_aliases,
            y_aliases=item.y_aliases,
            evidence=tuple(map(evidence, item.sightings)),
        )
        for item in found
    ]
