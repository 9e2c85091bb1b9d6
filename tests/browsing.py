"""`bareme lab` in Chromium, with no network."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import SCRIPTS

PATIENCE = 90_000
JUPYTERS_FOLDERS = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def lab(course, *words):
    """The user's own settings would open the server to all, without a token."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "jupyter_server_config.py").write_text(
            "c.IdentityProvider.token = ''\nc.ServerApp.ip = '*'"
        )
        command = [SCRIPTS / "bareme", "lab", "--no-browser", f"--port={free_port()}", *words]
        env = os.environ | dict.fromkeys(JUPYTERS_FOLDERS, folder)
        with subprocess.Popen(
            command, cwd=course.root, env=env, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process
            finally:
                process.terminate()


class Browser:
    """`faults` lists script errors, scripts that did not load, and requests for any other server."""

    def __init__(self, launched):
        self._launched, self.faults = launched, []

    def _answered(self, response):
        if response.request.resource_type == "script" and response.status >= 400:
            self.faults.append(f"{response.status}: {response.url}")

    def _leaving(self, route):
        self.faults.append(route.request.url)
        route.abort()

    def tab(self, base):
        tab = self._launched.new_page(viewport={"width": 1400, "height": 1000}, base_url=base)
        tab.set_default_timeout(PATIENCE)
        tab.on("pageerror", lambda error: self.faults.append(f"{tab.url}: {error.stack or error}"))
        tab.on("response", self._answered)
        tab.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), self._leaving)
        return tab


@contextlib.contextmanager
def chromium():
    if not (program := next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)):
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield Browser(playwright.chromium.launch(executable_path=program))


def enter(browser, server, page="/lab"):
    base, _, token = next(line.strip() for line in server.stdout if "token=" in line).partition("/lab?")
    listening = [c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    tab = browser.tab(base)
    assert tab.request.get("/api/contents").status == 403
    tab.goto(f"{page}?{token}")
    return tab


def press(tab, icon, outcome="success", row=""):
    """A button of Formgrader's, which answers with a dialog."""
    tab.locator("tbody tr", has_text=row).locator(f".glyphicon-{icon}").click()
    dialog = tab.locator("#success-modal, #error-modal")
    said = dialog.inner_text()
    assert dialog.get_attribute("id") == f"{outcome}-modal", said
    return said
