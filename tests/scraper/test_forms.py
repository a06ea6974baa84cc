from scraper.document import Document
from scraper.forms import find_form

PAGE = """<html><head><meta charset="windows-1251"></head><body>
<form id="search"><input name="q"></form>
<div><form action="post.php?t=1&amp;f=2#preview"></div>
<textarea name="message">
&lt;b&gt;Да</textarea>
<input type="checkbox" name="sig" checked><input type="checkbox" name="delete"><input name="off" disabled>
<input type="radio" name="icon" value="0" checked><input type="radio" name="icon" value="1">
<select name="kind"><option value="a">A<option value="b" selected>B</select>
<input type="file" name="upload"><input type="submit" name="preview" value="Глянуть"><button name="post" value="Ок">
</button><input type="hidden" name="token" value="x">
</form></body></html>"""
DOCUMENT = Document(PAGE, Document.decode(PAGE.encode("cp1251")).charset, url="https://forum.example/f/reply.php")


def test_a_form_holds_what_a_browser_would_send():
    form = find_form(DOCUMENT, "textarea[name=message]")
    assert form.action == "https://forum.example/f/post.php?t=1&f=2"
    assert dict(form.fields) == {"message": "<b>Да", "sig": "on", "icon": "0", "kind": "b", "token": "x"}


def test_it_is_sent_in_the_charset_of_its_page():
    form = find_form(DOCUMENT, "textarea").fill({"message": "Я&😀", "sig": None}).press("post")
    assert form.body() == b"icon=0&kind=b&token=x&message=%DF%26%26%23128512%3B&post=%CE%EA"


def test_a_form_with_no_action_goes_to_its_page():
    assert find_form(DOCUMENT, "#search").action == "https://forum.example/f/reply.php"
    assert find_form(DOCUMENT, "#login") is None
