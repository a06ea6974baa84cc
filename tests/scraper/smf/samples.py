"""The least of an SMF page that its readers look at."""

import httpx

from tests.scraper.scripted import ROOT

SCRIPT = f"{ROOT}index.php"
LOGIN = '<div class="login"><form action="index.php?action=login2"><input name="passwrd"></form></div>'


def page(body, *, member=2, clock="20 марта 2027, 12:30", exact="2027-03-20T09:30:10Z"):
    script = f"""<script>var smf_scripturl = "{SCRIPT}"; var smf_member_id = {member};
        var smf_session_id = "abc"; var smf_session_var = "key";</script>"""
    header = f'<time datetime="{exact}">{clock}</time>'
    return f"<html><head><title>Мафия</title>{script}</head><body>{header}{body}</body></html>"


def profile(member, name):
    return f'<a href="{SCRIPT}?action=profile;u={member}">{name}</a>'


def block(number, info, text, author=None, kind="windowbg", below=""):
    return f"""<div class="{kind}" id="msg{number}"><div class="poster"><h4>{author or profile(5, "Вася")}</h4></div>
      <div class="keyinfo">{info}</div><div class="post"><div class="inner" id="msg_{number}">{text}</div></div>
      {below}<div class="signature" id="msg_{number}_signature">Подпись</div></div>"""


def post(number, text="Привет", *, date="14 марта 2027, 20:05", edit="", **rest):
    counter = f'<span class="page_number">#{number - 1}</span>' if number > 1 else ""
    info = f'{counter}<a class="smalltext">{date}</a><span id="modified_{number}">{edit}</span>'
    return block(number, info, text, **rest)


def pager(number=1, last=1, size=15, link="index.php?topic=4.{}"):
    labels = (
        f'<span class="current_page">{label}</span>'
        if label == number
        else f'<a href="{ROOT}{link.format((label - 1) * size)}">{label}</a>'
        for label in range(1, max(number, last) + 1)
    )
    return f'<div class="pagelinks">{"".join(labels)}</div><form action="{SCRIPT}?action=quickmod2;topic=4.0"></form>'


def topic(*posts, **rest):
    return page(pager() + "".join(posts), **rest)


def mailbox(*ids):
    to = f"<b>Кому:</b> {profile(2, 'Ведущий 10:15')} <b>в:</b> <b>Сегодня</b> в 11:00"
    rows = "".join(
        f'<tr><td><a href="#msg{number}">Ночь <span>Новинка</span></a>{profile(5, "Вася")}</td>'
        f'<td>{profile(5, "Вася")}</td><td><input id="deletelisting{number}" value="{number}"></td></tr>'
        for number in ids
    )
    info = f'<div id="subject_1">Ночь</div><div class="postinfo"><span class="smalltext">{to}</span></div>'
    letters = "".join(block(number, info, "Лечу Петю") for number in ids)
    return page(f'<form name="pmFolder"><table>{rows}</table>{pager()}{letters}</form>')


def editor(fields="", above=""):
    hidden = '<div id="errors" class="errorbox hidden">Ошибки:<dd id="error_list"></dd></div>'
    return page(f'{above}<form action="{SCRIPT}?board=1">{hidden}<textarea name="message"></textarea>{fields}</form>')


def fatal(code, text="Нельзя.", member=2):
    body = f'<div id="fatal_error"><div id="{code}" class="padding">{text}</div></div>'
    return httpx.Response(403, html=page(body, member=member))
