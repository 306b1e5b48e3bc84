"""The two lists that `mentions.phrases` reads."""

from prdual.nlp.lang import common, en

HYPHENS = common.HYPHENS
DEGREES = en.RULES.degrees
