"""A parsed sentence with what the rules for names ask of each word."""

from prdual.nlp.parse import Parse

Span = tuple[int, int]

_LABELS = {"GPE": "PLACE", "LOC": "PLACE", "FAC": "PLACE", "PER": "PERSON", "WORK_OF_ART": "WORK", "LANGUAGE": "NORP"}
_NOT_NAMES = frozenset({"DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY"})


class Tagged:
    """`taken` marks the words that belong to a mention already, and `entity` numbers the pipeline's entities."""

    __slots__ = ("entity", "labels", "lower", "parse", "rules", "taken", "words")

    def __init__(self, parse: Parse, taken: list[bool]) -> None:
        self.parse, self.words, self.taken = parse, parse.words, taken
        self.rules = parse.rules
        self.lower = list(map(str.lower, parse.words))
        self.labels = [""] * len(taken)
        self.entity = [-1] * len(taken)
        for number, (start, end, label) in enumerate(parse.entities):
            if label not in _NOT_NAMES:
                self.labels[start:end] = [_LABELS.get(label, label)] * (end - start)
                self.entity[start:end] = [number] * (end - start)

    def word(self, at: int) -> str:
        """In lower case, and nothing outside the sentence."""
        return self.lower[at] if 0 <= at < len(self.lower) else ""

    def same_entity(self, one: int, other: int) -> bool:
        return self.entity[one] == self.entity[other] >= 0

    def take(self, start: int, end: int) -> None:
        self.taken[start:end] = [True] * (end - start)
