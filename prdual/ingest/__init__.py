"""Adds, replaces and removes documents."""
