"""Slots after the first two. A method ranks pairs, `filling` gives each statement its cells, and `rows` lists them."""
