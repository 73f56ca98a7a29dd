"""Browsers that are driven without Playwright: Firefox, WebKitGTK, and an unwatched Chromium."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress

import httpx
from websockets.sync.client import connect

from .needs import need
from .postgres import free_port
from .serving import chromium_options, client_for, wait_for


class Browser(ExitStack):
    def _start(self, folder, *command):
        """Start a program whose home is the folder. Its children are ended with it."""
        home = {"HOME": str(folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        log = self.enter_context((folder / "browser.log").open("a"))
        process = subprocess.Popen(
            list(map(str, command)), env=home, stdout=log, stderr=log, start_new_session=True
        )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGTERM)


class Firefox(Browser):
    """Driven by WebDriver BiDi, which it speaks by itself."""

    def __init__(self, folder):
        super().__init__()
        program = need("Firefox", shutil.which("firefox-esr") or shutil.which("firefox"))
        # Firefox would call its maker's servers as it starts.
        (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
        port, self._last_id = free_port(), 0
        options = "--headless", "--profile", folder, "--remote-debugging-port", port
        self._start(folder, program, *options)

        def socket():
            with suppress(OSError):
                return connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None)

        self._socket = self.enter_context(wait_for(socket))
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **parameters):
        self._last_id += 1
        self._socket.send(json.dumps({"id": self._last_id, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        """Return the value of a JavaScript expression, which may use `await`."""
        script = f"(async () => JSON.stringify(({expression}) ?? null))()"
        target = {"context": self._tab}
        reply = self._call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", context=self._tab, actions=_click(x, y))


class WebKit(Browser):
    """Driven by WebDriver, on a screen that nobody sees."""

    def __init__(self, folder):
        super().__init__()
        screen = need("xvfb", shutil.which("xvfb-run"))
        program, port = need("webkit2gtk-driver", shutil.which("WebKitWebDriver")), free_port()
        self._start(folder, screen, "--auto-servernum", program, f"--port={port}")
        self._http, self._session = self.enter_context(client_for(f"http://127.0.0.1:{port}")), ""

        def is_up():
            with suppress(httpx.TransportError):
                return self._http.get("/status").is_success

        wait_for(is_up)
        self._session = "/" + self._call("", capabilities={})["sessionId"]
        self.callback(self._http.delete, f"/session{self._session}")

    def _call(self, path, **body):
        reply = self._http.post(f"/session{self._session}{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def open(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        """Return the value of a JavaScript expression, which may use `await`."""
        return self._call("/execute/sync", script=f"return (async () => ({expression}))()", args=[])

    def click(self, x, y):
        self._call("/actions", actions=_click(x, y))


class Chromium(Browser):
    """Driven by the DevTools protocol, with nothing recorded.

    Playwright has a tab keep a copy of all that it downloads, which would count as its memory.
    """

    def __init__(self, folder):
        super().__init__()
        options, port, self._last_id = chromium_options(), free_port(), 0
        flags = "--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1440,900"
        flags += "--disable-background-networking", "--disable-component-update"
        flags += f"--user-data-dir={folder}", f"--remote-debugging-port={port}"
        self._start(folder, options["executable_path"], *options["args"], *flags, "about:blank")
        http = self.enter_context(client_for(f"http://127.0.0.1:{port}"))

        def tab():
            with suppress(httpx.TransportError):
                return next((it for it in http.get("/json").json() if it["type"] == "page"), None)

        address = wait_for(tab)["webSocketDebuggerUrl"]
        self._socket = self.enter_context(connect(address, proxy=None, ping_interval=None))

    def _call(self, method, **parameters):
        self._last_id += 1
        self._socket.send(json.dumps({"id": self._last_id, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != self._last_id:
            pass
        assert "error" not in reply and "exceptionDetails" not in reply["result"], reply
        return reply["result"]

    def open(self, url):
        self._call("Page.navigate", url=url)
        wait_for(lambda: self.evaluate("document.readyState") == "complete")

    def evaluate(self, expression):
        """Return the value of a JavaScript expression, which may use `await`."""
        script = f"(async () => ({expression}))()"
        options = {"awaitPromise": True, "returnByValue": True}
        return self._call("Runtime.evaluate", expression=script, **options)["result"].get("value")


def _click(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]
