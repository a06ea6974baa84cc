"""The least of a page of each engine that is only read. The thread has two pages of one post each."""

import json
from datetime import UTC, datetime

NOW = datetime(2026, 3, 20, 12, tzinfo=UTC)
POSTED = datetime(2026, 3, 14, 7, 15, tzinfo=UTC)
VOTE = '<b><font color="green">Коля</font></b>'


def vbulletin(number=1, name="bigusername"):
    return f"""<html><head><meta name="generator" content="vBulletin 3.8"><meta charset="windows-1251"></head><body>
    <input name="t" value="5"><div class="pagenav"><td class="vbmenu_control">Страница {number} из 2</td></div>
    <table id="post{number}0"><tr><td><a name="post{number}0"></a>14.03.2026, 10:15</td>
    <td><a id="postcount{number}0" name="{number}"></a></td></tr><tr><td><a class="{name}" href="?u=7">Лена</a>
    <div id="post_message_{number}0"><div class="alt2">Чужое</div>{VOTE}</div><div>Подпись</div></td></tr></table>
    <div>Часовой пояс GMT +3, время: <span class="time">15:00</span>.</div></body></html>""".encode("cp1251")


def xenforo1(number=1):
    return f"""<html id="XenForo"><body><div class="PageNav" data-page="{number}" data-last="2"></div>
    <li id="post-{number}0" class="message" data-author="Лена"><a class="username author" href="members/lena.7/"></a>
    <blockquote class="messageText"><div class="bbCodeQuote">Чужое</div>{VOTE}</blockquote>
    <a class="datePermalink"><abbr class="DateTime" data-time="{POSTED.timestamp():.0f}"></abbr></a>
    <a class="postNumber" href="threads/game.5/#post-{number}0">#{number}</a></li></body></html>""".encode()


def hosted(number=1):
    return f"""<html><body><div id="pun"><div class="punbb" data-topic-id="5">
    <div class="pagelink"><strong>{number}</strong><a href="?">{3 - number}</a></div>
    <div id="p{number}0" class="post" data-posted="{POSTED.timestamp():.0f}" data-user-id="7">
    <h3><span><strong>{number}</strong></span></h3><li class="pa-author"><span class="acchide">Автор:</span>Лена</li>
    <div class="post-content"><blockquote>Чужое</blockquote>{VOTE}<dl class="post-sig">Подпись</dl></div></div>
    </div></div></body></html>""".encode()


def discourse(number=1):
    cooked = f'<aside class="quote">Чужое</aside><p id="ipsLayout_body">{VOTE}</p>'
    row = {"id": number * 10, "post_number": number, "user_id": 7, "username": "Лена", "cooked": cooked}
    stream = {"posts": [row | {"created_at": POSTED.isoformat()}], "stream": [10, 20]}
    return json.dumps({"id": 5, "chunk_size": 1, "post_stream": stream}).encode()


LINKS = {vbulletin: "showthread.php?t=5", xenforo1: "threads/game.5/", hosted: "viewtopic.php?id=5", discourse: "t/a/5"}


def asked_for(request):
    """The number of the page that the request is for."""
    return 2 if str(request.url).endswith(("2", "/2.json")) or "=20" in str(request.url) else 1
