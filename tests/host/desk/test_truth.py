"""The desk tells what is so, and keeps its secrets until the host asks."""

import re

from adjudicator.record.decisions import Alias, Extend, Finish, Pause, Replace, Rewrite, Say, SetVote
from config.phrases import MOSCOW
from host.service import setup
from tests.driver import TEN, green
from tests.host.desk.client import VERDICT, say


def unasked(host):
    """Every page that links lead to without «Показать», less what is salted or merely numbered."""
    pages = "\n".join(sorted(str(page) for page in host.wander().values()))
    pages = pages.replace(str(host.app.workspace.folder), "")
    return re.sub(r'name="(csrf_token|entry|revision)"[^>]*|pm(:|%3A)\w+', "", pages).splitlines()


def test_no_page_depends_on_the_nights_target_its_alias_or_a_story_written_ahead(at_desk):
    def seen(target):
        game, host = at_desk("night 1")
        game.wait(hours=1)
        game.pm("Коля", "Убиваем Рыжика")
        game.do(Alias(game[target], "Рыжик"), Rewrite("morning:2", f"{target} не проснётся."))
        assert f"«Рыжик» — это {target}" in host.open("/game/1/history?reveal=1").text
        assert f"{target} не проснётся." in host.open("/game/1/acts?reveal=1").text
        return unasked(host)

    assert seen("Дима") == seen("Лена")


def test_no_page_tells_who_dies_while_the_morning_waits(at_desk):
    def seen(target):
        game, host = at_desk("night 1")
        game.pm("Коля", f"Стреляем: {target}")
        game.to_deadline()
        game.approve("stretcher")
        game.to_deadline()
        assert [dead["name"] for dead in game.draft("morning").proposal.values["dead"]] == [target]
        return unasked(host)

    assert seen("Дима") == seen("Лена")


def test_no_page_tells_an_extension_that_a_role_asked_for_from_the_hosts_own(at_desk):
    def seen(asked):
        game, host = at_desk()
        if not asked:
            game.service.perform(Extend())
        game.pm("Марина", "Прошу продлить день" if asked else "Спасибо")  # The size of the inbox is no secret.
        waiting = game.service.handle(game.draft("extension"))
        card = host.open("/game/1").page.find(id=f"draft-{waiting}")
        assert card.h3.get_text() == "Продление дня" and say("desk.extension_hidden") in card.get_text()
        hidden = host.open(f"/game/1/draft?id={waiting}").text
        assert ("просит Марина (Шериф)" in host.open(card.a["href"]).text) == asked
        game.approve("extension")
        game.approve_all()
        pages = unasked(host)
        host.open("/game/1/acts").do("correct", key=waiting)
        return waiting, str(card), hidden, pages

    assert seen(asked=True) == seen(asked=False)


def test_after_hiding_the_old_address_shows_no_role_and_a_new_one_does(at_desk):
    host = at_desk()[1].open("/game/1/players").follow("Показать")
    shown = host.url
    assert "Шериф" in host.text and "Шериф" not in host.do("hide_secrets").text
    assert "Шериф" not in host.open(shown).text
    assert "Шериф" in host.follow("Показать").text and "Шериф" not in host.open(shown).text


def test_night_says_whose_move_it_is_and_shows_no_deadline_in_a_pause(at_desk):
    game, host = at_desk("night 1")
    game.pm("Марина", "Проверяю Рыжика")
    text = host.open("/game/1/night?reveal=1").text
    assert "Марина" + "письмо игрока ждёт вас" in text and "Коля" + "ждём" in text and "Срок20.00" in text
    game.request_draft(Pause(True))
    assert "СрокПауза" in host.open("/game/1/night?reveal=1").text


def test_a_card_shows_a_short_message_and_the_post_around_an_unclear_vote(at_desk):
    game, host = at_desk(pointers=False)
    game.pm("Дима", "рок")  # These letters also stand in the card's heading.
    game.post("Лена", f"Бармен юлит с утра. {green('Рыжий')}")
    shown = [quote.get_text() for quote in host.open("/game/1?reveal=1").page.select("blockquote.words")]
    assert sorted(shown) == ["Бармен юлит с утра. Рыжий", "рок"]


def test_the_history_still_names_a_player_who_was_dropped_during_signup(at_desk):
    game, host = at_desk(None)
    game.request_draft(Say("Вы играете?", game["Вася"]))
    setup.seat(game.service, [game.board.join(name) for name in TEN if name != "Вася"])
    assert "Вы написали игроку Вася" in host.open("/game/1/history?reveal=1").text


def test_a_count_is_mended_at_the_desk_and_the_history_says_what_changed(at_desk):
    game, host = at_desk(pointers=False)
    game.vote("Лена Дима", "Вася")
    game.vote("Вася", "Света")
    game.next_phase()
    mended = {f"vote_{game['Дима']}": f"vote:{game['Света']}"}
    host.open("/game/1/acts").do("correct", typed=mended, key="verdict:2", dead=game["Света"])
    game.approve("correction")
    game.wait(minutes=1)
    game.request_draft(Replace(game["Дима"], game.board.join("Кира")))
    assert "Дима: голос — Света. Вася остаётся в игре. Света выбывает (казнь)" in host.open("/game/1/history").text


def test_closing_a_night_says_that_the_doctor_is_still_owed_his_list(at_desk):
    game, host = at_desk("night 1")
    game.pm("Коля", "Убиваем Васю")
    game.wait(hours=1)
    assert "Утра ещё не будет" in host.open("/game/1/acts").do("close_phase", overrule="on").text


def test_times_name_their_zone_only_if_the_game_has_another(at_desk):
    same, other = (at_desk(zone=zone)[1].page.select_one("#phase").get_text() for zone in (MOSCOW, "Asia/Omsk"))
    assert "по Москве" not in same and "до 20.00, четверг, 6 марта по Москве" in other


def test_a_right_to_left_override_in_a_name_is_shown_on_no_page(at_desk):
    game, host = at_desk()
    game.request_draft(Replace(game["Дима"], game.board.join("Ки\u202eра")))
    shown = "".join(page.get_text() for page in host.wander().values())
    assert "Кира" in shown and "\u202e" not in shown


def test_the_roles_stay_hidden_until_the_closing_post_is_out(at_desk):
    game, host = at_desk()
    game.do(Finish("town", "Хватит"))
    game.approve("finish")
    pages = ("/game/1", "/game/1/players", f"/game/1/player?id={game['Марина']}")
    assert not any("Шериф" in host.open(url).text for url in pages)
    assert "Шериф" in host.open("/game/1/players").follow(say("desk_game.show_roles")).text
    game.approve("end")
    assert all("Шериф" in host.open(url).text for url in pages)


def test_a_comparison_shows_no_placeholder_for_the_deadline(at_desk):
    game, host = at_desk(pointers=False)
    game.vote("Коля", "Вася")
    game.to_deadline()
    host.open(VERDICT).do("save_prose", story="Часы.")
    game.do(SetVote(game["Петя"], "vote", game["Лена"]))
    changes = host.open("/game/1/draft?id=blitz:2&reveal=1").page.select_one(".changes").get_text()
    assert say("views.some_deadline") in changes and "{deadline}" not in changes


def test_the_countdown_never_shows_more_than_is_left(at_desk):
    game, host = at_desk()
    game.wait(seconds=(game.review.game.deadline - game.service.now()).total_seconds() - 24 * 3600 - 50)
    assert host.open("/game/1").page.select_one("[role=timer] b").get_text().split() == ["24", "ч"]
