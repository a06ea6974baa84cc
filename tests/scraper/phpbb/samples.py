"""The least of phpBB's markup that its reader needs."""

LOGOUT = '<a href="./ucp.php?mode=logout">Выход</a>'
LOGIN = '<form id="login" action="./ucp.php?mode=login">{}<input type="submit" name="login" value="Вход"></form>'
EDITOR = '<form action="./posting.php">{}<textarea name="message"></textarea></form>'
MOSCOW = '<span title="Европа/Москва">UTC+03:00</span>'


def page(body, *, head="", header=LOGOUT, zone=MOSCOW):
    return f'<html><head>{head}</head><body id="phpbb">{header}{body}<div id="page-footer">{zone}</div></body></html>'


def name(member_id=5, shown="Вася"):
    return f'<a href="./memberlist.php?mode=viewprofile&amp;u={member_id}" class="username">{shown}</a>'


def post(post_id, text="Привет", *, below="", kind="", date="20 июл 2026, 15:00"):
    return (
        f'<div id="p{post_id}" class="post {kind}"><p class="author">{name()} » '
        f'<time datetime="2026-07-20T12:00:07+00:00">{date}</time></p><div class="content">{text}</div>{below}</div>'
    )


def edit_line(date):
    return f'<div class="notice">Редактировалось {name(6, "12 мая 2020")} {date}, всего редактировалось 2 раза.</div>'


def thread(total, start=0, size=10):
    """As the board does: any offset is taken, and one past the end gives the last page."""
    start = start if start < total else (total - 1) // size * size
    pager = "".join(
        f'<li class="active"><span>{index + 1}</span></li>'
        if index == start // size
        else f'<li><a href="./viewtopic.php?t=3&amp;start={index * size}">{index + 1}</a></li>'
        for index in range(-(-total // size))
    )
    posts = "".join(post(number + 1) for number in range(start, min(start + size, total)))
    title = f'<h2 class="topic-title"><a href="./viewtopic.php?t=3&amp;start={start}">Мафия</a></h2>'
    return f'{title}<div class="pagination">{total} сообщений<ul>{pager}</ul></div>{posts}'


def notice(text):
    return f'<div id="message"><p>{text}<br><a href="./index.php">Назад</a></p></div>'


def folder(ids, total, *, more=False, held=False):
    rows = "".join(f'<li><a class="topictitle" href="./ucp.php?p={row}">Ход</a>{name()}</li>' for row in ids)
    pager = '<li><span>1</span></li><li><a href="./ucp.php?folder=inbox&amp;start=25">2</a></li>' if more else ""
    release = '<div class="notice"><a href="./ucp.php?release=1">Добавить</a></div>' if held else ""
    return (
        f'<form id="viewfolder"><p>Папка заполнена на 9% ({total} из 50 сообщений)</p>'
        f'<div class="pagination"><ul>{pager}</ul></div>{release}<ul class="pmlist">{rows}</ul></form>'
    )
