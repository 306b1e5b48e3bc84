"""The page's addresses. Each reads its form, and calls one view or one action."""

from collections.abc import Callable
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from flask import Flask, Response, request, send_from_directory
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from prdual.api import Workspace
from prdual.errors import PrdualError, ServerError
from prdual.model.listings import Facts
from prdual.web import forms
from prdual.web.access import Access
from prdual.web.actions import Actions
from prdual.web.jobs import Job, Jobs, describe
from prdual.web.views import Json, Views

F = TypeVar("F", bound=forms.Form)
TableWriter = Callable[[Facts, Path], None]
"""Writes facts in the format that the file's name says."""


def _form(kind: type[F]) -> F:
    return kind.model_validate_json(request.get_data())


def _relation() -> str:
    return request.args["relation"]


def _started(job: Job) -> Json:
    return {"job": job.id}


def new_app(access: Access) -> Flask:
    app = Flask(__name__)
    access.guard(app)
    app.register_error_handler(Exception, _failure)

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/report/<name>")
    def shared(name: str) -> Response:
        return send_from_directory(str(files("prdual.report")), name)

    @app.post("/api/enter")
    def enter() -> Json:
        return {"token": access.redeem(_form(forms.TicketForm).ticket)}

    return app


def add_views(app: Flask, views: Views, state: Callable[[], Json]) -> None:
    app.get("/api/state")(state)

    @app.get("/api/summary")
    def summary() -> Json:
        return views.summary(_relation())

    @app.get("/api/table")
    def table() -> Response:
        return Response(views.table(_relation()), mimetype="application/json")

    @app.get("/api/answers")
    def answers() -> Json:
        return views.answers(_relation())

    @app.get("/api/questions")
    def questions() -> Json:
        return views.questions(_relation(), best=request.args.get("order") == "best")

    @app.post("/api/explanation")
    def explanation() -> Json:
        form = _form(forms.RowForm)
        return views.explanation(form.relation, form.cells)

    @app.get("/api/search")
    def search() -> list[Json]:
        return views.search(request.args["text"])

    @app.get("/api/documents")
    def documents() -> list[Json]:
        return views.documents(request.args["text"])

    @app.post("/api/document")
    def document() -> Json:
        return views.document(**_form(forms.DocumentForm).model_dump())


def add_actions(app: Flask, actions: Actions, jobs: Jobs) -> None:
    @app.put("/api/file")
    def file() -> Json:
        return {"name": actions.dropped.save(request.args["name"], request.stream)}

    @app.post("/api/ingest")
    def ingest() -> Json:
        return _started(actions.ingest(_form(forms.IngestForm)))

    @app.post("/api/remove")
    def remove() -> Json:
        form = _form(forms.DocumentForm)
        return _started(actions.remove(form.id, form.source))

    @app.post("/api/teach")
    def teach() -> Json:
        return _started(actions.teach(_form(forms.RelationForm)))

    @app.post("/api/answer")
    def answer() -> Json:
        actions.answer(_form(forms.AnswerForm))
        return {}

    @app.post("/api/dismiss")
    def dismiss() -> Json:
        actions.dismiss(_form(forms.RefusalForm).id)
        return {}

    @app.post("/api/learn")
    def learn() -> Json:
        return _started(actions.learn(_form(forms.OnRelation).relation))

    @app.post("/api/cut")
    def cut() -> Json:
        form = _form(forms.CutForm)
        return _started(actions.cut(form.relation, form.cut))

    @app.post("/api/forget")
    def forget() -> Json:
        return _started(actions.forget(_form(forms.OnRelation).relation))

    @app.post("/api/stop")
    def stop() -> Json:
        jobs.stop(_form(forms.JobForm).id)
        return {}


def add_downloads(app: Flask, workspace: Workspace, actions: Actions, write_table: TableWriter) -> None:
    @app.get("/api/download/<any(csv, xlsx, html):kind>")
    def download(kind: str) -> Response:
        name = _relation()
        actions.settle(name)
        with TemporaryDirectory() as folder:
            path = Path(folder) / f"facts.{kind}"
            if kind == "html":
                workspace.report(name, path)
            else:
                write_table(workspace.facts(name), path)
            return Response(path.read_bytes(), mimetype="application/octet-stream")


def _failure(error: Exception) -> tuple[dict[str, Any], int]:
    """The page gives up on a request that fails with 400, and sends an answer again after any other failure."""
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or HTTPStatus.BAD_REQUEST
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        field = " ".join(part for part in first["loc"] if isinstance(part, str)) or "request"
        return {"error": f"The {field} cannot be used. {first['msg']}."}, HTTPStatus.BAD_REQUEST
    refused = isinstance(error, PrdualError) and not isinstance(error, ServerError)
    return {"error": describe(error)}, HTTPStatus.BAD_REQUEST if refused else HTTPStatus.SERVICE_UNAVAILABLE
