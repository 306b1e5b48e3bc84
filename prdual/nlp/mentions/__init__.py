"""Finds the mentions that one sentence holds: names, terms and values."""
