"""The least of a MyBB page that its readers look at."""

from tests.scraper.scripted import ROOT

LOGOUT = '<a href="member.php?action=logout&amp;logoutkey=1">Выход</a>'
LOGIN = '<form action="member.php"><input name="username"><input type="password" name="password">{}</form>'


def page(body, *, clock="03-20-2027, 12:30 PM", header=LOGOUT, title="Мафия"):
    script = f'<script>var my_post_key = "k"; var rootpath = "{ROOT[:-1]}";</script>'
    footer = f'<span id="current_time"><b>Сейчас:</b> {clock}</span>'
    return f"<html><head><title>{title}</title>{script}</head><body>{header}{body}{footer}</body></html>"


def profile(uid, name):
    return f'<a href="member.php?action=profile&amp;uid={uid}">{name}</a>'


def post(pid, text="Привет", *, date="03-14-2027, 08:05 PM", edit="", kind="", author=None, head="", below=""):
    edited = f'<span class="edited_post">(Изменено: {edit} {profile(7, "Кот 10:15")}. <em>в 9:00</em>)</span>'
    return f"""<div class="post {kind}" id="post_{pid}">
      <div class="author_information"><span class="largetext">{author or profile(5, "Вася")}</span></div>
      <div class="post_head"><a href="showthread.php?pid={pid}#pid{pid}">#{pid}</a>{head}
        <span class="post_date">{date} <span id="edited_by_{pid}">{edit and edited}</span></span></div>
      <div class="post_body" id="pid_{pid}">{text}</div>{below}</div>"""


def pager(number, last, kind=""):
    links = f'<span class="pagination_current">{number}</span><a class="pagination_last">{last}</a>'
    return f'<div class="pagination {kind}">{links}</div>'


def letter(pmid, *, pid="0", subject="Ночь"):
    buttons = f'<a href="private.php?action=send&amp;pmid={pmid}&amp;do=reply">Ответить</a>'
    block = post(pid, "Лечу Петю", head=profile(2, "Ведущий"), below=buttons)
    newest = '<a href="private.php?action=read&amp;pmid=999">Новое</a>'
    return page(f'{newest}<table><tr><td class="thead">{subject}</td></tr><tr><td>{block}</td></tr></table>')


def folder(*ids, used=5):
    rows = "".join(
        f'<tr><td><a href="private.php?action=read&amp;pmid={pmid}">Ночь</a></td><td>{profile(5, "Вася")}</td>'
        f'<td><input type="checkbox" name="check[{pmid}]"></td></tr>'
        for pmid in ids
    )
    return page(f'<span class="pmspace">{used}%</span><form name="pmForm"><table>{rows}</table></form>')


def editor(fields="", error=""):
    errors = error and f'<div class="error"><ul><li>{error}</li></ul></div>'
    return page(f'{errors}<form action="next.php"><textarea name="message"></textarea>{fields}</form>')


def notice(text):
    return page(f'<table class="tborder"><tr><td class="thead">Мафия</td></tr><tr><td class="trow1">{text}</table>')


def thanks(onward):
    refresh = f'<meta http-equiv="refresh" content="2;URL={onward}">'
    return page(f'{refresh}<table><tr><td class="trow1">Спасибо</td></tr></table>', header="")
