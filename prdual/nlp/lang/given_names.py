"""The gender of a first name, from Faker's lists for some widely read languages."""

from collections import Counter
from functools import cache
from importlib import import_module

_ENGLISH = ("en", "en_US", "en_GB", "en_IN")
_OTHERS = ("de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "sv_SE", "pl_PL", "pt_BR", "tr_TR", "fi_FI", "cs_CZ")


@cache
def _genders() -> dict[str, str]:
    """Each list has a vote, and an English one two. A gender takes a clear lead, since lists have rare uses too."""
    women: Counter[str] = Counter()
    men: Counter[str] = Counter()
    for locale in (*_ENGLISH, *_OTHERS):
        provider, votes = import_module(f"faker.providers.person.{locale}").Provider, 1 + (locale in _ENGLISH)
        women.update(dict.fromkeys(provider.first_names_female, votes))
        men.update(dict.fromkeys(provider.first_names_male, votes))
    sure = {name: "she" for name, votes in women.items() if votes >= 2 + 2 * men[name]}
    sure |= {name: "he" for name, votes in men.items() if votes >= 2 + 2 * women[name]}
    return dict.fromkeys(women + men, "") | sure


def is_given_name(word: str) -> bool:
    return word.title() in _genders()


def gender_of(name: str) -> str:
    """`he` or `she`, or nothing if the name's first word does not settle it. A lone word may be a surname."""
    first, _, rest = name.partition(" ")
    return _genders().get(first.title(), "") if rest else ""
