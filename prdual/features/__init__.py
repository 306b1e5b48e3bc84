"""The named numbers that go into a score. Each module defines its features once, with their meanings in `MEANINGS`."""
