"""One HTML file that shows a ranking, works offline, and runs nothing but its own script."""

from prdual.report.contents import Contents
from prdual.report.page import render

__all__ = ["Contents", "render"]
