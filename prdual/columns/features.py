"""What speaks for a mention as the cell of a statement."""

from collections.abc import Mapping, Sequence
from math import log, log1p

import numpy as np

from prdual.columns.sites import Site, overlap
from prdual.model.arrays import Array
from prdual.nlp.mention import Mention
from prdual.nlp.roles import CONJUNCTS
from prdual.patterns.paths import Paths
from prdual.reader.answers import SpanAnswer
from prdual.reader.questions import MARGIN

MEANINGS = {
    "seed_path": "the share of the seeds' cells with the same dependency path to a name of the pair",
    "seed_word": "the share with the same word before them",
    "seed_order": "the share that stand in the same order with the pair",
    "seed_label": "the log of the share with the same entity label",
    "term_fit": "the log of how well it fits the slot, by the tagger",
    "steps": "the log of the length of its dependency path to the second name",
    "detour": "how many steps longer that is than the shortest of any candidate",
    "clauses": "the verbs on that path that are not between the pair, or are joined by a conjunction",
    "gap": "the log of the number of words between it and the pair",
    "candidates_between": "how many other candidates stand between it and the second name",
    "nearer_pair": "whether another name like one of the pair is closer to it in the tree",
    "reference": "whether it is a pronoun or the like",
    "answer": "the log odds that the reader answers with it",
    "best_answer": "the chance that the reader answers with it, if it must answer",
}
LIMIT = 6.0
"""The reader's log odds say no more beyond this."""
NO_PATH = 12
RARE_LABEL = 0.05


def traits_of(site: Site) -> list[dict[str, str]]:
    """For each candidate, what it may have in common with the seeds' cells."""
    paths, found = Paths(site.parse), []
    for mention, _ in site.candidates:
        before = mention.start - 1
        while before > 0 and site.parse.parts[before] == "DET":
            before -= 1
        own = {
            "x": "".join(_steps(paths, site.x, mention)),
            "y": "".join(_steps(paths, site.y, mention)),
            "word": site.parse.lower(before),
            "order": "".join("<>"[mention.start > name.start] for name in (site.x, site.y)),
            "label": mention.label,
        }
        found.append({group: f"{group} {value}" for group, value in own.items()})
    return found


def _steps(paths: Paths, name: Mention, mention: Mention) -> list[str]:
    path = paths.between(name, mention)
    return paths.steps(path, name.start < 0)[0] if path.words else ["?"] * NO_PATH


def features_of(site: Site, traits: Mapping[str, float], answer: tuple[SpanAnswer, int] | None) -> dict[str, Array]:
    """A row for each candidate. The reader's `answer` comes with where its passage starts in the sentence."""
    parse, paths = site.parse, Paths(site.parse)
    pair = [name for name in (site.x, site.y) if name.start >= 0]
    mentions = [mention for mention, _ in site.candidates]
    anchor = pair[-1] if pair else site.y
    own_path = set(paths.between(*(pair if len(pair) == 2 else (site.x if anchor is site.y else site.y, anchor))).words)
    lengths = [len(_steps(paths, anchor, mention)) for mention in mentions]
    # Without seeds' cells nothing is known of labels.
    labels = [traits.get(own["label"], 0.0) if traits else 1.0 for own in traits_of(site)]
    rivals = [at for at, filler in enumerate(site.candidates) if labels[at] * filler.fit > RARE_LABEL]
    rows = []
    for (mention, fit), own, length, label in zip(site.candidates, traits_of(site), lengths, labels, strict=True):
        verbs = [word for word in paths.between(anchor, mention).words if parse.parts[word] == "VERB"]
        joined = [word for word in verbs if parse.roles[word] in CONJUNCTS and parse.heads[word] in verbs]
        first, last = sorted((mention, anchor), key=lambda item: item.start)
        between = {mentions[at].end for at in rivals if first.end <= mentions[at].start < last.start}
        shared = {group: traits.get(trait, 0.0) if traits else np.nan for group, trait in own.items()}
        rows.append(
            {
                "seed_path": max(shared["x"], shared["y"]) ** 0.5,
                "seed_word": shared["word"] ** 0.5,
                "seed_order": shared["order"] ** 0.5,
                "seed_label": log(min(2 * label, 1) + RARE_LABEL),
                "term_fit": log(fit),
                "steps": log1p(length),
                "detour": min(max(length - min((lengths[at] for at in rivals), default=length), 0), 4),
                "clauses": min(len(set(verbs) - own_path) + len(joined), 3),
                "gap": log1p(min((_gap(mention, name) for name in pair), default=MARGIN)),
                "candidates_between": min(len(between), 2),
                "nearer_pair": any(_has_nearer(site, paths, name, mention) for name in pair),
                "reference": mention.form != "plain",
            }
            | (_answered(*answer, mention) if answer else {})
        )
    return {name: np.array([row.get(name, np.nan) for row in rows], dtype=float) for name in MEANINGS}


def _gap(one: Mention, other: Mention) -> int:
    return max(one.start - other.end, other.start - one.end, 0)


def _has_nearer(site: Site, paths: Paths, name: Mention, mention: Mention) -> bool:
    labels = {other.label for other in site.names if overlap(other, name)}
    others = _apart([other for other in site.names if other.label in labels], (site.x, site.y, mention))
    length = len(_steps(paths, name, mention))
    return any(len(_steps(paths, other, mention)) < length for other in others if other.name != name.name)


def _apart(mentions: Sequence[Mention], taken: Sequence[Mention]) -> list[Mention]:
    return [mention for mention in mentions if not any(overlap(mention, other) for other in taken)]


def _answered(answer: SpanAnswer, offset: int, mention: Mention) -> dict[str, float]:
    start, end = mention.span[0] - offset, mention.span[1] - offset
    if start < 0 or end > len(answer.passage):
        return {"answer": -LIMIT, "best_answer": 0.0}
    support = answer.support((start, end))
    return {"answer": min(max(support.overlap, -LIMIT), LIMIT), "best_answer": float(np.exp(support.best))}
