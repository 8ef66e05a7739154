import re
import selectors
import shutil
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

import collox
from collox.store.rankers import ranker_names
from tests.dashboard import Visitor, server


def test_a_server_under_a_public_name_is_read_only(browser, stocked, home):
    with server(home, "--host", "collox.example.org") as (url, _):
        user = Visitor(browser, url).open("data")
        assert user.page.get_by_role("tab").all_inner_texts() == ["Corpus", "Gold list"]
        user.go("Annotate")
        assert "read-only" in user.text()
        user.go("Evaluate")
        assert "ranks best" in user.text() and str(home) not in user.text()
        answer = user.page.request.put(f"{url}/_stcore/upload_file/a/b", data="text")
        assert (answer.status, answer.text()) == (403, "This collox is read-only.")
        user.page.context.close()


def test_a_copied_url_restores_the_view(visit):
    user = visit("word")
    user.choose("Data set", "planted/dependency")
    user.choose("Word", "bafy")
    user.press("Window", "tab")
    user.type("Words to the left", 2)
    user.page.locator("button.row").nth(3).click()
    user.settle()
    assert visit(user.page.url.removeprefix(user.url + "/")).text() == user.text()
    user.go("Evaluate")
    user.set_in("Folds", "Seed", 5)
    user.press("Threshold", "tab")
    assert visit(user.page.url.removeprefix(user.url + "/")).text() == user.text()


def test_the_report_draws_its_figures_with_no_network(visit, browser, tmp_path):
    user = visit("evaluate?view=Report&folds=3")
    user.press("Make the report")
    (tmp_path / "report.html").write_bytes(user.download(None, "Download the report"))
    page, trouble = browser.new_page(), []
    page.on(
        "request", lambda request: request.url.startswith("http") and trouble.append(request.url)
    )
    page.on("pageerror", lambda error: trouble.append(error))
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("figure .js-plotly-plot")).to_have_count(16)
    best = collox.open("planted").evaluate("bound", folds=3).map.iloc[0]
    assert float(page.locator("table.figures td").nth(1).inner_text()) == pytest.approx(
        100 * best, abs=0.005
    )
    assert not trouble
    page.close()


@contextmanager
def proxy(url):
    """A proxy on the loopback address that hides its own host name, and adds no header."""
    target = url.removeprefix("http://")

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            host, port = target.split(":")
            with (
                suppress(OSError),
                socket.create_connection((host, int(port))) as upstream,
                selectors.DefaultSelector() as sockets,
            ):
                for side in (self.request, upstream):
                    sockets.register(side, selectors.EVENT_READ)
                while ready := sockets.select(60):
                    sender = ready[0][0].fileobj
                    if not (data := sender.recv(1 << 16)):
                        return
                    if sender is upstream:
                        self.request.sendall(data)
                    else:
                        upstream.sendall(
                            re.sub(rb"\r\nHost: \S+", f"\r\nHost: {target}".encode(), data)
                        )

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_address[1]}"
        relay.shutdown()


def test_a_visitor_behind_a_proxy_is_read_only_and_the_owner_is_not(visit, browser):
    owner = visit("data")
    with proxy(owner.url) as outside:
        guest = Visitor(browser, outside).open("data")
        assert guest.page.get_by_role("tab").all_inner_texts() == ["Corpus", "Gold list"]
        guest.go("Annotate")
        assert "read-only" in guest.text()
        upload = "fetch('/_stcore/upload_file/a/b', {method: 'PUT'}).then(answer => answer.text())"
        assert guest.page.evaluate(upload) == "This collox is read-only."
        guest.page.context.close()
    owner.press("Manage gold lists", "tab")
    owner.press("Remove")
    assert "bound@1" in owner.text()


def test_a_figure_is_saved_as_svg_and_png(visit):
    user = visit("evaluate")
    for format, start in ("SVG", b"<svg"), ("PNG", b"\x89PNG"):
        user.press(format, "radio")
        user.page.locator(".js-plotly-plot").first.hover()
        with user.page.expect_download() as download:
            user.page.get_by_role("button", name=re.compile("Download (plot|as)")).first.click()
        assert download.value.suggested_filename == f"precision-recall.{format.lower()}"
        assert download.value.path().read_bytes().startswith(start)


def test_the_report_says_what_the_screen_says(visit):
    user = visit("evaluate?view=Report&folds=3")
    for label, option in (
        ("Measures", "Salience"),
        ("Measures", "Jaccard"),
        ("Models", "Linear disc"),
        ("Features", "pos"),
    ):
        user.choose(label, option)
        user.dismiss()
    best, figure = re.search(r"(\S.*) ranks best, .* of ([\d.]+) %", user.text()).groups()
    user.press("Make the report")
    html = user.download(None, "Download the report").decode()
    assert f"{best} ranks best, with a MAP of {figure} %" in html
    assert "scored by 2 measures of Pecina" in html
    assert "Features: Linear discriminant analysis: pos." in html


def test_a_words_download_names_the_word_the_window_and_the_measure(visit):
    user = visit("word?headword=bation&aspect=Window&left=2")
    header, first, *_ = user.download("Download", "TSV").decode().splitlines()
    row = dict(zip(header.split("\t"), first.split("\t"), strict=True))
    assert (row["word"], row["window"], "log_dice" in row) == ("bation", "2:4", True)


def test_a_reversed_list_says_so(visit):
    best = visit().cells()[0]
    user = visit("?reverse=true")
    assert "Lowest scores first" in user.text() and user.cells()[0] != best
    user.press("Show the highest first")
    assert user.cells()[0] == best


def test_rankers_are_uploaded_renamed_and_deleted(visit, stocked, home, tmp_path):
    collox.open("planted").train("bound", "mine", "lda")
    user = visit("combine?result=Use+it")
    user.toggle("Add a colleague's ranker")
    for name, offered in ("mine (1)", "mine-1"), ("mine", "mine"):
        file = shutil.copy(home / "rankers/mine.ranker", tmp_path / f"{name}.ranker")
        user.page.locator("input[type=file]").set_input_files(file)
        user.settle()
        expect(user.page.get_by_label("Name of the ranker")).to_have_value(offered)
        if name == "mine":
            user.toggle("Replace the ranker of this name")
        user.press("Add the ranker")
    assert ranker_names(stocked) == ["mine", "mine-1"] and "already" not in user.text()
    user.press("Rename")
    user.type("New name", "ours")
    assert ranker_names(stocked) == ["mine-1", "ours"]
    user.press("Delete")
    user.press("Delete for good")
    assert ranker_names(stocked) == ["mine-1"]
