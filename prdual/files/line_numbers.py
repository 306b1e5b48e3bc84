"""Finds the numbers in the margin of a manuscript, a bill or a patent."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from prdual.files.prose import is_wrapped

FEWEST = 3
"""So many numbers in step are no accident."""

WIDEST_STEP = 10
"""Every line has a number, or every fifth or tenth."""

_MARGINS = (re.compile(r"^(\d{1,5})(?: |$)"), re.compile(r"(?:^| )(\d{1,5})$"))


def without_line_numbers(lines: Sequence[str]) -> list[str]:
    """Line numbers count lines of wrapped prose. Ranks and years count rows, each complete in itself, and stay."""
    lines = list(lines)
    for margin in _MARGINS:
        numbers = {at: int(found.group(1)) for at, line in enumerate(lines) if (found := margin.search(line))}
        runs = list(_in_step(numbers))
        numbered = {at for run in runs for at in run}
        bare = [margin.sub("", line) if at in numbered else line for at, line in enumerate(lines)]
        if any(is_wrapped(bare[run[0] : run[-1] + 1]) for run in runs):
            lines = bare
    # Numbers that were drawn apart from their lines come as lines of their own.
    alone = [(at, int(line)) for at, line in enumerate(lines) if line.isdecimal() and len(line) < 6]
    for start in range(len(alone) - FEWEST + 1):
        places, values = zip(*alone[start : start + FEWEST], strict=True)
        counts = {after - value for value, after in pairwise(values)} in ({1}, {5}, {WIDEST_STEP})
        if counts and is_wrapped([line for line in lines[max(places[0] - 30, 0) : places[-1] + 30] if " " in line]):
            for at in places:
                lines[at] = ""
    return lines


def _in_step(numbers: dict[int, int]) -> Iterator[list[int]]:
    """Runs of lines whose numbers go up as the lines do."""
    by_offset: defaultdict[int, list[list[int]]] = defaultdict(lambda: [[]])
    for at, number in numbers.items():
        runs = by_offset[number - at]
        if runs[-1] and at - runs[-1][-1] > WIDEST_STEP:
            runs.append([])
        runs[-1].append(at)
    return (run for runs in by_offset.values() for run in runs if len(run) >= FEWEST)
