"""The one function from named features to a score, and its fitted weights."""
