"""Finds what fills a slot that holds more than proper names: terms, codes, titles, or a mix of them."""
