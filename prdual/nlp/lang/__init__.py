"""Each language's word lists. To add a language, write a module with its `Rules` and list it here."""

from prdual.nlp.lang import de, en
from prdual.nlp.lang.rules import Rules

_RULES = {"en": en.RULES, "de": de.RULES}
_NO_RULES = Rules()

LANGUAGES = tuple(_RULES)
"""The ISO 639-1 codes of the languages that have rules."""


def rules_for(language: str) -> Rules:
    """For a language without a module every list is empty, so that no rule applies."""
    return _RULES.get(language, _NO_RULES)
