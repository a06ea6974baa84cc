from host.tools.doctor import without_secrets
from scraper.engines import Credentials


def test_a_saved_page_keeps_its_structure_and_loses_its_secrets():
    secrets = [
        "0a1b2c3d4e5f60718293a4b5c6d7e8f9",
        "Zx9-Qw8_Er7",
        "5f3a9c1e",
        "me@club.test",
        "p&amp;ss",
        "LongCookieValue",
    ]
    page = '<a href="?sid={}"><input name="token" value="{}"><a href="?hash={}">{} {} {}'.format(*secrets)
    cleaned = without_secrets(page, Credentials("me", "p&ss", "xf_user=LongCookieValue; lang=ru"))
    assert [secret for secret in secrets if secret in cleaned] == []
    assert '<input name="token" value="REMOVED">' in cleaned
