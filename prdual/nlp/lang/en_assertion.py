"""The English words that deny, doubt or suppose."""

import re

from prdual.nlp.lang.rules import Assertion, Words, phrases, word_set


def _inflected(stems: str) -> Words:
    """Each word with its regular endings. A few forms that this makes are no words, and so match nothing."""
    forms = set()
    for stem in stems.split():
        root = re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e")
        forms |= {stem, f"{stem}s", f"{root}es", f"{root}ed", f"{stem.removesuffix('e')}ing"}
        forms |= {f"{stem}{stem[-1]}ed", f"{stem}{stem[-1]}ing"}
    return frozenset(forms)


_DENYING = _inflected("deny pretend wish hope") | word_set("rumoured rumored unlikely")
_FALSITIES = word_set("false untrue unfounded baseless groundless incorrect inaccurate myth hoax fiction lie")
_REBUTTALS = word_set("denied dismissed debunked refuted disproved disproven retracted rejected discredited")

ASSERTION = Assertion(
    negations=word_set("not n't n’t never no neither nor cannot none nobody"),
    not_denying=word_set("only just until least"),
    occasions=word_set("time point stage way means circumstances occasion"),
    contrasts=word_set("but"),
    conditions=word_set("if whether unless supposing assuming"),
    condition_phrases=phrases("provided that, providing that, in the event that, on condition that, as though"),
    inversions=word_set("had were should"),
    modals=word_set("would should could might may will"),
    hedges=word_set("mistakenly wrongly falsely erroneously incorrectly supposedly perhaps maybe unsuccessfully"),
    near_misses=word_set("almost nearly"),
    changes_of_degree=_inflected("double triple treble quadruple halve equal match complete finish abolish eliminate"),
    failures=_DENYING
    | _inflected("fail failure refuse refusal decline seek try attempt want threaten struggle neglect")
    | word_set("sought unable yet reluctant unwilling"),
    doubts=_DENYING
    | _FALSITIES - {"lie", "fiction"}
    | _inflected("doubt suppose imagine assume think believe guess dispute refute disprove debunk fear speculate")
    - {"supposing", "assuming"}
    | word_set(
        "thought wrong misconception mistake rumour rumor rumours rumors speculation denial dismissed dismisses"
    ),
    factives=_inflected("know realise realize notice forget surprise regret doubt deny")
    | word_set("knew known forgot aware secret coincidence wonder"),
    reports=_inflected("report claim story rumour rumor suggestion allegation statement assertion idea notion belief")
    | word_set("news speculation talk theory hypothesis account"),
    falsities=_FALSITIES,
    rebuttals=_REBUTTALS,
    evidence=_inflected("sign case report record indication instance episode history trace")
    | word_set("evidence proof confirmation"),
    absences=word_set("absence lack without"),
    findings=_inflected("observe detect occur confirm happen materialise materialize") | word_set("seen found"),
    exclusions=phrases(
        """rule out, rules out, ruled out, ruling out, excluded, disproved, refuted, called off, calls off,
        fell through, falls through"""
    ),
    exceptions=phrases("instead of, rather than, other than, except, unlike"),
    preventions=_inflected("prevent bar block stop prohibit ban refrain deter")
    | word_set("close short far decided voted"),
    future=word_set("will shall 'll ’ll") | _inflected("agree agreement"),
    intentions=_inflected(
        """plan intend propose proposal consider expect offer bid aim explore negotiate negotiation weigh mull
        abandon cancel scrap withdraw block terminate"""
    )
    | word_set("talks intention intent interested potential possible pending likely failed aborted withdrew"),
    hearsay=_inflected("claim allege allegation suspect accuse")
    | word_set("reportedly allegedly apparently purportedly reputedly possibly probably believed thought"),
)
