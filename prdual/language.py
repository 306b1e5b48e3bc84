"""Chooses a relation's pipeline by the language of the documents, and says what it leaves unread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from prdual.candidates.seeds import name_query, some
from prdual.errors import InputError
from prdual.model.corpus import Hit
from prdual.model.documents import Document, Passage
from prdual.model.progress import Progress
from prdual.model.relations import Relation
from prdual.nlp.lang import LANGUAGES
from prdual.nlp.languages import OPENING, detect, is_detectable, language_name, language_of, sentence_languages
from prdual.settings import DEFAULT_MODEL
from prdual.store.corpus import StoredCorpus
from prdual.store.database import Database
from prdual.store.results import document_ids

SAMPLE = 2_000
"""About how many sentences are looked at. More would notice rarer languages, and fetch more documents."""
SEEDS, SENTENCES_PER_SEED = 20, 10
MOST_NAMED = 3
"""How many languages a notice names, and how many documents for each."""

_WITH_PIPELINE = re.compile("ca|da|el|es|fi|fr|hr|it|ja|ko|lt|mk|nb|nl|pl|pt|ro|ru|sl|sv|uk|zh")
"""The other languages for which spaCy publishes one."""


@dataclass(slots=True)
class Survey:
    """Counts sentences by their language. Those that are too short to tell have the empty one."""

    sentences: Counter[str] = field(default_factory=Counter)
    documents: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each language, its sentences by the key of their document."""

    @classmethod
    def of(cls, passages: Iterable[Passage], expected: str = "") -> "Survey":
        survey, unclear = cls(), []
        for passage in passages:
            for position, language in zip(passage.wanted, sentence_languages(passage, expected), strict=True):
                survey.sentences[language] += 1
                survey.documents[language][passage.key] += 1
                if not language:
                    unclear.append(passage.text[slice(*passage.spans[position])][:OPENING])
        # Documents of a few words each show their language only together.
        if 2 * len(unclear) > survey.sentences.total() and (language := detect(" ".join(sorted(unclear)), expected)):
            survey.sentences[language] += survey.sentences.pop("")
            survey.documents[language] += survey.documents.pop("")
        return survey

    @property
    def languages(self) -> list[str]:
        """The commonest first."""
        return sorted(filter(None, self.sentences), key=lambda language: (-self.sentences[language], language))

    def lacks(self, language: str) -> bool:
        """Whether a pipeline for this language has nothing to read."""
        clear = self.sentences.total() > 2 * self.sentences[""]
        return clear and is_detectable(language) and not self.sentences[language]


def pipeline_for(language: str) -> str:
    """spaCy's name for its small pipeline."""
    return DEFAULT_MODEL if language == "en" else f"{language}_core_{'web' if language == 'zh' else 'news'}_sm"


def with_pipeline(database: Database, progress: Progress, relation: Relation, *, new: bool, given: bool) -> Relation:
    """A new relation gets the pipeline for its documents, unless one is `given`. Another keeps its own if that fits."""
    corpus, own = StoredCorpus(database), language_of(relation.model)
    survey = _survey(corpus, _sample(corpus), "" if new and not given else own)
    if not given and survey.languages and (new or survey.lacks(own)):
        own = _main_language(corpus, survey, relation)
        if own not in LANGUAGES:
            raise InputError(f"The documents are in {language_name(own)}. {_without_rules(own)} {_remedy(own)}")
        relation = replace(relation, model=pipeline_for(own))
        progress.notice(f"Reading the documents in {language_name(own)}, with {relation.model}.")
        survey = _survey(corpus, _sample(corpus), own) if len(survey.languages) > 1 else survey
    elif survey.lacks(own):
        other = survey.languages[0]
        raise InputError(
            f"The documents are in {language_name(other)}, and {relation.model} reads {language_name(own)}. "
            + (f"Pass --model {pipeline_for(other)}." if other in LANGUAGES else _remedy(other))
        )
    if own not in LANGUAGES:
        progress.notice(_without_rules(own))
    _report(database, progress, corpus, survey, relation)
    return relation


