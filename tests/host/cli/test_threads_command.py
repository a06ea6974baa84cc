from tests.host.club import ROOT


def another(club, *, hidden=False):
    topic = club.board.start_topic(club.host, "Ещё тема", "Начало")
    club.board.hide(topic, [club.host] if hidden else None)
    return f"{ROOT}/viewtopic.php?t={topic}"


def test_threads_are_given_at_set_up_and_changed_later(club):
    votes, mafia, tomorrow = another(club), another(club, hidden=True), another(club)
    club.take_up("day 2", "--votes-thread", votes, "--mafia-thread", mafia)
    assert [thread["url"] for thread in club.json("threads")] == [club.url, votes, None]
    assert mafia in club.do("threads", "--secrets")
    assert mafia not in club.do("threads", "--talk", tomorrow, "--next-day") + club.do("history")
    assert "«Ещё тема»" in club.do("threads", "--votes", votes)
    club.do("threads", "--votes", "off")
    states = [(thread["purpose"], thread["state"]) for thread in club.json("threads")]
    assert states == [("talk", "current"), ("mafia", "current"), ("talk", "next_day"), ("votes", "earlier")]
    assert club.refused("threads", "--talk", "off")
    assert club.refused("threads", "--talk", f"{ROOT}/viewtopic.php?t=99")
    assert "гости" in club.refused("threads", "--mafia", tomorrow)
