"""Snowball's settings. The usual thresholds, 0.6 and 0.8, find almost nothing from ten seeds, so these are tuned."""

SIDES = (0.2, 0.6, 0.2)
"""The weights of the terms left of, between and right of the pair."""
WINDOW = 2
"""Terms on either side of the pair."""
SAME_CLUSTER = 0.5
"""The similarity at which a statement joins a cluster. Higher makes more and narrower patterns."""
MATCH = 0.5
"""The similarity at which a pattern matches a statement. Lower finds more tuples, and blurs confidence."""
PATTERNS_PER_STATEMENT = 3
"""How many of the most similar patterns a statement is tied to. Each is a context to store."""
NEGATIVE, UNKNOWN, LEAK = 1.0, 0.02, 1.0
"""What a pattern's confidence is divided by besides its positive matches: each negative, each other, and a constant."""
BEST = 0.9
"""The confidence of the best pattern. At 1, a single statement could make a tuple certain."""
PROMOTION = 0.95
"""The confidence at which a tuple becomes a seed."""
PROMOTED_PER_ROUND = 5
"""The most tuples that one round promotes. More make the relation drift."""
ROUNDS = 3
CUT = 0.25
"""Confidence is relative to the best pattern, which in a large corpus is far ahead. Higher then accepts very little."""
