"""A board that gives the answers of a script, for what no practice board would do."""

from datetime import UTC, datetime
from urllib.parse import parse_qsl

import httpx

from config.clock import ManualClock
from scraper.browser import Browser
from scraper.engines import Credentials, connect

ROOT = "https://club.example/forum/"
NOW = datetime(2027, 3, 20, 9, 30, 10, tzinfo=UTC)
HOST = Credentials("Ведущий", "тайна")


def browser_of(serve, now=NOW):
    def respond(request):
        answer = serve(request)
        return httpx.Response(200, html=answer) if isinstance(answer, str) else answer

    return Browser(ManualClock(now), transport=httpx.MockTransport(respond))


def scripted(engine, *answers, now=NOW):
    """The forum, and the list of the requests that it makes."""
    seen = []

    def serve(request):
        seen.append(request)
        return answers[len(seen) - 1]

    return connect(engine, ROOT, browser_of(serve, now), HOST), seen


def redirect(path):
    return httpx.Response(302, headers={"Location": ROOT + path})


def sent(request):
    return dict(parse_qsl(request.content.decode(), keep_blank_values=True))
