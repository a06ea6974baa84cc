"""Removes a session id from an address. It loads no parser, so that the rules may use it too."""

import re

SESSION_ID = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID|csrfKey)=[0-9A-Za-z,-]{16,}[&;]?")


def without_session(url: str) -> str:
    bare, found = SESSION_ID.subn("", url)
    return re.sub(r"[?&;](?=#|$)", "", bare) if found else url
