"""The network between the daemon and the practice board, and each way in which it fails."""

from datetime import timedelta
from itertools import count

import httpx

from host.practice.phpbb import create_app
from scraper import limits
from scraper.network import ProxyFailed

RETRY_AFTER = timedelta(minutes=4)
LATEST_DELIVERY = timedelta(minutes=8)
PROXY_ADDRESS = "proxy.invalid:1080"
CHALLENGE = "<html><head><title>Just a moment...</title></head><body></body></html>"

# The first strike any request, and the second only one that would publish something.
ANYWHERE = ("no_connection", "too_many", "server_error", "challenge", "cut_off", "guest_view", "session_expires")
ON_WRITES = ("request_lost", "answer_lost", "taken_late", "taken_then_error", "crash_before", "crash_after")
# Each strikes every request for a while, and one write besides. The errors are those that `scraper.network` raises.
PROXY = ("proxy_refuses", "proxy_closes", "proxy_silent")
# The board itself answers so, once `Board.obstacles` is set.
OBSTACLES = {429: "rate_limit", 500: "broken_page"}


class Crash(BaseException):
    """The process is gone: nothing catches this."""


class Wire(httpx.BaseTransport):
    """`plan` names a fault for ("request", n) or ("write", n); `sweeps` counts the deletions to make in mid-read."""

    templates = None  # compiled once for all the boards of a process

    def __init__(self, world, chance):
        self.world, self.chance = world, chance
        self.app = create_app(world.board)
        self.app.jinja_env = Wire.templates = Wire.templates or self.app.jinja_env
        self.board = httpx.WSGITransport(self.app)
        self.plan, self.sweeps, self.proxy_faults = {}, 0, []
        self.requests, self.writes = count(), count()
        self.quiet_until = None

    def handle_request(self, request):
        world = self.world
        world.run_until(world.now + timedelta(seconds=self.chance.uniform(0.05, 0.4)))
        if self.quiet_until and world.now < self.quiet_until - timedelta(seconds=2):
            world.breaches.append("a request before its Retry-After")
        request.read()
        mode, start = request.url.params.get("mode"), int(request.url.params.get("start", 10**9))
        writes = request.method == "POST" and mode != "login"
        fault = self.plan.pop(("request", next(self.requests)), None)
        if writes:
            fault = self.plan.pop(("write", next(self.writes)), fault)
        fault = next(iter(self.proxy_faults), fault)
        if self.sweeps and world.club.litter and request.url.path == "/viewtopic.php" and 0 < start < 10**9:
            self.sweeps -= 1
            world.board.delete(world.club.litter.pop(0))
            world.strike("pages_shift")
        intent, game = world.last_intent() if writes else None, world.truth.game

        def deliver():
            with world.sending(intent, game):
                response = self.board.handle_request(request)
            if obstacle := OBSTACLES.get(response.status_code):
                world.strike(obstacle)
            return response

        if fault:
            world.strike(fault)
        answer = getattr(self, fault)(request, deliver) if fault else deliver()
        if answer.status_code == 429:  # Only an answer that arrives can be honoured.
            self.quiet_until = world.now + timedelta(seconds=int(answer.headers["Retry-After"]))
        return answer

    def no_connection(self, request, deliver):
        raise httpx.ConnectError("refused")

    def proxy_refuses(self, request, deliver):
        """Either its port is closed, or it answers the request for a tunnel with an error."""
        raise self.chance.choice((ProxyFailed(PROXY_ADDRESS), httpx.ProxyError("502 Bad Gateway")))

    def proxy_closes(self, request, deliver):
        self._break_tunnel(deliver, httpx.RemoteProtocolError("Server disconnected without sending a response."))

    def proxy_silent(self, request, deliver):
        self._break_tunnel(deliver, httpx.ReadTimeout("silence"), timedelta(seconds=limits.ANSWER_SECONDS))

    def _break_tunnel(self, deliver, error, silence=timedelta()):
        """It fails in the handshake, or in a tunnel that is open: before or after the board gets the request."""
        stage = self.chance.choice(("handshake", "handshake", "request", "answer"))
        if stage == "answer":
            deliver()
        self.world.run_until(self.world.now + silence)
        raise ProxyFailed(PROXY_ADDRESS) if stage == "handshake" else error

    def request_lost(self, request, deliver):
        raise httpx.WriteError("broken")

    def answer_lost(self, request, deliver):
        deliver()
        raise httpx.ReadError("broken")

    def taken_late(self, request, deliver):
        self.world.schedule(self.world.now + self.chance.random() * LATEST_DELIVERY, deliver)
        raise httpx.ReadTimeout("silence")

    def taken_then_error(self, request, deliver):
        deliver()
        return httpx.Response(504, html="<html><body>Gateway Time-out</body></html>")

    def crash_before(self, request, deliver):
        self.world.crash()

    def crash_after(self, request, deliver):
        deliver()
        self.world.crash()

    def too_many(self, request, deliver):
        return httpx.Response(429, headers={"Retry-After": str(RETRY_AFTER.seconds)}, text="Slow down")

    def server_error(self, request, deliver):
        return httpx.Response(self.chance.choice((500, 502, 503)), html="<html><body>Error</body></html>")

    def challenge(self, request, deliver):
        return httpx.Response(403, html=CHALLENGE)

    def cut_off(self, request, deliver):
        response = deliver()
        body = response.read()
        headers = [pair for pair in response.headers.multi_items() if pair[0] != "content-length"]
        return httpx.Response(response.status_code, headers=headers, content=body[: self.chance.randint(0, len(body))])

    def guest_view(self, request, deliver):
        """As from a cache in front of the board, which passes no cookie either way."""
        request.headers.pop("Cookie", None)
        response = deliver()
        response.headers.pop("Set-Cookie", None)
        return response

    def session_expires(self, request, deliver):
        self.app.expire_sessions(keys=self.chance.random() < 0.5)
        return deliver()
