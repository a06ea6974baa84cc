"""Logging in and out, and members' profiles."""

from flask import redirect, request
from flask.typing import ResponseReturnValue

from host.practice.phpbb.visit import Visit, typed


def log_in(visit: Visit) -> ResponseReturnValue:
    if visit.viewer:
        return redirect(visit.link("index"))
    if "login" not in request.form:
        return visit.page("login.html")
    if not visit.form_is_valid():
        return visit.page("login.html", error="invalid_form")
    member = visit.board.find_member(typed("username"))
    if member is None:
        return visit.page("login.html", error="wrong_name")
    if refusal := visit.sessions.refusal(member, typed("password")):
        return visit.page("login.html", error=refusal)
    visit.sessions.end(visit.session)
    visit.session = visit.sessions.start(member.id, visit.session.browser, remember="autologin" in request.form)
    return redirect(f"{request.url_root}index.php?sid={visit.session.id}")


def log_out(visit: Visit) -> ResponseReturnValue:
    if request.args.get("sid") == visit.session.id:
        visit.sessions.end(visit.session)
        visit.session = visit.sessions.start(None, visit.session.browser)
    return redirect(visit.link("index"))


def profile(visit: Visit) -> str:
    visit.member()
    if "un" in request.args:
        member = visit.board.find_member(request.args["un"].strip()) or visit.stop("no_member", 404)
    else:
        member = visit.board.account(request.args.get("u")).member
    return visit.page("profile.html", member=member)
