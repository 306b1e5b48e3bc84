"""Finds lists of mentions, such as "A, B (east) and C". Each item of one gets what is said of the list."""

from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import SUBJECTS


def find_lists(parse: Parse, shown: list[str], mentions: list[Mention]) -> dict[int, tuple[Mention, Mention]]:
    """For the start of each item, the list's first and last item. `shown` holds the words as patterns spell them."""
    lists: dict[int, tuple[Mention, Mention]] = {}
    if parse.rules.coordinators.isdisjoint(shown):
        return lists
    items: list[Mention] = []
    for at, mention in enumerate(mentions):
        gap = list(filter(None, shown[items[-1].end : mention.start])) if items else []
        if gap[:1] == ["("]:
            if ")" not in gap:
                continue
            gap = gap[gap.index(")") + 1 :]
        closes = bool(gap) and gap[-1] in parse.rules.coordinators and gap[:-1] in ([], [","])
        if (gap == [","] or closes) and items[-1].start not in lists and _continues(parse, items, mention):
            items.append(mention)
            if closes:
                kept = _without_regions(parse, items, mentions[at + 1 : at + 2])
                lists.update({item.start: (kept[0], mention) for item in kept if len(kept) > 1})
        else:
            items = [mention]
    return lists


def _continues(parse: Parse, items: list[Mention], mention: Mention) -> bool:
    """False where the name opens a clause: "In Paris, Ann and Bo met", "He left Austin, Texas, and Ann stayed"."""
    last = items[-1]
    if mention.kind != last.kind or (mention.form == "pronoun" and parse.roles[mention.start] == "poss"):
        return False
    if parse.roles[parse.top(mention.start, mention.end)] in SUBJECTS:
        return parse.heads[parse.top(last.start, last.end)] in range(mention.start, mention.end)
    return parse.rules.possessives.isdisjoint(parse.words[mention.end : mention.end + 1]) or mention.label == last.label


def _without_regions(parse: Parse, items: list[Mention], following: list[Mention]) -> list[Mention]:
    """In "Austin, Texas and Lyon, France", only the cities are items."""
    if len(items) < 3 or items[0].label != "PLACE" or items[1].label != "PLACE":
        return items
    region = following[0] if following and parse.words[items[-1].end : following[0].start] == [","] else None
    if region and region.label == "PLACE" and parse.roles[parse.top(region.start, region.end)] not in SUBJECTS:
        return items[::2] if len(items) % 2 else [items[0], items[-1]]
    if items[-1].label == "PERSON" and parse.words[items[-1].start - 2] == ",":
        return items[-1:]
    return items
