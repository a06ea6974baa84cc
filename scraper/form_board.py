"""Adds a login and forms to a board of numbered pages. Only a redirect counts as a form's success."""

import re
from collections.abc import Mapping
from typing import ClassVar

from scraper.answers import refusal
from scraper.document import Document
from scraper.errors import LoginFailed, Uncertain, Unsupported
from scraper.forms import Form, find_form
from scraper.lookups import first_match
from scraper.numbered import NumberedPages

CAPTCHA = "[name*=captcha], [data-ipscaptcha], [data-sitekey], [data-xf-init*=captcha]"
SECOND_FACTOR = re.compile(r"two-step|_mfa")
FLOOD = re.compile(r"(?i)([0-9]{1,5})\s*(?:second|сек)")


class FormBoard(NumberedPages):
    login_page: ClassVar[str]
    login_form: ClassVar[str]  # a CSS selector that matches the form element itself
    login_fields: tuple[str, str, Mapping[str, str]]  # for the name and the password, and others to set

    def log_in(self, username: str, password: str) -> None:
        page = self.browser.get(self.address(self.login_page))
        if not self.shown_to_guest(page):
            return
        form = find_form(page, self.login_form)
        if form is None:
            raise LoginFailed("engines.no_login_form")
        if _has_captcha(page, self.login_form):
            raise LoginFailed("forum.captcha")
        name, secret, others = self.login_fields
        answer = self.browser.submit(form.fill({name: username, secret: password, **others}), publishes=False)
        if SECOND_FACTOR.search(answer.redirect or ""):
            raise LoginFailed("forum.second_factor")
        if not self.led_to(answer) and (said := self._new_error(page, answer)):
            raise LoginFailed("forum.login_refused", text=said)

    def form_on(self, page: Document, css: str) -> Form:
        form = find_form(page, css)
        if form is None:
            said = self.reader(page).notice()
            if said and (page.status >= 400 or FLOOD.search(said)):
                raise refusal(said, FLOOD)
            raise Unsupported("forum.form_missing")
        if _has_captcha(page, css):
            raise Unsupported("forum.form_captcha")
        return form

    def publish(self, page: Document, form: Form) -> str | None:
        """Sends a form of the page, and returns the id of the post or message if the answer tells it."""
        answer = self.browser.submit(form)
        if target := self.led_to(answer):
            return self.stored_at(target)
        if self.reader(answer).recognises() and (said := self._new_error(page, answer)):
            raise refusal(said, FLOOD)
        raise Uncertain("forum.uncertain")

    def led_to(self, answer: Document) -> str | None:
        return answer.redirect

    def stored_at(self, redirect: str) -> str | None:
        if re.search(r"[/?=]login(?:[/&?]|$)", redirect):
            raise Uncertain("forum.uncertain")
        return first_match(self.post_link, [redirect])

    def _new_error(self, page: Document, answer: Document) -> str:
        """Returns only the errors that are new since the form. Taking a standing notice for one would double a post."""
        standing = self.reader(page).errors()
        return " ".join(said for said in self.reader(answer).errors() if said not in standing)


def _has_captcha(page: Document, css: str) -> bool:
    return find_form(page, f"{css}:has({CAPTCHA})") is not None
