"""Search patterns, which choose the sentences that are worth parsing."""
