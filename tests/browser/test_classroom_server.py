"""The classroom's server: whom it answers, what its page asks for, and when kernels are freed."""

import contextlib
import http.client
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from .driver import until

NO_KERNEL = "0-0-0-0-0"
ROUTES = [
    "/",
    "/login",
    "/no/such/page",
    f"/api/kernels/{NO_KERNEL}",
    f"/api/kernels/{NO_KERNEL}/channels",
    f"/voila/api/shutdown/{NO_KERNEL}",
    "/voila/api/themes/@jupyterlab/theme-light-extension/index.css",
    "/voila/files/classroom.ipynb",
    "/voila/labextensions/ipycanvas/package.json",
    "/voila/static/voila.js",
    "/voila/templates/lab/static/voila.js",
]
KEEP_SOCKETS = """window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(...all) { super(...all); sockets.push(this) } }"""


@pytest.fixture
def address(classroom_server):
    return classroom_server[0]


@pytest.fixture
def log(classroom_server):
    return classroom_server[1]


def status(address, route, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request(method, route, headers=headers)
        return connection.getresponse().status


def is_running(address, kernel):
    return {200: True, 404: False}[status(address, f"/api/kernels/{kernel}")]


def kernel_of(page):
    expect(page.locator(".ct-panel canvas").first).to_be_visible(timeout=90_000)
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def test_a_foreign_host_is_refused_on_every_route_and_gets_no_kernel(address, log):
    port, started = urlsplit(address).port, log.read_text().count("Kernel started")
    for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test", "127a0a0a1"):
        for route in ROUTES:
            for method in ("GET", "HEAD", "POST"):
                assert status(address, route, method, Host=f"{host}:{port}") == 403, (host, route)
    assert log.read_text().count("Kernel started") == started


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST", "127.0.0.1", "[::1]"])
def test_this_computer_is_answered_by_each_of_its_names(address, host):
    for name in (host, f"{host}:{urlsplit(address).port}"):
        assert status(address, "/voila/static/voila.js", Host=name) == 200
        assert status(address, f"/api/kernels/{NO_KERNEL}", Host=name) == 404


def test_no_page_asks_an_outside_site_for_anything(address, new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.goto(f"{address}?template=classic", timeout=90_000)  # that one has outside links too
    kernel_of(page)
    page.goto(f"{address}no-such-page")
    assert f"{address}voila/static/voila.js" in asked
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []


@pytest.mark.sweep
def test_a_kernel_lives_as_long_as_its_page(address, log, new_page):
    (page := new_page()).add_init_script(KEEP_SOCKETS)
    page.goto(address, timeout=90_000)
    first = kernel_of(page)
    page.reload(timeout=90_000)
    second = kernel_of(page)
    until(lambda: not is_running(address, first))
    assert "403 POST /voila/api/shutdown/" + first not in log.read_text()

    # Nobody else may end it: not without the page's token, and not from another site.
    shutdown = f"/voila/api/shutdown/{second}"
    token = {"Cookie": "_xsrf=abcd", "X-XSRFToken": "abcd"}
    assert status(address, shutdown, "POST") == 403
    assert status(address, shutdown, "POST", Origin="http://other.test", **token) in (403, 404)

    # A page that goes without a word, as in a crash, loses it.
    (crashing := new_page()).goto(address, timeout=90_000)
    third = kernel_of(crashing)
    crashing.evaluate("navigator.sendBeacon = () => true")
    crashing.close()
    assert is_running(address, third)
    until(lambda: not is_running(address, third))

    # The first page has been quiet for longer still. It keeps it, even through a broken connection.
    page.evaluate(
        """() => { const socket = sockets.at(-1), reconnect = socket.onclose;
            socket.onclose = () => setTimeout(() => reconnect({code: 1006}), 2000);
            socket.close() }"""
    )
    page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState == WebSocket.OPEN")
    assert is_running(address, second)
