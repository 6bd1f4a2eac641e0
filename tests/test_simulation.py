"""What every game with rules must do in a simulation."""

import pytest

import deckwright
from deckwright.rules import simulation
from support import CONTENT, GAMES, run, run_json


@pytest.fixture(scope="module", params=["dice-t", "tidbit"])
def starter(request):
    return deckwright.load(CONTENT / request.param)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_shares_add_up_and_lie_in_their_intervals(starter, players):
    result = deckwright.simulate(starter, 24, players, rounds=3)
    seats = list(result["win_share"].values())
    assert len(seats) == players
    assert sum(seat["value"] for seat in seats) == pytest.approx(1, abs=0.001)
    for estimate in [
        *seats,
        *(result[key] for key in ("ties", "score_spread", "stronger_wins", "scoreless_rounds")),
    ]:
        assert estimate["low"] <= estimate["value"] <= estimate["high"] > estimate["low"]


@pytest.mark.parametrize("bots", [["0.9/1", "0.2/1"], ["0.5/3", "0.5/0.3"]])
def test_vocabulary_and_speed_each_win_games(starter, bots):
    assert deckwright.simulate(starter, 100, 2, bots=bots, rounds=4)["stronger_wins"]["low"] > 0.5


def test_equal_bots_have_no_stronger_one_and_bots_with_no_words_pass(starter):
    result = deckwright.simulate(starter, 10, 2, bots=["0/1"], rounds=2)
    assert result["stronger_wins"] is None
    assert (
        (result["passes"]["value"] == 1)
        if starter.rules == "tidbit"
        else (result["called"]["value"] == result["called_at_once"]["value"])
    )


@pytest.mark.parametrize("name", ["small-dice-t", "small-tidbit"])
@pytest.mark.trial
def test_the_result_is_the_same_on_any_number_of_cores(name, monkeypatch):
    monkeypatch.setattr(simulation, "_WORTH_SHARING", 1)
    one, two, other = (
        run_json("simulate", GAMES / name, "--games", 80, "--jobs", jobs, "--seed", seed)
        for jobs, seed in [(1, 4), (2, 4), (1, 5)]
    )
    assert one == two
    assert one["mean_score"] != other["mean_score"]


def test_intervals_cover_a_known_share_about_as_often_as_they_claim():
    loaded = deckwright.load(GAMES / "small-tidbit")
    seats = [
        deckwright.simulate(loaded, 40, bots=["regular"], seed=seed)["win_share"]["1"] for seed in range(100)
    ]
    assert 89 <= sum(seat["low"] <= 0.5 <= seat["high"] for seat in seats) <= 99


@pytest.mark.trial
def test_cards_are_valued_and_a_lighter_hand_calls_more_often():
    result = deckwright.simulate(CONTENT / "dice-t", 150, 4)
    cards = result["cards"]
    assert len(cards) == 48
    assert cards["bonus-2"]["worth"]["low"] > 0 > cards["lose-2"]["worth"]["high"]
    assert cards["lose-1"]["holder_calls"]["low"] > cards["c30"]["holder_calls"]["high"]
    assert 0 < cards["lose-1"]["ahead"]["low"] < 0.5 < result["called"]["low"]


def test_text_output_and_wrong_usage(game):
    output = run("simulate", GAMES / "small-dice-t", "--games", 1).stdout
    assert "no measure of people" in output
    assert "Rounds where Dice-T is called" in output
    assert "not 3" in run("simulate", GAMES / "small-dice-t", "--players", 3, status=2).stderr
    assert "not a bot" in run("simulate", GAMES / "small-dice-t", "--bots", "wizard", status=2).stderr
    assert "plain deck" in run("simulate", CONTENT / "plain", status=2).stderr


def test_no_more_processes_are_started_than_windows_allows(monkeypatch):
    def pool(workers, *more):
        raise LookupError(workers)

    monkeypatch.setattr(simulation, "ProcessPoolExecutor", pool)
    with pytest.raises(LookupError, match=r"^60$"):
        deckwright.simulate(GAMES / "small-tidbit", 100_000, jobs=64)
