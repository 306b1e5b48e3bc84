"""The moves of spaCy's parser and entity recogniser, for a text that is known to be one sentence.

Each is a generator that yields what a network needs to choose the next move, and is sent that move.
Words count from 1, and 0 stands for no word.
"""

from collections import deque
from collections.abc import Generator, Sequence
from itertools import product

Move = tuple[str, str]
"""The letter of an action, and its label."""
Steps = Generator[tuple[int, ...], Move, None]
"""Yields the number of a situation, which says what actions are allowed, and then the words to look at."""


def tree_choices(moves: Sequence[Move]) -> list[list[bool]]:
    """The moves that each situation of `grow_tree` allows: Shift, reDuce, and Left and Right arcs."""
    return [[action in allowed for action, _ in moves] for allowed in ("LR", "LRS", "LRD", "LRDS")]


def grow_tree(heads: list[int], roles: list[str]) -> Steps:
    """Fills in the head and role of each word, by arc-eager moves that may undo earlier ones."""
    size = len(heads)
    # A word's outermost children, the right child of its head before it, and whether it came back off the stack.
    left, right, sibling, returned = [0] * size, [0] * size, [0] * size, [False] * size
    stack, buffer = [0, 0, 1], [0, 0, *range(size - 1, 1, -1)]
    while True:
        top, below, word, following = stack[-1], stack[-2], buffer[-1], buffer[-2]
        if not word:
            if not below:
                return
            action = "D"
        else:
            situation = (2 if below else 0) + (following != 0 and not returned[word])
            action, role = yield situation, word, following, top, below, stack[-3], left[word], left[top], right[top]
        if action == "L":
            if heads[top]:
                right[heads[top]] = sibling[top]
            heads[top], roles[top], left[word], returned[word] = word, role, top, False
            stack.pop()
            if not below:
                stack.append(buffer.pop())
        elif action == "D":
            stack.pop()
            if not heads[top]:
                returned[top] = True
                buffer.append(top)
        else:
            if action == "R":
                heads[word], roles[word], sibling[word], right[top] = top, role, right[top], word
            stack.append(buffer.pop())


def uncross(heads: list[int], roles: list[str], blank: Sequence[bool]) -> None:
    """Moves a word with a role such as "relcl||dobj" to the nearest "dobj" under its head, where arcs may cross."""
    children: list[list[int]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        if not blank[word]:
            children[head].append(word)
    for word, role in enumerate(roles):
        if "||" not in role:
            continue
        roles[word], wanted = role.split("||")
        siblings = children[heads[word]]
        queue = deque(other for other in siblings if other != word)
        while queue and roles[queue[0]] != wanted:
            queue.extend(children[queue.popleft()])
        if queue:
            siblings[:] = [other for other in siblings if other != word]
            heads[word] = queue[0]


def entity_labels(moves: Sequence[Move]) -> dict[str, int]:
    """The first situation of `find_entities` inside an entity of each label."""
    return {label: 3 + 2 * i for i, label in enumerate(label for action, label in moves if action == "B")}


def entity_choices(moves: Sequence[Move]) -> list[list[bool]]:
    """The moves that each situation of `find_entities` allows: Begin, In, Last, Unit and Out."""
    outside = [
        [action in allowed and (action == "O" or label != "") for action, label in moves]
        for allowed in ("OUB", "OU", "O")
    ]
    inside = [
        [action in allowed and label == current for action, label in moves]
        for current, allowed in product(entity_labels(moves), ("LI", "L"))
    ]
    return outside + inside


def find_entities(entities: list[tuple[int, int, str]], blank: Sequence[bool], labels: dict[str, int]) -> Steps:
    """Adds each entity as a `Parse` holds it: a slice counted from 0, and a label."""
    first, label, last = 0, "", len(blank) - 1
    for word in range(1, last + 1):
        if first:
            action, label = yield labels[label] + (word == last), word, first, word - 1
        else:
            action, label = yield 2 if blank[word] else word == last, word, 0, 0
        if action == "B":
            first = word
        elif action in "LU":
            entities.append(((first or word) - 1, word, label))
            first = 0
