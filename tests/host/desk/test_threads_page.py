from tests.host.club import HOST, PASSWORD, ROOT
from tests.host.desk.client import DeskClient, say


def test_threads_are_given_at_set_up_and_changed_later(club, workspace):
    topics = [club.board.start_topic(club.host, "Ещё тема", "Начало") for _ in range(3)]
    votes, mafia, second = (f"{ROOT}/viewtopic.php?t={topic}" for topic in topics)
    host = DeskClient(workspace).open("/")
    given = {"url": club.url, "username": HOST, "password": PASSWORD, "votes": votes, "mafia": mafia}
    assert host.send("connect", **given).refusal == say("threads.not_hidden")
    assert workspace.services() == []
    club.board.hide(topics[1], [club.host])
    host.do("connect", **given).open("/game/1/forum")
    assert (votes in host.text, mafia in host.html) == (True, False)
    assert mafia in host.open("/game/1/forum?reveal=1").text
    assert "«Ещё тема»" in host.do("use_thread", url=second).text
    assert workspace.service().review().game.threads.talk.url == second
    assert not any(mafia in str(page) for page in host.wander().values())
