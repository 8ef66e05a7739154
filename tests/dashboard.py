"""Driving the dashboard in real Chromium, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
ROW_HEIGHT, HEADER_HEIGHT = 30, 33
expect.set_options(timeout=30_000)

# The same engine without the browser's own interface, animations or top compiler tier needs about
# half the processor time for pages that live a few seconds.
_HEADLESS_SHELL = shutil.which("chromium-headless-shell")
_V8_FLAGS = (
    "--js-flags=--no-turbofan --no-flush-bytecode --single-threaded-gc "
    "--min-semi-space-size=64 --initial-old-space-size=1024"
)
_DISABLE_ANIMATIONS = """addEventListener("DOMContentLoaded", () => {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "*, ::before, ::after { animation: none !important; transition: none !important }";
})"""
_IS_IDLE_AFTER = """milliseconds => new Promise(resolve => setTimeout(() => resolve(
    !!document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[class*="st-key-job-"]')
), milliseconds))"""
_POLL_MILLISECONDS = 110
_IDLE_POLLS = 2
"""Together longer than the 200 ms for which a widget may delay its message."""
_IDLE_TIMEOUT_SECONDS = 400
_MAX_STATUS_FRAME_BYTES = 200


@contextmanager
def server(home, *options, command=(sys.executable, "-m", "collox"), port=0):
    """Yields the URL and the process of a dashboard on a free port of the loopback address."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    process = subprocess.Popen(
        [*command, "serve", "--no-browser", "--port", str(port), *options],
        env=os.environ | {"COLLOX_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        cwd=home.parent,
    )
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(6000):
            assert process.poll() is None, "the server stopped"
            with suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=5):
                break
            time.sleep(0.1)
        yield url, process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium(for_tests=False):
    """Yield a browser. Benchmarks get it as users have it, and tests a leaner configuration."""
    executable = CHROMIUM
    arguments = ["--disable-gpu", "--disable-quic"]
    if for_tests:
        executable = _HEADLESS_SHELL or CHROMIUM
        arguments.append(_V8_FLAGS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=arguments)
        yield browser
        browser.close()


