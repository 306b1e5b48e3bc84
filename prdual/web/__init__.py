"""The page of `prdual open`: one local page for the whole job, on the verbs of one `Workspace`."""

from prdual.web.page import Page

__all__ = ["Page"]
