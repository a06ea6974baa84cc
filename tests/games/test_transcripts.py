"""A transcript with every kind of step, played by `replay`."""

from host.practice.replay import replay

TRANSCRIPT = """
players: {Коля: don, Петя: mafia, Марина: sheriff, Борис: doctor, Глеб: maniac, Вася: civilian, Лена: civilian}
aliases: {Петя: Бармен}
maniac_side: self
start: day 2
script:
  - {at: 1h, post: [Вася, Лена], text: "[b][color=green]Коля[/color][/b]", id: vote}
  - {at: 90m, edit: vote, text: "[b][color=green]против Бармена[/color][/b]"}
  - {at: 2h, rate: vote, by: Прохожий}
  - {at: 3h, delete: vote}
  - {at: 4h, host: extend}
  - {at: 5h, host: warn, player: Глеб}
  - {at: 97h, post: Марина, text: Петя}
  - {at: 121h, host: extend}
  - {at: 122h, pm: Коля, chat: true, text: Убиваем Васю}
  - {at: 123h, pm: Марина, text: Проверяю Колю}
until: 150h
"""


def test_the_report_of_a_day_its_blitz_and_a_lengthened_night():
    report = replay(TRANSCRIPT, "game.yaml")
    assert (report["phase"], report["deadline"]) == ("night 2", "2013-12-29T04:00:00+00:00")
    assert (report["dead"], report["warnings"]) == ({"Петя": "executed"}, {"Глеб": 1})
    assert (report["checks"], report["stretcher"]) == ({"Коля": "mafia"}, {"Вася": True})
    assert [(finding["kind"], finding["player"]) for finding in report["findings"]] == [
        ("outsider_rating", "Прохожий"),
        ("deleted_post", "Лена"),
        ("missed_duty", "Глеб"),
    ]
    assert [message["to"] for message in report["messages"][-4:]] == [["Глеб"], ["Коля"], ["Марина"], ["Борис"]]
