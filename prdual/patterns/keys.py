"""A pattern's three spellings: a view's `#1` and `#2`, the stored key's `#x` and `#y`, and the slots' names."""

import re

from prdual.model.relations import Pair

_SLOT = re.compile(r"#([xy])")


def key_of(pattern: str, backwards: bool) -> str:
    """Backwards means that the second slot comes first in the sentence."""
    first, second = ("#y", "#x") if backwards else ("#x", "#y")
    return pattern.replace("#1", first).replace("#2", second)


def tag_of(slot: str) -> str:
    return "#" + "_".join(slot.split())


def name_of(key: str, slots: Pair) -> str:
    return _SLOT.sub(lambda slot: tag_of(slots[slot[1] == "y"]), key)


def view_of(key: str) -> str:
    if any(sign in key for sign in "←→⋯"):
        return "syntax"
    return "keywords" if key.count("…") == 2 else "wording"


def pattern_of(key: str) -> tuple[str, bool]:
    """The reverse of `key_of`."""
    backwards = key.find("#y") < key.find("#x")
    return key.replace("#y" if backwards else "#x", "#1").replace("#x" if backwards else "#y", "#2"), backwards
