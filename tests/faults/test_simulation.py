import pytest

from tests.faults import invariants, kills
from tests.faults.simulate import played, simulate, twin, without_read_back
from tests.faults.world import FAULTS

SEEDS = (16, 24, 35, 85, 250, 648, 660, 783, 858, 871, 926, 961)


def test_the_game_with_no_faults_ends_as_its_story_says():
    assert twin() == {
        "winner": "town",
        "dead": {"Петя": "shot", "Коля": "executed"},
        "warnings": {"Лена": ["late_edit"]},
        "posts": {("day 1", "Вася"): 1, ("day 2", "Глеб"): 2}
        | {("day 2", name): 1 for name in ("Лена", "Коля", "Вася", "Марина", "Борис")},
        "orders": {
            "Коля": ("shoot", "Вася"),
            "Марина": ("check", "Коля"),
            "Глеб": ("shoot", "Петя"),
            "Борис": ("heal", "Вася"),
        },
        "votes": {"Коля": "Борис"} | dict.fromkeys(("Лена", "Вася", "Марина", "Борис", "Глеб"), "Коля"),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_faults_break_no_promise(seed):
    result = simulate(seed)
    assert result.breaches == []
    assert len(result.struck.keys() & FAULTS) >= 3


def test_without_the_read_back_something_is_published_twice():
    expected = twin()
    with without_read_back(), played(35) as world:
        assert any(breach.startswith("published twice") for breach in invariants.breaches(world, expected))


def test_the_real_process_survives_kills_refuses_a_twin_and_stops_cleanly():
    trial = kills.trial(seed=0, kills=2)
    assert (trial.breaches, trial.tally["kills"]) == ([], 2)
