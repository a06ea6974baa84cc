import gzip
import logging
import traceback
import tracemalloc
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from config.clock import ManualClock
from scraper import limits
from scraper.browser import Browser
from scraper.errors import LoginFailed, Refused, Throttled, Uncertain, Unreachable
from scraper.forms import Form

START = datetime(2026, 12, 25, 12, tzinfo=UTC)
ROOT = "https://forum.example/"
SID = "5e" * 16
FORM = Form(f"{ROOT}post.php?sid={SID}", ROOT, "utf-8", (("password", "тайна"),))


class Store:
    state = None

    def load(self):
        return self.state

    def save(self, state):
        self.state = state


def answer(status=200, html="<html>ок</html>", **headers):
    return httpx.Response(status, html=html, headers={name.replace("_", "-"): value for name, value in headers.items()})


def browse(*answers, store=None, root=ROOT, **pasted):
    """A browser that gets these answers in turn, the last one for ever, and the list of its requests."""
    seen = []

    def serve(request):
        seen.append(request)
        outcome = answers[min(len(seen), len(answers)) - 1]
        if isinstance(outcome, Exception):
            raise outcome
        return httpx.Response(outcome.status_code, headers=outcome.headers, stream=outcome.stream)

    browser = Browser(ManualClock(START), cookies=store, transport=httpx.MockTransport(serve))
    browser.keep_to(root, **pasted)
    return browser, seen


FAULTS = {
    "timeout": httpx.ReadTimeout(FORM.action),
    "dropped": httpx.RemoteProtocolError(FORM.action),
    "5xx": answer(502),
    "cut off": answer(html="<html><body>half"),
    "empty": answer(html=""),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_read_is_retried_briefly(fault):
    browser, _ = browse(fault, answer())
    assert browser.get(ROOT).text == "<html>ок</html>"
    browser, _ = browse(fault)
    with pytest.raises(Unreachable):
        browser.get(ROOT)
    assert (browser.requests, browser.clock.now() - START) == (3, timedelta(seconds=3))


@pytest.mark.parametrize("fault", [*FAULTS.values(), answer(503, Retry_After="5")], ids=[*FAULTS, "5xx with a wait"])
def test_a_write_with_no_clear_answer_is_uncertain_and_leaks_nothing(fault, caplog):
    caplog.set_level(logging.DEBUG)
    browser, seen = browse(fault, answer())
    with pytest.raises(Uncertain) as caught:
        browser.submit(FORM)
    assert len(seen) == 1
    assert SID not in "".join(traceback.format_exception(caught.value)) + caplog.text + repr(FORM)


def test_a_write_that_never_left_or_publishes_nothing_is_not_uncertain():
    with pytest.raises(Unreachable):
        browse(httpx.ConnectError("refused"))[0].submit(FORM)
    with pytest.raises(Unreachable):
        browse(answer(502))[0].submit(FORM, publishes=False)


def test_the_redirect_after_a_form_is_reported_and_not_followed():
    browser, seen = browse(answer(307, Location="/view.php?p=7"))
    assert (browser.submit(FORM).redirect, len(seen)) == (f"{ROOT}view.php?p=7", 1)


@pytest.mark.parametrize("retry_after", ["120", "Fri, 25 Dec 2026 12:02:00 GMT"])
def test_retry_after_is_honoured(retry_after):
    browser, seen = browse(answer(429, Retry_After=retry_after), answer())
    for left in (120, 60):
        with pytest.raises(Throttled) as caught:
            browser.get(ROOT)
        assert (caught.value.wait, len(seen)) == (timedelta(seconds=left), 1)
        browser.clock.sleep(timedelta(minutes=1))
    assert browser.get(ROOT).status == 200


@pytest.mark.parametrize(
    ("response", "key", "requests"),
    [
        (answer(403, "<title>Just a moment...</title>"), "challenge", 1),
        (answer(302, Location="/again"), "too_many_redirects", limits.REDIRECTS + 1),
        (answer(302, Location="https://other.example/"), "moved", 1),
        (answer(302, Location="https://forum.example:8443/"), "moved", 1),
        (answer(302, Location="http://forum.example/"), "moved", 1),
    ],
)
def test_failures_are_named(response, key, requests):
    browser, seen = browse(response)
    with pytest.raises(Unreachable) as caught:
        browser.get(ROOT)
    assert (caught.value.key, len(seen)) == (f"forum.{key}", requests)


def packed(body, encoding="gzip"):
    headers = {"Content-Encoding": encoding, "Content-Type": "text/html"}
    return httpx.Response(200, headers=headers, stream=httpx.ByteStream(body))


def test_a_packed_page_is_unpacked():
    browser, _ = browse(packed(gzip.compress("<html>ок</html>".encode())))
    assert browser.get(ROOT).text == "<html>ок</html>"


def test_unpacking_stops_at_the_limit_of_a_page(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", 2**20)
    browser, _ = browse(packed(gzip.compress(b" " * 20 * limits.PAGE_BYTES, 1)))
    tracemalloc.start()
    try:
        with pytest.raises(Unreachable, match="larger"):
            browser.get(ROOT)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * limits.PAGE_BYTES


@pytest.mark.parametrize(
    "response",
    [packed(b"<html></html>"), packed(gzip.compress(gzip.compress(b"<html></html>")), "gzip, gzip")],
    ids=["falsely", "twice"],
)
def test_a_page_packed_otherwise_than_we_asked_is_not_read(response):
    browser, _ = browse(response)
    with pytest.raises(Unreachable):
        browser.get(ROOT)


def test_a_form_for_another_origin_is_not_sent():
    browser, seen = browse(answer())
    with pytest.raises(Refused):
        browser.submit(Form("https://other.example/login", ROOT, "utf-8", FORM.fields))
    assert not seen


def test_the_clock_follows_the_board():
    browser, _ = browse(answer(Date="Fri, 25 Dec 2026 11:55:00 GMT"))
    assert browser.get(ROOT).served == START - timedelta(minutes=5)
    browser.clock.sleep(timedelta(minutes=5))
    assert browser.now() == START


@pytest.mark.parametrize("root", [ROOT, "http://localhost:8000/"])
def test_a_key_that_the_board_replaces_outlives_the_pasted_one(root):
    store, pasted = Store(), {"cookie": "Cookie: u=5; key=old\n", "user_agent": "Firefox"}
    browser, seen = browse(answer(Set_Cookie="key=new; Path=/forum"), store=store, root=root, **pasted)
    browser.get(f"{root}forum/")
    assert (seen[0].headers["Cookie"], seen[0].headers["User-Agent"]) == ("u=5; key=old", "Firefox")
    restarted, seen = browse(answer(), store=store, root=root, **pasted)
    restarted.get(f"{root}forum/")
    assert seen[0].headers["Cookie"] == "key=new; u=5"


def test_bad_settings_are_explained():
    with pytest.raises(LoginFailed, match="stray"):
        browse(answer(), cookie="key=ab…cd")
    with pytest.raises(Refused, match="proxy"):
        Browser(ManualClock(START), proxy="localhost")
    with pytest.raises(Refused, match="not a web address"):
        browse(answer())[0].get("ftp://forum.example/")