def report_unread(database: Database, progress: Progress, relation: Relation, after: int) -> None:
    """Names what a relation leaves unread of the documents that came after an ingest."""
    corpus = StoredCorpus(database, after)
    _report(database, progress, corpus, _survey(corpus, _sample(corpus), language_of(relation.model)), relation)


def noting_foreign(
    documents: Iterable[tuple[str, Document]], model: str, progress: Progress
) -> Iterator[tuple[str, Document]]:
    """Passes documents on, and at their end names those that are in another language than the pipeline."""
    own, foreign = language_of(model), defaultdict(list)
    for key, document in documents:
        if is_detectable(own) and (language := detect(document.text[:OPENING], own)) not in ("", own):
            foreign[language].append(document.id or (document.file.name if document.file else document.text[:40]))
        yield key, document
    for language, names in sorted(foreign.items(), key=lambda item: -len(item[1]))[:MOST_NAMED]:
        progress.notice(
            f"{model} left {len(names):,} of the documents unread, which are in {language_name(language)}: "
            f"{_listed(names, len(names))}."
        )


def _sample(corpus: StoredCorpus) -> list[Hit]:
    return corpus.sample(SAMPLE / max(corpus.size(), 1))


def _survey(corpus: StoredCorpus, hits: Iterable[Hit], expected: str = "") -> Survey:
    wanted = defaultdict(list)
    for hit in hits:
        wanted[hit.document].append(hit.position)
    return Survey.of(corpus.passages(wanted), expected)


def _main_language(corpus: StoredCorpus, survey: Survey, relation: Relation) -> str:
    """In a mixed corpus, that of the seeds' sentences. A language with rules comes before one without."""
    languages = survey.languages
    if len(languages) > 1:
        seeds = some([(judgment.x, judgment.y) for judgment in relation.judgments if judgment.verdict], SEEDS)
        found = corpus.search([f"{name_query(x)} AND {name_query(y)}" for x, y in seeds])
        stated = _survey(corpus, (hit for hits in found for hit in hits[:SENTENCES_PER_SEED])).languages
        hinted = detect(" ".join(relation.hints))
        if stated:
            return next((language for language in stated if language in LANGUAGES), stated[0])
        if hinted in languages and hinted in LANGUAGES:
            return hinted
    return languages[0]


def _report(database: Database, progress: Progress, corpus: StoredCorpus, survey: Survey, relation: Relation) -> None:
    own = language_of(relation.model)
    others = [language for language in survey.languages if language != own] if is_detectable(own) else []
    parts = []
    for language in others[:MOST_NAMED]:
        count, documents = survey.sentences[language], survey.documents[language]
        amount = f"{count:,} of {corpus.size():,} sentences"
        if corpus.size() > SAMPLE:
            amount = f"about {100 * count / survey.sentences.total():.2g}% of the sentences"
        keys = sorted(documents, key=lambda key: (-documents[key], key))[:MOST_NAMED]
        parts.append(
            f"{language_name(language)} ({amount}, in {_listed(document_ids(database, keys), len(documents))})"
        )
    if len(others) > MOST_NAMED:
        parts.append(", ".join(map(language_name, others[MOST_NAMED:])))
    if parts:
        readable = next((language for language in others if language in LANGUAGES), None)
        remedy = (
            f" For {language_name(readable)}, learn another relation with --model {pipeline_for(readable)}."
            if readable
            else ""
        )
        progress.notice(f'"{relation.name}" reads {language_name(own)}, and leaves unread: {"; ".join(parts)}.{remedy}')


def _listed(names: list[str], count: int) -> str:
    return ", ".join(names[:MOST_NAMED]) + " and others" * (count > MOST_NAMED)


def _without_rules(language: str) -> str:
    known = " and ".join(map(language_name, LANGUAGES))
    return (
        f"prdual has rules for {known}. In {language_name(language)} it follows no pronouns and may take a denial "
        "for a fact."
    )


def _remedy(language: str) -> str:
    if _WITH_PIPELINE.fullmatch(language):
        name = pipeline_for(language)
        return f"To read them all the same, run `python -m spacy download {name}` and pass --model {name}."
    return "To read them all the same, install a spaCy pipeline for it that has a parser, and name it with --model."
