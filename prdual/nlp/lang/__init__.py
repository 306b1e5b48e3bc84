"""Word lists and conventions, by language."""
