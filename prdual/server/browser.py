"""Serves Neo4j Browser from its jar, on loopback, with prdual's stylesheet and with no way to call outside hosts."""

import json
import mimetypes
import re
import threading
import zipfile
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any, Self
from urllib.parse import quote, urlencode, urlsplit

from prdual.model.connection import Connection
from prdual.model.progress import Progress
from prdual.server.config import LOOPBACK
from prdual.server.jars import fetch_browser

_BOLT_PORT = 7687
_STYLE_SCRIPT = "prdual-style.js"
# Without this policy Browser calls analytics and font hosts, whatever the server's telemetry settings say.
_POLICY = (
    "default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://{bolt} wss://{bolt}"
)


class BrowserPage:
    """Neo4j Browser at `url`, with a connection and a query filled in, until `close` or the end of this process.

    The page never holds the password: the user signs in as `user`.
    """

    def __init__(self, connection: Connection, query: str, progress: Progress) -> None:
        target = urlsplit(connection.address)
        bolt = target.netloc if target.port else f"{target.netloc}:{_BOLT_PORT}"
        self._jar = zipfile.ZipFile(fetch_browser(progress))
        self._http = ThreadingHTTPServer((LOOPBACK, 0), partial(_Handler, self._jar, _POLICY.format(bolt=bolt)))
        threading.Thread(target=self._http.serve_forever, args=(0.1,), daemon=True).start()
        # Routing would lead to addresses that the policy does not list.
        scheme = "bolt+s" if "+s" in target.scheme else "bolt"
        fields = {
            "dbms": f"{scheme}://{connection.user}@{bolt}",
            "db": connection.database,
            "cmd": "edit",
            "arg": query,
        }
        encoded = urlencode({key: value for key, value in fields.items() if value}, quote_via=quote)
        self.url = f"http://{LOOPBACK}:{self._http.server_port}/browser/?{encoded}"
        self.user = connection.user
        self.query = query

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"BrowserPage({self.url!r})"

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()
        self._jar.close()


def literal(text: str) -> str:
    """The text as a Cypher string. Browser takes no parameters from its URL, and decodes the URL twice."""
    return re.sub("[&%+#;]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))


def filled(query: str, **texts: str) -> str:
    """The query with these texts in place of its parameters. A text that looks like a parameter stays as it is."""
    return re.sub(r"\$(\w+)", lambda parameter: literal(texts[parameter[1]]), query).strip()


def stylesheet() -> dict[str, dict[str, str]]:
    """The rules of prdual.grass, in the form that Browser stores."""
    text = files("prdual.server").joinpath("prdual.grass").read_text(encoding="utf-8")
    rules = re.findall(r"^([\w.]+) \{$(.*?)^\}", text, re.MULTILINE | re.DOTALL)
    return {selector: dict(re.findall(r"([\w-]+): '?(.*?)'?;", body)) for selector, body in rules}


def _content(jar: zipfile.ZipFile, name: str) -> bytes:
    if name == f"browser/{_STYLE_SCRIPT}":
        # What the user has restyled since stays.
        rules = json.dumps(json.dumps(stylesheet()))
        return f'if (!JSON.parse(localStorage.getItem("neo4j.grass"))) localStorage["neo4j.grass"] = {rules};'.encode()
    if name == "browser/index.html":
        return jar.read(name).replace(b"</head>", f'<script src="{_STYLE_SCRIPT}"></script></head>'.encode())
    return jar.read(name)


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, jar: zipfile.ZipFile, policy: str, *arguments: Any) -> None:
        self._jar, self._policy = jar, policy
        super().__init__(*arguments)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def do_GET(self) -> None:
        path = urlsplit(self.path).path.removeprefix("/")
        name = f"{path}index.html" if path.endswith("/") else path
        try:
            content = _content(self._jar, name)
        except KeyError:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Security-Policy", self._policy)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *arguments: Any) -> None:
        """Only the command line prints."""
