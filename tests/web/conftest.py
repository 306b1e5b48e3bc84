import json
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from prdual.cli.page import write_table
from prdual.web import Page, actions
from tests import toy

learned, space = toy.learned, toy.space


@pytest.fixture
def serve(workspace, monkeypatch):
    """Starts a page. `stop` on it ends it early."""
    monkeypatch.setattr(actions, "RANK_AFTER_SECONDS", 0)
    with ExitStack() as all_pages:

        def serve(port=0):
            own = all_pages.enter_context(ExitStack())
            page = own.enter_context(Page(workspace, write_table, port))
            page.stop = own.close
            return page

        yield serve


@pytest.fixture
def call():
    """Gives the status and the body of a request as the page's script would send it."""

    def call(page, path, form=None, *, data=None, method=None, headers=(), **query):
        base, _, token = page.url.partition("#token=")
        body = data if form is None else json.dumps(form).encode()
        headers = {"Authorization": f"Bearer {token}", **dict(headers)}
        request = Request(f"{base}api/{path}?{urlencode(query)}", body, headers, method=method)
        try:
            response = build_opener(ProxyHandler({})).open(request)
        except HTTPError as error:
            response = error
        with response:
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    return call


@pytest.fixture
def visit(browser):
    """Opens a tab, and fails the test if a script errs, or breaks the page's policy, or asks another host."""
    context, trouble = browser.new_context(), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    context.on("console", lambda message: "Security Policy" in message.text and trouble.append(message.text))
    context.on("request", lambda sent: urlsplit(sent.url).hostname in ("127.0.0.1", None) or trouble.append(sent.url))

    def visit(url):
        tab = context.new_page()
        tab.goto(url)
        return tab

    yield visit
    context.close()
    assert trouble == []
