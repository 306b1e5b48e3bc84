"""Resolves surnames, abbreviations, pronouns and "the company" within one document.

What a sentence yields depends on the document alone, never on which of its other sentences were chosen for reading:
the sentences that it refers back to are parsed for it.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from prdual.model.documents import Passage
from prdual.nlp.lang.given_names import gender_of
from prdual.nlp.mention import Kind, Mention
from prdual.nlp.mentions.known import KnownNames
from prdual.nlp.mentions.sentence import find_mentions
from prdual.nlp.parse import Parse
from prdual.nlp.references import anaphors, namesakes
from prdual.nlp.references.abbreviations import find_abbreviations
from prdual.nlp.references.anaphors import Anaphor
from prdual.nlp.references.subject import OPENING, find_subject, other_definition
from prdual.nlp.references.surnames import SURNAME_REACH, find_full_name, spelled_out

PRONOUN_REACH = 2
"""How many sentences back a pronoun's name may stand. Further back, guesses are mostly wrong."""
MOST_DEFINED = 30
"""How many abbreviated names each sentence is searched for, which keeps long documents linear."""
HEADLINE = 250
"""The longest first line, in characters, that counts as a headline."""


class References:
    """One document. `parses` must hold the wanted sentences, and later also `headline` and what `needs` names."""

    def __init__(self, passage: Passage, parses: Mapping[str, Parse], kinds: frozenset[Kind], known: KnownNames):
        self.passage, self.parses, self.kinds, self.known = passage, parses, kinds, known
        self.rules = rules = parses[self.sentence(passage.wanted[0])].rules
        subject = None if passage.offset else find_subject(passage.title, passage.text, passage.spans, rules)
        self.subject = subject if subject and (subject.proper or "phrase" in kinds) else None
        self._own = namesakes.OwnNames(self.subject, rules)
        self._plain: dict[int, list[Mention]] = {}
        self._anaphors: dict[int, list[Anaphor]] = {}
        self._sources: dict[tuple[int, int], int | None] = {}

    def sentence(self, position: int) -> str:
        return self.passage.text[slice(*self.passage.spans[position])]

    @cached_property
    def headline(self) -> str:
        """Names in it are what the document is about, where it has no subject."""
        if self.subject or self.passage.offset or not self.passage.spans:
            return ""
        # The title of a paper often ends in a full stop.
        heading = "\n" in self.passage.text[: HEADLINE + 1]
        return self.passage.title[:HEADLINE].strip() or (self.sentence(0) if heading else "")

    def needs(self, position: int) -> Iterator[str]:
        """The earlier sentences that this one may refer to."""
        if "name" not in self.kinds:
            return
        for mention in self._mentions(position):
            if (source := self._source_of(mention, position)) is not None:
                yield self.sentence(self._position_of(source))
        if not all(self._means_subject(anaphor, position) for anaphor in self._anaphors_in(position)):
            yield from map(self.sentence, range(max(position - PRONOUN_REACH, 0), position))

    def resolved(self, position: int) -> list[Mention]:
        """The sentence's mentions under their fullest names, after what the document is about."""
        mentions = [self._in_full(mention, position) for mention in self._mentions(position)]
        if "name" in self.kinds and (pronouns := list(self._pronouns(position, mentions))):
            mentions = sorted(mentions + pronouns, key=lambda mention: (mention.start, mention.end))
        names = {mention.name.lower() for mention in mentions}
        if self.headline and (topics := names.intersection(topic.name.lower() for topic in self._topics)):
            mentions = [replace(m, main=True) if m.name.lower() in topics else m for m in mentions]
        return [topic for topic in self._topics if topic.name.lower() not in names] + mentions

    def _parse(self, position: int) -> Parse:
        return self.parses[self.sentence(position)]

    def _position_of(self, offset: int) -> int:
        return max(bisect_right(self.passage.spans, (offset, len(self.passage.text))) - 1, 0)

    def _mentions(self, position: int) -> list[Mention]:
        if position not in self._plain:
            parse, offset = self._parse(position), self.passage.spans[position][0]
            found = find_mentions(parse, self.kinds, self.known, self._spellings)
            for mention in found:
                start, end = mention.span if mention.span[1] else parse.characters(mention.start, mention.end)
                mention.span = offset + start, offset + end
            self._plain[position] = found[bool(found) and self._is_common_word(found[0], parse) :]
        return self._plain[position]

    def _is_common_word(self, mention: Mention, parse: Parse) -> bool:
        """Whether a sentence's first word, which nothing else shows to be a name, stands nearby in lower case."""
        if mention.end != 1 or mention.label or mention.kind != "name" or mention.name in self._own.spellings:
            return False
        near = max(mention.span[0] - OPENING, 0), mention.span[0] + OPENING
        common = mention.name.istitle() and self.passage.text.find(f" {mention.name.lower()} ", *near) >= 0
        return common and (0, 1) not in self.known.spans(parse)

    @cached_property
    def _abbreviations(self) -> dict[str, str]:
        return dict(reversed(list(find_abbreviations(self.passage.text))))

    @cached_property
    def _spellings(self) -> list[str]:
        """What the document itself shows to be whole names: its subject's, and those that it abbreviates."""
        long = [name for name in self._abbreviations.values() if name[0].isupper() and name.split()[-1].istitle()]
        return [*self._own.spellings, *long[-MOST_DEFINED:]]

    @cached_property
    def _topics(self) -> list[Mention]:
        if subject := self.subject:
            kind: Kind = "name" if "name" in self.kinds and subject.proper else "phrase"
            return [Mention(-1, -1, kind, subject.name, subject.label, "subject", True, subject.span)]
        if not self.headline:
            return []
        mentions = find_mentions(self.parses[self.headline], self.kinds, self.known)
        return [topic for mention in mentions if mention.kind in ("name", "phrase") and (topic := self._topic(mention))]

    def _topic(self, mention: Mention) -> Mention | None:
        """A mention of the headline, if the text has it too."""
        text = self.passage.text[:SURNAME_REACH]
        at = namesakes.find_word(text, mention.name, any_case=mention.kind == "phrase")
        if at < 0 or (mention.kind == "name" and not mention.label and f" {mention.name.lower()}" in text):
            return None
        name = self._abbreviations.get(mention.name, mention.name)
        if mention.label == "PERSON" and " " not in name:
            name = spelled_out(text, mention.name, at, self.rules)
        return Mention(-1, -1, mention.kind, name, mention.label, "topic", True, (at, at + len(mention.name)))

    def _source_of(self, mention: Mention, position: int) -> int | None:
        """Where in the text the full name of a lone name may stand."""
        if mention.kind != "name" or mention.label in ("NORP", "WORK") or not namesakes.is_lone(mention.name):
            return None
        if mention.span not in self._sources:
            parse = self._parse(position)
            settled = self._own.share(mention.name) or namesakes.is_location(mention, parse)
            word, person = mention.name.rpartition(" ")[2], mention.label == "PERSON"
            source = None if settled else find_full_name(self.passage.text, word, mention.span[0], person, self.rules)
            self._sources[mention.span] = source
        return self._sources[mention.span]

    def _in_full(self, mention: Mention, position: int) -> Mention:
        if mention.name in self._abbreviations:
            mention = replace(mention, name=self._abbreviations[mention.name], said=mention.name)
        if self.subject and self._own.include(mention, self._parse(position)):
            label = self.subject.label if mention.kind == "name" and self.subject.label else mention.label
            return replace(mention, name=self.subject.name, label=label, main=True, said=mention.said or mention.name)
        source = None if mention.said else self._source_of(mention, position)
        if source is None:
            return mention
        earlier = self._position_of(source)
        for full in self._mentions(earlier) if self.sentence(earlier) in self.parses else ():
            if full.span[0] <= source < full.span[1] and namesakes.is_short_for(mention, full):
                return replace(mention, name=full.name, label=full.label, said=mention.name)
        return mention

    def _anaphors_in(self, position: int) -> list[Anaphor]:
        if position not in self._anaphors:
            nouns = self.subject.nouns if self.subject and self.subject.proper else None
            mentions = [mention for mention in self._mentions(position) if mention.kind != "phrase"]
            self._anaphors[position] = [
                anaphor
                for anaphor in anaphors.find_anaphors(self._parse(position), nouns)
                if not any(mention.start < anaphor.end and anaphor.start < mention.end for mention in mentions)
            ]
        return self._anaphors[position]

    def _means_subject(self, anaphor: Anaphor, position: int) -> bool:
        """After "Sydney is a city", "it" is Sydney even in a document about Australia.

        A text without a title may move on to another person in the same way.
        """
        subject = self.subject
        if not subject or not subject.proper or subject.gender != anaphor.gender:
            return False
        if anaphor.noun:
            return anaphor.noun in subject.nouns
        if not subject.gender and not anaphor.may_be(subject.label):
            return False
        other = other_definition(self.sentence(position - 1), self.rules) if position else ""
        if subject.gender and (self.passage.title or gender_of(other) != subject.gender or self._own.share(other)):
            return True
        return other in subject.spelling or subject.name in other

    def _pronouns(self, position: int, mentions: list[Mention]) -> Iterator[Mention]:
        offset = self.passage.spans[position][0]
        for anaphor in self._anaphors_in(position):
            if named := self._antecedent(anaphor, position, mentions):
                start, end = self._parse(position).characters(anaphor.start, anaphor.end)
                span = offset + start, offset + end
                pronoun = Mention(
                    anaphor.start, anaphor.end, "name", named.name, named.label, "pronoun", named.main, span
                )
                pronoun.uncertain = bool(position) and anaphors.has_rival(
                    anaphor, named, self.sentence(position - 1), self.rules
                )
                yield pronoun

    def _antecedent(self, anaphor: Anaphor, position: int, mentions: list[Mention]) -> Mention | None:
        parse = self._parse(position)
        before = self._fitting(anaphor, parse, [mention for mention in mentions if mention.end <= anaphor.start])
        others = [mention for mention in before if not anaphors.acts_on(parse, mention, anaphor)]
        if named := anaphors.bound_name(parse, anaphor, others):
            return named
        # "His" mostly belongs to the nearest clause, and "he" to the first.
        subject = anaphors.first_subject(parse, others[::-1] if parse.roles[anaphor.start] == "poss" else others)
        if self._means_subject(anaphor, position):
            return subject if subject and not anaphor.gender and not anaphor.noun else self._topics[0]
        if subject or (others and (anaphor.gender or anaphor.noun)):
            return subject or others[-1]
        if anaphor.start and not anaphor.gender and not anaphor.noun:
            return None
        return self._earlier(anaphor, position, {mention.name for mention in before})

    def _fitting(self, anaphor: Anaphor, parse: Parse, mentions: list[Mention]) -> list[Mention]:
        gender = self.subject.gender if self.subject else ""
        return [
            mention
            for mention in anaphors.candidates(parse, anaphor, mentions)
            if not (mention.main and gender != anaphor.gender)
            if mention.main or not anaphor.gender or anaphors.gender(parse, mention) in ("", anaphor.gender)
        ]

    def _as_antecedent(self, mention: Mention, position: int, first: int, anaphor: Anaphor) -> Mention:
        """Sentences before `first` may not have been parsed, so a full name there is taken from the raw text."""
        source = self._source_of(mention, position)
        if source is None or self._position_of(source) >= first:
            return self._in_full(mention, position)
        name = spelled_out(self.passage.text, mention.name, source, self.rules)
        personal = anaphor.gender and mention.label != "PLACE" and mention.name.lower() not in self.rules.heads
        return replace(mention, name=name, label="PERSON") if personal and name.endswith(mention.name) else mention

    def _earlier(self, anaphor: Anaphor, position: int, excluded: set[str]) -> Mention | None:
        first = max(position - PRONOUN_REACH, 0)
        for earlier in range(position - 1, first - 1, -1):
            if parse := self.parses.get(self.sentence(earlier)):
                mentions = [mention for mention in self._mentions(earlier) if mention.kind == "name"]
                names = [self._as_antecedent(mention, earlier, first, anaphor) for mention in mentions]
                fitting = [mention for mention in self._fitting(anaphor, parse, names) if mention.name not in excluded]
                if named := anaphors.first_subject(parse, fitting):
                    return named
                if anaphors.has_unnamed_subject(parse, anaphor, mentions):
                    return None
                if fitting and (anaphor.gender or anaphor.noun):
                    return fitting[0]
        return None
