import pickle
import random

import flankbench as fb
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*every game")


def first(position):
    return position.moves[0]


def discs(position):
    mine, theirs = position.bits
    return mine.bit_count() - theirs.bit_count()


def uniform(observations):
    return np.zeros((len(observations), observations.shape[1] ** 2 + 1)), np.zeros(len(observations))


def before_each_move(moves):
    position = fb.Position()
    for move in (moves[at : at + 2] for at in range(0, len(moves), 2)):
        position = position.play("pass") if position.must_pass else position
        yield position, move
        position = position.play(move)


def test_a_function_chooses_every_move_of_its_side():
    games = fb.match(first, "random", 5, openings="none").games
    for game in games.itertuples():
        side = "X" if game.black == "first" else "O"
        assert all(
            move == first(position)
            for position, move in before_each_move(game.moves)
            if position.to_move == side
        )


def test_a_seeded_function_repeats_on_any_threads_and_follows_the_seed():
    player = fb.Player.function(
        lambda position, seed: random.Random(seed).choice(position.moves), seeded=True
    )

    def moves(**conditions):
        return fb.match(player, first, 8, openings="none", **conditions).games.moves.tolist()

    assert moves(threads=1) == moves(threads=3) != moves(seed=2)
    assert len(set(moves())) == 16


@pytest.mark.parametrize("variant", ["othello", "6x6", "88"])
def test_an_evaluator_plays_as_the_same_one_in_rust(variant):
    python = fb.match(fb.Player.evaluator(discs, depth=2, exact=4), "random", 4, variant=variant, threads=2)
    assert python.games.moves.equals(
        fb.match("greedy:depth=2,exact=4", "random", 4, variant=variant).games.moves
    )
    assert python.summary["first"] == "discs:depth=2,exact=4"


def test_an_evaluator_serves_the_tree_search_too():
    python = fb.match(fb.Player.evaluator(discs, search="mcts", playouts=30), "random", 3)
    assert python.games.moves.equals(fb.match("mcts:leaf=greedy,playouts=30", "random", 3).games.moves)


def test_a_network_gets_leaves_of_many_games_and_its_games_do_not_depend_on_that():
    weights, distinct = np.arange(64).reshape(8, 8) * 7 % 11 - 5, []

    def predict(observations):
        assert observations.dtype == np.float32
        distinct.append(len({row.tobytes() for row in observations}))
        lead = ((observations[..., 0] - observations[..., 1]) * weights).sum((1, 2))
        return np.broadcast_to(weights, (len(observations), 8, 8)), lead / 512

    def moves(batch):
        return fb.match(
            fb.Player.network(predict, playouts=8, batch=batch, policy="logits", value="tanh"), "random", 8
        ).games.moves

    alone = moves(1)
    assert set(distinct) == {1}
    assert moves(8).equals(alone)
    assert max(distinct) > 1


def test_a_network_sees_the_mover_first_and_its_policy_is_followed():
    seen = []

    def predict(observations):
        seen.append(observations[0])
        return -10.0 * np.arange(65)[None], [0]

    player = fb.Player.network(predict, playouts=1, batch=1)
    games = fb.match(player, "random", 1, openings="none").games
    assert games.moves[0].startswith("d3")
    assert np.array_equal(seen[0], fb.Position().observation())
    assert any(np.array_equal(row, fb.Position(games.moves[1][:2]).observation()) for row in seen)


def fails(_):
    raise KeyError("my bug")


@pytest.mark.parametrize("make", [fb.Player.function, fb.Player.evaluator, fb.Player.network])
def test_an_exception_names_the_game_and_is_the_cause(make):
    with pytest.raises(RuntimeError, match=r"game 0, player `fails`.*KeyError: 'my bug'") as raised:
        fb.match(make(fails), "random", 20, threads=2)
    assert isinstance(raised.value.__cause__, KeyError)
    assert raised.value.__cause__.__traceback__ is not None


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda _: "d4", "'d4' is not a legal move; legal moves are"),
        (lambda _: 64, "64 is not a legal move"),
        (lambda _: None, "a move is a square"),
        (fb.Player.evaluator(lambda _: float("nan"), depth=3), "the value is nan"),
        (fb.Player.evaluator(lambda _: 1e9, search="mcts"), "the value is 1000000000"),
        (fb.Player.evaluator(lambda _: "good"), "the value is 'good'"),
        (fb.Player.network(lambda x: None), r"must return \(policy, value\)"),
        (
            fb.Player.network(lambda x: (uniform(x)[0][:, :9], uniform(x)[1])),
            r"the policy has the shape \[32, 9\]",
        ),
        (fb.Player.network(lambda x: (uniform(x)[0], "good")), "the value is no array of numbers"),
        (fb.Player.network(lambda x: (uniform(x)[0] + np.nan, uniform(x)[1])), "the policy has NaN"),
        (fb.Player.network(lambda x: (uniform(x)[0], uniform(x)[1] + np.nan)), "the value is NaN"),
    ],
)
def test_a_wrong_answer_names_the_game(player, words):
    with pytest.raises(RuntimeError, match=f"game 0, player `<lambda>.*{words}"):
        fb.match(player, "random", 2)


def test_after_a_failure_the_run_resumes_with_the_mended_function():
    calls = iter(range(200))

    def tires(position):
        next(calls)
        return first(position)

    with pytest.raises(RuntimeError, match=r"game \d+, player `mine`"):
        fb.match(fb.Player.function(tires, name="mine"), "random", 10, out="run")
    assert 0 < len(fb.load_run("run").games) < 20
    with pytest.raises(ValueError, match="given again in `players`"):
        fb.resume("run")
    with pytest.raises(ValueError, match="a player has changed"):
        fb.resume("run", players=[fb.Player.function(lambda position: position.moves[-1], name="mine")])
    mended = fb.Player.function(first, name="mine")
    assert fb.resume("run", players=[mended]).games.equals(fb.match(mended, "random", 10).games)


def test_players_get_distinct_names():
    odd = fb.Player.function(first, name='a "b", c')
    run = fb.tournament([lambda position: position.moves[0], lambda position: position.moves[-1], odd], 5)
    assert set(run.ratings.player) == {"<lambda>", "<lambda> (2)", 'a "b", c'}
    with pytest.raises(ValueError, match="two players are called `x`"):
        fb.match(fb.Player.function(first, name="x"), fb.Player.evaluator(discs, name="x"))
    with pytest.raises(ValueError, match="did you mean `depth`"):
        fb.match(fb.Player.evaluator(discs, dept=2), "random")


def test_a_function_sees_the_moves_of_its_game_with_the_opening():
    seen = []

    def remember(position):
        seen.append("".join(position.history))
        return position.moves[0]

    games = fb.match(remember, "random", 2).games
    assert all(any(moves.startswith(history) for moves in games.moves) for history in seen)
    assert min(map(len, seen)) == len(games.opening[0]) and max(map(len, seen)) > 100
    fb.move(remember, pickle.loads(pickle.dumps(fb.Position("f5").play("d6"))))
    assert seen[-1] == "f5d6"
