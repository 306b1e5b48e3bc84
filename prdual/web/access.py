"""Decides who may use the page: only a browser on this machine that was given the printed link."""

import secrets
from http import HTTPStatus

from flask import Flask, Response, abort, request

from prdual.server.config import LOOPBACK

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
# The page's own files hold nothing of the user's, and must load before its script can send the token.
_PUBLIC = ("index", "static", "shared", "enter")
_REFUSED = "This page needs the link that `prdual open` printed when it last started. Open that link."


class Access:
    """The token travels in a header. A cookie would also go to every server on another port of this machine."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self._tickets: set[str] = set()

    def ticket(self) -> str:
        """Buys the token once. It is for a browser's command line, which other users of the machine can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def redeem(self, ticket: str) -> str:
        try:
            self._tickets.remove(ticket)
        except KeyError:
            abort(HTTPStatus.UNAUTHORIZED, _REFUSED)
        return self.token

    def guard(self, app: Flask) -> None:
        # Any port will do, so that a tunnel works. A name that another site points at this machine will not.
        app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]
        app.before_request(self._check)
        app.after_request(_with_headers)

    def _check(self) -> None:
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            abort(HTTPStatus.FORBIDDEN, "Another site may not use this page.")
        given = request.headers.get("Authorization", "").encode()
        if request.endpoint not in _PUBLIC and not secrets.compare_digest(given, f"Bearer {self.token}".encode()):
            abort(HTTPStatus.UNAUTHORIZED, _REFUSED)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
