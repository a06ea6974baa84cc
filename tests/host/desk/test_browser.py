"""The desk in a real Chromium, at a phone's size."""

import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from adjudicator.record.decisions import Rewrite, SetVote
from host.desk import serving
from tests.driver import START, TEN, green
from tests.host.club import HOST, PASSWORD

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 120_000  # ms, for a machine under load
ROLES = {"Коля": "Дон Мафии", "Петя": "Мафия (1)", "Марина": "Шериф", "Борис": "Доктор", "Глеб": "Маньяк"}

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    """Its timers fire when a test says so. No page may break the content policy or ask anyone else for anything."""
    page, complaints = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce"), []
    page.clock.install(time=START)
    page.clock.pause_at(START + timedelta(days=1))  # an installed clock still runs
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text))
    page.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or complaints.append(asked.url))
    yield page
    page.close()
    assert complaints == []


def tap(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def refresh(page):
    """The page sets its next timer as it shows this answer, so wait to see a change before the next."""
    page.clock.fast_forward(5000)


def test_from_an_empty_folder_through_a_day_and_a_night(club, workspace, page):
    def close_phase():
        club.clock.sleep(workspace.service().review().closing - club.clock.now())
        club.work()
        tap(page, "Сейчас", "link")

    with serving(workspace, 0) as address:
        page.goto(address)
        assert "key" not in page.url
        page.get_by_label("Адрес игровой темы").fill(club.url)
        page.get_by_label("Ваше имя на форуме").fill(HOST)
        page.get_by_label("Пароль").fill(PASSWORD)
        tap(page, "Проверить и продолжить")
        tap(page, "Дальше")
        tap(page, "Дальше")
        page.get_by_label("Ночь только после каждого второго дня").check()
        tap(page, "Дальше")
        page.get_by_text("Ввести роли самому").click()
        for name, role in ROLES.items():
            page.get_by_label(name).select_option(role)
        tap(page, "Сохранить")
        tap(page, "Одобрить")
        club.work()
        assert all(club.board.received(club.board.join(name)) for name in TEN)

        close_phase()
        tap(page, "Прочитать")
        tap(page, "Одобрить")
        club.work()
        close_phase()
        tap(page, "Открыть")
        tap(page, "Одобрить")
        club.work()
        assert str(workspace.service().review().game.phase) == "day 2"

        for _ in range(7):
            club.post("Дима", "Подозреваю Васю")
        club.post("Лена", green("Вася или Петя"))
        club.work()
        page.reload()
        expect(page.locator(".post span").first).to_have_css("color", "rgb(255, 0, 0)")
        tap(page, "Вася")
        tap(page, "Одобрить")
        club.work()
        assert "Дима — предупреждение" in club.said()[-1]
        expect(page.locator(".pile")).to_contain_text("Лена")

        close_phase()
        tap(page, "Прочитать")
        page.get_by_label("Ваш рассказ").fill("Часы пробили полночь.")
        tap(page, "Переписать целиком")
        text = page.get_by_label("Весь текст")
        text.fill(text.input_value().replace("Город казнит", "Толпа выбрала"))
        tap(page, "Сохранить текст")
        tap(page, "Одобрить")
        club.work()
        assert "Часы пробили полночь." in club.said()[-1] and "Толпа выбрала [b]Васю" in club.said()[-1]

        for name, order in (("Коля", "Убиваем Лену"), ("Марина", "Проверяю Петю"), ("Глеб", "Свету")):
            club.pm(name, order)
        club.work()
        club.pm("Борис", "Лечу Свету")
        club.work()
        tap(page, "Ночь", "link")
        assert "Лена" not in page.content()
        tap(page, "Показать")
        expect(page.locator("#outcome dd").first).to_have_text("Лена")
        close_phase()
        tap(page, "Прочитать")
        tap(page, "Одобрить")
        club.work()
        assert "День 3" in club.said()[-1] and "Лену" in club.said()[-1]


def test_now_refreshes_around_his_typing_his_open_panels_and_his_focus(at_desk, page):
    game, _ = at_desk(pointers=False)
    game.vote("Вася", "Рыжий")
    game.vote("Лена", "Коля или Петя")
    with serving(game.workspace, 0) as address:
        page.goto(address)
        first, second = page.locator(".task").all()
        second.get_by_text("Другой вариант").click()
        first.get_by_label("Впредь узнавать").check()
        alias = first.locator("[name=alias]")
        alias.fill("Рыж")
        alias.press("Enter")
        game.wait(hours=2)
        game.vote("Дима", "Глеб")
        game.post("Света", times=7)
        refresh(page)
        expect(page.locator(".pile")).to_contain_text("Дима")
        expect(page.get_by_role("timer")).to_contain_text("70")
        expect(page.locator(".post")).to_contain_text("Света — предупреждение")
        expect(alias).to_have_value("Рыж")
        expect(alias).to_be_focused()
        expect(second.locator("details")).to_have_attribute("open", "")
        assert game.review.tally.leaders == [game["Глеб"]]

        link = page.locator(".pile a")
        link.focus()
        game.vote("Петя", "Глеб")
        refresh(page)
        expect(link).to_have_text(["Дима", "Петя"])
        expect(link.first).to_be_focused()
    refresh(page)
    expect(page.locator("#unreachable")).to_be_visible()


def test_back_after_hiding_shows_no_role(at_desk, page):
    with serving(at_desk()[0].workspace, 0) as address:
        page.goto(address)
        tap(page, "Игроки", "link")
        tap(page, "Показать роли")
        page.get_by_role("link", name="Марина Шериф").click()
        tap(page, "Показать роль")
        tap(page, "Скрыть")
        for heading in ("Марина", "Марина", "Игроки"):
            page.go_back()
            expect(page.locator("h1")).to_have_text(heading)
            assert "Шериф" not in page.content()


def test_back_shows_no_role_even_if_he_left_without_hiding(at_desk, page):
    with serving(at_desk()[0].workspace, 0) as address:
        page.goto(address)
        tap(page, "Игроки", "link")
        tap(page, "Показать роли")
        tap(page, "Партия", "link")
        page.go_back()
        expect(page.locator("h1")).to_have_text("Игроки")
        assert "Шериф" not in page.content()


def test_a_page_with_secrets_keeps_them_as_it_refreshes(at_desk, page):
    game, _ = at_desk("night 1")
    with serving(game.workspace, 0) as address:
        page.goto(address)
        tap(page, "Ночь", "link")
        tap(page, "Показать")
        game.pm("Коля", "Убиваем Лену")
        refresh(page)
        expect(page.locator("#outcome dd").first).to_have_text("Лена")


def open_verdict(page, address):
    page.goto(address)
    tap(page, "Прочитать")


@pytest.fixture
def closed(at_desk):
    """Вася leads Лена by two votes to one, and an unclear vote of Света's waits."""
    game, _ = at_desk(pointers=False)
    game.vote("Коля Петя", "Вася")
    game.vote("Дима", "Лена")
    game.vote("Света", "Лена или Глеб")
    game.to_deadline()
    return game


def test_tapping_approve_again_and_again_does_not_send_his_text_against_new_facts(closed, page):
    with serving(closed.workspace, 0) as address:
        open_verdict(page, address)
        tap(page, "Переписать целиком")
        page.get_by_label("Весь текст").press_sequentially("Увы. ")
        closed.do(SetVote(closed["Коля"], "vote", closed["Лена"]))
        for _ in range(3):
            tap(page, "Одобрить")
        closed.step()
        assert closed.phase == "day 2"
        expect(page.locator(".changes ins", has_text="Лену")).to_be_visible()
        assert "Увы." in page.get_by_label("Весь текст").input_value()
        page.get_by_label("Мой текст верен").check()
        tap(page, "Одобрить")
        assert closed.draft("verdict").status == "approved"


def test_a_story_is_saved_as_he_types_and_follows_a_vote_that_makes_a_tie(closed, page):
    with serving(closed.workspace, 0) as address:
        open_verdict(page, address)
        page.get_by_label("Ваш рассказ").fill("Часы")
        refresh(page)
        expect(page.locator(".autosave")).to_have_text("Сохранено")
        assert closed.draft("verdict").prose.story == "Часы"
        page.get_by_label("Ваш рассказ").fill("Часы пробили.")
        tap(page, "Лена")
        expect(page.locator("h1")).to_have_text("Блиц")
        expect(page.get_by_label("Ваш рассказ")).to_have_value("Часы пробили.")


def test_a_story_outlives_a_network_that_drops_during_approve(closed, page):
    with serving(closed.workspace, 0) as address:
        open_verdict(page, address)
        verdict = page.url
        page.context.set_offline(True)
        page.get_by_label("Ваш рассказ").fill("Часы пробили.")
        page.get_by_role("button", name="Одобрить", exact=True).click()
        expect(page.locator("#unreachable")).to_be_visible()
        assert closed.draft("verdict").prose is None
        # The last try to save, which a page makes as it is left, would get past the offline switch.
        page.evaluate("void (fetch = () => Promise.reject())")
        page.context.set_offline(False)
        page.goto(verdict)
        tap(page, "Показать")
        refresh(page)
        expect(page.locator(".autosave")).to_have_text("Сохранено")
        assert closed.draft("verdict").prose.story == "Часы пробили."
        assert page.evaluate("localStorage.length") == 0


def test_the_language_switch_keeps_a_form_that_is_being_filled_in(club, workspace, page):
    with serving(workspace, 0) as address:
        page.goto(address)
        page.get_by_label("Адрес игровой темы").fill(club.url)
        page.get_by_label("Пароль").fill(PASSWORD)
        tap(page, "English")
        expect(page.locator("[name=url]")).to_have_value(club.url)
        tap(page, "Русский")
        page.get_by_label("Ваше имя на форуме").fill(HOST)
        tap(page, "Проверить и продолжить")
        expect(page.get_by_text("Проверка пройдена")).to_be_visible()


def test_a_page_that_is_logged_out_says_so_and_not_that_the_program_is_down(at_desk, page):
    game, _ = at_desk()
    with serving(game.workspace, 0) as address:
        page.goto(address)
        page.context.clear_cookies()
        refresh(page)
        expect(page.locator("#logged-out")).to_be_visible()
        expect(page.locator("#unreachable")).to_be_hidden()


def test_a_story_written_ahead_is_saved_as_he_types_and_back_puts_it_in_no_other_field(at_desk, page):
    game, _ = at_desk()
    with serving(game.workspace, 0) as address:
        page.goto(address)
        tap(page, "Партия", "link")
        page.get_by_text("Итоги дня · День 2").click()
        page.get_by_label("Ваш рассказ").first.fill("Заранее.")
        refresh(page)
        expect(page.locator(".autosave").first).to_have_text("Сохранено")
        tap(page, "Игроки", "link")
        page.go_back()
        assert {field.input_value() for field in page.locator("textarea").all()} == {""}
    game.to_deadline()
    assert game.draft("verdict").text.startswith("Заранее.")


def test_his_own_post_outlives_a_reload_and_a_failed_tap_and_is_dropped_once_taken(at_desk, page):
    game, _ = at_desk()
    with serving(game.workspace, 0) as address:
        page.goto(address)
        tap(page, "Партия", "link")
        page.get_by_text("Своё сообщение в теме").click()
        text = page.locator("textarea[name=text]")
        text.fill("Не шумите.")
        page.reload()
        expect(text).to_have_value("Не шумите.")
        page.context.set_offline(True)
        page.get_by_role("button", name="Подготовить черновик").first.click()
        expect(page.locator("#unreachable")).to_be_visible()
        page.context.set_offline(False)
        page.reload()
        tap(page, "Подготовить черновик")
        assert game.draft("words").text == "Не шумите."
        tap(page, "Партия", "link")
        expect(text).to_have_value("")


def test_typing_in_an_old_tab_replaces_nothing_and_loses_nothing(closed, page):
    with serving(closed.workspace, 0) as address:
        open_verdict(page, address)
        closed.do(Rewrite("verdict:2", "Новый."))
        page.get_by_label("Ваш рассказ").fill("Старый.")
        page.reload()
        tap(page, "Показать")
        refresh(page)
        expect(page.locator(".autosave")).to_contain_text("в другом месте")
        tap(page, "Сохранить текст")
        expect(page.locator("#newer")).to_contain_text("Новый.")
        assert closed.draft("verdict").prose.story == "Новый."
        tap(page, "Сохранить текст")
        assert closed.draft("verdict").prose.story == "Старый."
