"""Takes a learned relation out of the workspace. spaCy imports this package on every start, so it holds nothing."""
