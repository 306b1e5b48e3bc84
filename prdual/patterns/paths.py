"""The path between two mentions in the dependency tree."""

from typing import NamedTuple

from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import CONJUNCTS


class Path(NamedTuple):
    words: list[int]
    """From the first mention, or from the root if that is a topic, to the second. Empty if no path exists."""
    top: int
    """The place in `words` of the highest one."""


class Paths:
    def __init__(self, parse: Parse) -> None:
        self._parse = parse
        self._ancestries: dict[tuple[int, int], list[int]] = {}

    def between(self, first: Mention, second: Mention) -> Path:
        down = self._ancestry(second)
        up = self._ancestry(first) if first.start >= 0 else down[-1:]
        for height, word in enumerate(up):
            if word in down:
                return Path(up[:height] + down[down.index(word) :: -1], height)
        return Path([], 0)

    def steps(self, path: Path, from_root: bool) -> tuple[list[str], list[int]]:
        """The path's labels and the words between them. A conjunct takes the place of the word that it is joined to."""
        roles, (words, top) = self._parse.roles, path
        steps = [f"←{roles[word]}" for word in words[:top]] + [f"→{roles[word]}" for word in words[top + 1 :]]
        if from_root and words:
            steps, words = ["→root", *steps], [-1, *words]
        kept_steps, nodes = steps[:1], []
        for word, step in zip(words[1:-1], steps[1:], strict=True):
            if step[0] == "→" and step[1:] in CONJUNCTS:
                continue
            if kept_steps[-1][0] == "←" and kept_steps[-1][1:] in CONJUNCTS:
                kept_steps[-1] = step
                continue
            kept_steps.append(step)
            nodes.append(word)
        return kept_steps, nodes

    def _ancestry(self, mention: Mention) -> list[int]:
        span = mention.start, mention.end
        if span not in self._ancestries:
            self._ancestries[span] = self._parse.ancestry(self._parse.top(*span))
        return self._ancestries[span]
