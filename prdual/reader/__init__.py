"""Pretrained models that are asked about one passage at a time."""
