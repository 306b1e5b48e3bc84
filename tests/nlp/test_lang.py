from dataclasses import fields

from prdual.nlp.lang import LANGUAGES, rules_for
from prdual.nlp.mentions.known import KnownNames
from prdual.nlp.mentions.sentence import find_mentions
from prdual.patterns.sentence import Sentence
from tests.sentences import by_hand


def test_only_the_listed_languages_have_rules():
    assert all(rules_for(language).articles for language in LANGUAGES)
    rules = rules_for("fr")
    assert not any(getattr(rules, each.name) for each in fields(rules) if each.name not in ("definitions", "assertion"))


def test_english_words_mean_nothing_in_a_language_without_rules():
    """In Portuguese, "no" is "in the" and "a" is a preposition."""
    annotated = "Ana/PROPN/nsubj/1 vai/VERB/ROOT/1 a/ADP/case/3 pé/NOUN/obl/1 no/ADP/case/5 Porto/PROPN/obl/1"
    links = {}
    for language in ("pt", "en"):
        parse = by_hand(annotated, language=language)
        mentions = find_mentions(parse, frozenset({"name"}), KnownNames([]))
        links[language] = Sentence(parse, mentions).link(*mentions)
    assert links["pt"].between == ["vai", "a", "pé", "no"]
    assert links["en"] is None
