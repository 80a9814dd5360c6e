import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from summarizer.sources import SourceSettings, read_source


@pytest.fixture
def read(tmp_path):
    """Saves the content under a name that says nothing of its format, unless one is given, and reads it."""

    def read(content, name="saved", **settings):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_source(str(path), SourceSettings(**settings)))

    return read


@dataclass
class Request:
    path: str
    headers: object
    time: float


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers, time.monotonic()))
        route = self.server.routes.get(self.path.partition("?")[0], 404)
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        if callable(route):
            route = route(self)
        if route is not None:
            self.answer(
                *(
                    route
                    if isinstance(route, tuple)
                    else (route,)
                    if isinstance(route, int)
                    else (200, {}, route)
                )
            )

    def answer(self, status, headers=(), body=b""):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    """A route is a body, a status, (status, headers, body), a function that gives one, or a list in turn."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def hang(self, handler):
        self.closing.wait()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def handle_error(self, request, address):
        pass  # clients hang up on purpose


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("summarizer.sources.web.client.FIRST_BACKOFF", 0.01)
    servers = []

    def serve():
        servers.append(Server())
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield serve
    for server in servers:
        server.closing.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(serve):
    return serve()
