"""The Python API. The commands are thin wrappers around it."""

from prdual.api.answers import WaitingAnswers
from prdual.api.browse import BrowseVerb
from prdual.api.evaluate import EvaluateVerb
from prdual.api.explain import ExplainVerb
from prdual.api.export import ExportVerbs
from prdual.api.extract import ExtractVerb
from prdual.api.overview import OverviewVerbs
from prdual.api.report import ReportVerb
from prdual.api.review import ReviewVerbs
from prdual.api.server import ServerVerbs


class Workspace(
    WaitingAnswers,
    ExtractVerb,
    ReviewVerbs,
    BrowseVerb,
    ExplainVerb,
    EvaluateVerb,
    ExportVerbs,
    ReportVerb,
    OverviewVerbs,
    ServerVerbs,
):
    """One corpus with its relations. Use it in a `with` block, or call `close`."""
