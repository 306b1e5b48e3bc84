"""Resolves what refers across sentences: pronouns, short forms and the subject of a document."""
