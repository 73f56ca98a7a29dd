"""The built site, and a static host for it on loopback."""

import gzip
import mimetypes
import socket
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from zlib import crc32

from .needs import ROOT, need

SUBFOLDER = "/some/folder/"


def built_site():
    """Return the folder that `make site` wrote. `make test` writes it too."""
    need("the site, which `make site` builds,", (ROOT / "site" / "index.html").exists())
    return ROOT / "site"


class StaticHost:
    """Serves a folder from a subfolder of its address, with no special headers.

    Assign to `folder` to publish another build. A file whose path has one of the texts of `failing`
    in it gets the status 503. `sent` has the path and the size of each body that was sent.
    """

    def __init__(self, folder, compresses=False, max_age=0):
        self.folder, self.compresses, self.max_age = folder, compresses, max_age
        self.failing, self.sent = set(), []
        self._server, self._port = None, 0
        self.start()
        self.url = f"http://127.0.0.1:{self._port}{SUBFOLDER}"

    def start(self):
        """Start to serve. After `stop`, the address is the same as before."""
        self._server = _Server(self, self._port)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        """Refuse new connections, and drop those that are open."""
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()
            for connection in list(server.connections):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host, port):
        super().__init__(("127.0.0.1", port), _Handler)
        self.host, self.connections = host, set()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(ConnectionError):  # a tab was closed in the middle of a download
            super().handle()
        self.server.connections.discard(self.connection)

    def do_GET(self):
        host, path = self.server.host, unquote(urlsplit(self.path).path)
        name = path.removeprefix(SUBFOLDER) or "index.html"
        if not path.startswith(SUBFOLDER) or ".." in name or not (host.folder / name).is_file():
            return self._send(404)
        if any(text in name for text in host.failing):
            return self._send(503)
        content = (host.folder / name).read_bytes()
        headers = {"ETag": f'"{crc32(content)}"', "Cache-Control": f"max-age={host.max_age}"}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(304, headers)
        headers["Content-Type"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
        # Hosts compress only the types that they know.
        if host.compresses and headers["Content-Type"] != "application/octet-stream":
            content, headers["Content-Encoding"] = _compressed(content), "gzip"
        host.sent.append((name, len(content)))
        return self._send(200, headers, content)

    def _send(self, status, headers=(), content=b""):
        self.send_response(status)
        for header in {**dict(headers), "Content-Length": len(content)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@cache
def _compressed(content):
    return gzip.compress(content, 6)
