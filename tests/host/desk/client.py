"""A host at his desk, without a browser: he opens pages and sends the forms that they offer."""

from bs4 import BeautifulSoup

from config.phrases import Translator
from host.desk import access
from host.desk.app import create_app
from tests.driver import green

say = Translator("ru")
VERDICT = "/game/1/draft?id=verdict:2&reveal=1"
# Files, the slow check of the forum, and the templates, which hold nothing of the game.
SKIPPED = ("export", "/backup", ".png", ".toml", "check=", "template?")


class DeskClient:
    def __init__(self, workspace, **options):
        self.app = create_app(workspace, **options)
        self.client = self.app.test_client()
        self.client.get("/login", query_string={"key": access.key(self.app)})

    def _arrive(self, response):
        self.status, self.url, self.html = response.status_code, response.request.full_path, response.text
        self.page = BeautifulSoup(response.text, "lxml")
        return self

    def open(self, url):
        return self._arrive(self.client.get(url, follow_redirects=True))

    def follow(self, words):
        return self.open(next(a["href"] for a in self.page.select("a") if words in a.get_text()))

    @property
    def text(self):
        return " ".join(self.page.select_one("main").get_text().split())

    @property
    def refusal(self):
        return " ".join(note.get_text() for note in self.page.select("main > [role=alert]:not([hidden])"))

    def form(self, act, within=""):
        forms = self.page.select(f"{within} form:has([name=act][value={act}])")
        assert forms, f"no form for {act} in: {self.text}"
        return forms[0]

    def send(self, act, within="", typed=None, **more):
        """What a browser would send of that form, with what he has typed or tapped over it."""
        form, fields = self.form(act, within), {}
        for field in form.select("input, textarea, select"):
            if field.name == "select":
                value = (field.select_one("[selected]") or field.select_one("option"))["value"]
            else:
                value = field.get_text().removeprefix("\n") if field.name == "textarea" else field.get("value", "")
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                fields.setdefault(field["name"], []).append(value)
        changes = (typed or {}) | more
        assert changes.keys() <= {field["name"] for field in form.select("[name]")}
        self._arrive(self.client.post(form["action"], data=fields | changes | {"act": act}, follow_redirects=True))
        return self

    def do(self, act, within="", typed=None, **more):
        self.send(act, within, typed, **more)
        assert (self.status, self.refusal) == (200, "")
        return self

    def wander(self, *, reveal=False):
        """Every page that links lead to, by its address. It never asks for secrets unless told to."""
        pages, ahead = {}, ["/game/1"]
        while ahead:
            url = ahead.pop()
            unwanted = ("reveal=" in url and not reveal) or any(word in url for word in SKIPPED)
            if url not in pages and not unwanted:
                pages[url] = self.open(url).page
                assert self.status == 200, (url, self.text)
                ahead += [a["href"] for a in self.page.select("a[href^='/']")]
        return pages


def busy_day(game):
    """Votes that move, an unclear one, and a warning that waits."""
    first, second, third, fourth, fifth, sixth, *_ = game.seats
    for voter, target in ((first, second), (second, first), (third, second), (fourth, first), (third, first)):
        game.wait(hours=5)
        game.post(voter, f"Подозреваю его, потому что он путается в словах. {green(target)}")
    game.post(fifth, green("Рыжий"))
    game.post(sixth, times=7)
