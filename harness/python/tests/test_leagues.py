"""Leagues that grow, sweeps, and runs that play to an error."""

import gc

import flankbench as fb
import numpy as np
import pytest


def first(position):
    return position.moves[0]


def last(position):
    return position.moves[-1]


def test_functions_join_a_league_and_sit_out_while_they_are_not_given():
    league = fb.resume(fb.match("random", first, 5), add=last, players=[first])
    gc.collect()
    assert league.league.player.tolist() == ["random", "first", "last"]
    assert len(league.games) == 30
    with pytest.warns(UserWarning, match="`first` keeps its results"):
        league = fb.resume(league, add=["greedy", "mobility"], retire="random", players=[last])
    assert league.league.retired.notna().tolist() == [True, True, False, False, False]
    assert league.league.games.tolist() == [20, 20, 40, 20, 20]


def test_a_sweep_takes_values_of_any_kind_and_players_in_python():
    mine = fb.Player.evaluator(lambda position: len(position.moves), name="mine", depth="{d}")
    swept = fb.tournament([mine, "greedy"], 3, sweep={"d": np.arange(1, 3)})
    assert swept.sweep.value.tolist() == [1, 2]
    up, down = (fb.Player.evaluator(lambda it, by=by: by * len(it.moves), depth="{d}") for by in (1, -1))
    elo = fb.tournament([up, down], 20, sweep="d=1,2").sweep.elo
    assert min(elo[:2]) > max(elo[2:])
    grid = fb.tournament(["greedy:depth={d},ties={t}"], 3, sweep=["d=1..2", "t=first,random"])
    assert grid.sweep.value.tolist() == [[1, "first"], [1, "random"], [2, "first"], [2, "random"]]


def test_a_match_plays_to_its_error():
    assert 25 < fb.match("greedy", "mobility", error=30).elo_95 <= 30
    with pytest.warns(UserWarning, match="limit of pairs"):
        assert not fb.match("greedy", "mobility", 20, error=30).target["reached"]