class Visitor:
    """One person's browser window."""

    def __init__(self, browser, url, width=1440, height=900, scheme="light", has_animations=False):
        self.url = url
        self.is_in_use = True
        context = browser.new_context(
            viewport={"width": width, "height": height}, color_scheme=scheme
        )
        if not has_animations:
            context.add_init_script(_DISABLE_ANIMATIONS)
        self.page = context.new_page()
        self._pending_requests = set()
        self._is_script_running = False
        self._event_count = 0
        self.page.on("request", self._on_request)
        for event in "requestfinished", "requestfailed":
            self.page.on(event, self._on_request_end)
        self.page.on("websocket", self._on_websocket)

    def _on_request(self, request):
        if request.resource_type == "script" or request.method == "PUT":
            self._pending_requests.add(request)

    def _on_request_end(self, request):
        if request in self._pending_requests:
            self._pending_requests.remove(request)
            self._event_count += 1

    def _on_websocket(self, websocket):
        websocket.on("framesent", self._on_frame_sent)
        websocket.on("framereceived", self._on_frame_received)

    def _on_frame_sent(self, frame):
        self._event_count += 1
        if BackMsg.FromString(frame).WhichOneof("type") == "rerun_script":
            self._is_script_running = True

    def _on_frame_received(self, frame):
        self._event_count += 1
        if len(frame) <= _MAX_STATUS_FRAME_BYTES:
            message = ForwardMsg.FromString(frame)
            if message.WhichOneof("type") == "script_finished":
                self._is_script_running = (
                    message.script_finished == message.FINISHED_EARLY_FOR_RERUN
                )

    def open(self, path=""):
        self._pending_requests.clear()
        self.page.goto(f"{self.url}/{path}")
        self.page.locator("h1").wait_for(timeout=60_000)
        self.settle()
        return self

    def release(self):
        """End the session and clear its storage. The window keeps its compiled scripts for reuse."""
        self.page.unroute_all()
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        self.is_in_use = False

    def go(self, name):
        self.page.get_by_role("link", name=name).first.click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(name)
        self.settle()

    def settle(self):
        """Wait until no script, job or upload is under way, and check that there is no exception."""
        deadline = time.monotonic() + _IDLE_TIMEOUT_SECONDS
        idle_count = 0
        while idle_count < _IDLE_POLLS:
            assert time.monotonic() < deadline, f"the page is still busy: {self.text()}"
            event_count = self._event_count
            is_idle = (
                self.page.evaluate(_IS_IDLE_AFTER, _POLL_MILLISECONDS)
                and event_count == self._event_count
                and not (self._is_script_running or self._pending_requests)
            )
            idle_count = idle_count + 1 if is_idle else 0
        assert not self.page.get_by_test_id("stException").count(), self.text()

    def get_errors(self):
        """Return the text of each error on the page. A `ColloxError` is shown as a warning."""
        alerts = '[data-testid="stAlertContentWarning"], [data-testid="stAlertContentError"]'
        return self.page.locator(alerts).all_inner_texts()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def type(self, label, text):
        field = self.page.locator(f'input[aria-label="{label}"]')
        field.fill(str(text))
        field.press("Enter")
        self.settle()

    def press(self, name, role="button"):
        # An icon's name may come before the label.
        label = re.compile(rf"(^|\s){re.escape(name)}$")
        self.page.get_by_role(role, name=label).locator("visible=true").first.click()
        self.settle()

    def toggle(self, label):
        self.page.get_by_text(label, exact=True).click()
        self.settle()

    def set_in(self, menu, label, text):
        self.press(menu)
        self.type(label, text)
        self.dismiss()

    def dismiss(self):
        self.page.locator("h1").click(force=True)
        self.settle()

    def click_cell(self, row, x=120, table=0):
        """Row -1 is the header."""
        y = HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT
        grid = self.page.get_by_test_id("stDataFrame").nth(table)
        # The grid takes a click only on the cell that it has seen the pointer enter.
        grid.hover(position={"x": x, "y": y})
        self.page.wait_for_timeout(100)
        grid.click(position={"x": x, "y": y}, delay=30)

    def click_header(self, name):
        """The grid is a canvas, so go right along its header until the list is sorted by this."""
        for x in range(250, 600, 30):
            self.click_cell(-1, x)
            self.settle()
            if self.page.get_by_role("combobox", name="Rank by").input_value().startswith(name[:4]):
                return

    def cells(self, table=0):
        """The rows in view, which the grid keeps as text for screen readers."""
        grid = self.page.get_by_test_id("stDataFrame").nth(table)
        grid.locator("tbody tr").first.wait_for(state="attached")
        self.settle()
        return grid.locator("tbody tr").evaluate_all(
            "rows => rows.map(row => Array.from(row.querySelectorAll('td'), cell => cell.textContent))"
        )

    def download(self, menu, button):
        if menu:
            self.press(menu)
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button).locator("visible=true").first.click()
        content = download.value.path().read_bytes()
        self.dismiss()
        return content

    def text(self):
        return self.page.get_by_test_id("stMain").inner_text().replace("\u2060", "")

    def click_point(self, number):
        """A marker or bar of the first chart."""
        point = self.page.locator(".js-plotly-plot").first.locator(".trace .point").nth(number)
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        self.page.mouse.move(
            *(place := (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        )
        self.page.wait_for_timeout(200)
        self.page.mouse.click(*place, delay=30)
        self.settle()

    def rows(self):
        """The lines of each row that can be clicked."""
        return [text.split("\n") for text in self._texts("button.row")]

    def matches(self):
        return self._texts(".kwic .node b")

    def _texts(self, selector):
        self.page.locator(selector).first.wait_for()
        return list(map(str.strip, self.page.locator(selector).all_inner_texts()))

    def link(self):
        return self.page.url.removeprefix(self.url + "/")

    def figure(self, index=0):
        """The traces that a chart on the page draws, with its arrays as lists."""
        plot = self.page.locator(".js-plotly-plot").nth(index)
        plot.locator(".main-svg").first.wait_for()
        self.settle()
        return plot.evaluate(
            """plot => plot._fullData.map(trace => ({
                name: trace.name,
                x: Array.from(trace.x ?? []),
                y: Array.from(trace.y ?? []),
                p: trace.type === "heatmap" ? Array.from(trace.customdata ?? trace.z, row => Array.from(row)) : null,
            }))"""
        )
