"""Fits prdual's default weights from labelled tasks. See README.md."""
