import copy
import pickle

import flankbench as fb
import numpy as np
import pyspiel
import pytest


def test_random_games_follow_the_rules_of_openspiel():
    othello, count = pyspiel.load_game("othello"), 61
    games, theirs = fb.VectorEnv(count), [othello.new_initial_state() for _ in range(count)]
    state, passes, ends = games.reset(), 0, set()
    for _ in range(600):
        assert state.current_player.tolist() == [game.current_player() for game in theirs]
        assert np.array_equal(state.legal_action_mask, [game.legal_actions_mask() for game in theirs])
        planes = np.reshape([game.observation_tensor() for game in theirs], (count, 3, 8, 8))
        assert np.array_equal(state.observation, planes[:, 1:].transpose(0, 2, 3, 1))
        actions = games.random_actions()
        state, passes = games.step(actions), passes + np.sum(actions == 64)
        for game, action in zip(theirs, actions.tolist(), strict=True):
            game.apply_action(action)
        assert state.terminated.tolist() == [game.is_terminal() for game in theirs]
        assert state.rewards.tolist() == [game.returns() for game in theirs]
        ends.update(state.rewards[state.terminated, 0].tolist())
        theirs = [othello.new_initial_state() if game.is_terminal() else game for game in theirs]
    assert passes > 0
    assert ends == {-1, 0, 1}


@pytest.mark.parametrize("variant", ["reversi", "4x4", "6x6", "10x10", "88"])
def test_other_variants_follow_position_and_the_half_disc_rule(variant):
    games, start = fb.VectorEnv(9, variant=variant, half_disc=True), fb.Position(variant=variant)
    positions = [start] * 9
    for _ in range(120):
        actions = games.random_actions()
        state, positions = games.step(actions), list(map(fb.Position.play, positions, actions))
        assert state.rewards[:, 0].tolist() == [
            each.finished and (1 if each.score >= 0 else -1) for each in positions
        ]
        positions = [start if each.finished else each for each in positions]
        assert np.array_equal(state.observation, [each.observation() for each in positions])
        assert np.array_equal(state.legal_action_mask, [each.legal_action_mask() for each in positions])


def test_any_integers_are_actions_and_states_can_be_kept():
    games = fb.VectorEnv(2)
    for actions in [[19, 37], np.array([19, 37], np.uint8), np.array([19, 0, 37], np.int32)[::2]]:
        start = games.reset()
        games.step(actions)
        assert [games.position(0), games.position(1)] == [fb.Position("d3"), fb.Position("f5")]
        assert np.array_equal(start.observation[0], fb.Position().observation())


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([19, 64], ValueError, "game 1: action 64 is not legal; legal actions are 19, 26, 37, 44"),
        ([19, 2**32 + 19], ValueError, "game 1"),
        ([19], ValueError, "2 games need as many actions"),
        ([[19], [19]], ValueError, "shape"),
        ([19.0, 19.5], TypeError, "integers"),
    ],
)
def test_wrong_actions_move_no_game(actions, error, words):
    games = fb.VectorEnv(2)
    with pytest.raises(error, match=words):
        games.step(actions)
    assert games.position(0) == fb.Position()


MUST_PASS = "d3c3b3b2f5a3a1c1"
BEFORE_WIPEOUT = "d3c3b3d2e1d6d7e3"


def first(position):
    return position.moves[0]


def played(games, steps):
    """All that an environment shows under random actions."""
    seen = []
    for _ in range(steps):
        seen += [array.tolist() for array in games.step(games.random_actions())]
        seen += [games.final().margin.tolist(), games.final().positions]
    return seen


def test_games_start_from_given_positions_and_show_their_final_board():
    games = fb.VectorEnv(3)
    state = games.reset([MUST_PASS, BEFORE_WIPEOUT, "f5"])
    assert state.current_player.tolist() == [0, 0, 1] and state.legal_action_mask[:, 64].tolist() == [1, 0, 0]
    state = games.step([64, 29, 43])
    ended, boards, margins = games.final()
    assert state.terminated.tolist() == [False, True, False] and ended.tolist() == [1]
    assert list(boards) == [fb.Position(BEFORE_WIPEOUT + "f4")] and margins.tolist() == [64]
    games.reset("e6", games=[True, False, False])
    assert games.positions() == fb.Positions(["e6", "start", "f5d6"])
    for positions, words in [
        (["f5", "f5"], "as many positions"),
        (boards, "row 0: this game is already over"),
    ]:
        with pytest.raises(ValueError, match=words):
            games.reset(positions)


def test_every_game_draws_one_of_the_openings(tmp_path):
    (tmp_path / "lines.txt").write_text("a2a1\nb1a1\nc4d4\n")
    lines = fb.Positions.from_file("lines.txt", "4x4")
    for openings in ["lines.txt", lines, list(lines)]:
        games = fb.VectorEnv(60, variant="4x4", openings=openings)
        later = []
        assert set(games.positions()) == set(lines)
        for _ in range(14):
            terminated = games.step(games.random_actions()).terminated
            later += games.positions()[terminated]
        assert set(later) == set(lines)
    assert (fb.VectorEnv(9, openings="xot").reset().observation.sum((1, 2, 3)) == 12).all()


@pytest.mark.parametrize("color", ["black", "white", "random"])
def test_an_opponent_answers_as_it_would_in_openspiel(color):
    othello, count = pyspiel.load_game("othello"), 20
    games = fb.VectorEnv(count, opponent=first, color=color, restart="next-step")
    state, theirs = games.reset(), [othello.new_initial_state() for _ in range(count)]
    colors, ends = state.current_player.tolist(), 0
    assert set(colors) == {"black": {0}, "white": {1}, "random": {0, 1}}[color]
    while ends < count:
        for row, game in enumerate(theirs):
            if game is None:
                continue
            while not game.is_terminal() and (
                game.current_player() != colors[row] or 64 in game.legal_actions()
            ):
                game.apply_action(game.legal_actions()[0])
            assert (
                state.terminated[row] == game.is_terminal() and state.rewards[row].tolist() == game.returns()
            )
            planes = np.reshape(game.observation_tensor(colors[row]), (3, 8, 8))[1:]
            assert np.array_equal(state.observation[row], planes.transpose(1, 2, 0))
            if game.is_terminal():
                theirs[row], ends = None, ends + 1
        actions = games.random_actions()
        for game, action in zip(theirs, actions.tolist(), strict=True):
            if game is not None:
                game.apply_action(action)
        state = games.step(actions)


@pytest.mark.parametrize("opponent", ["random", "positional:depth=2", "mcts:playouts=8", "pattern:exact=6"])
def test_built_in_opponents_play_the_same_on_any_threads(opponent):
    one, three = (fb.VectorEnv(9, opponent=opponent, color="random", threads=threads) for threads in [1, 3])
    assert played(one, 40) == played(three, 40)


def test_a_perfect_opponent_wins_four_by_four_as_white():
    games, margins = fb.VectorEnv(50, variant="4x4", opponent="random:exact=12"), []
    for _ in range(12):
        games.step(games.random_actions())
        margins += games.final().margin.tolist()
    assert len(margins) >= 100 and max(margins) == -10


def test_a_game_that_the_opponent_ends_at_once_takes_a_pass():
    games = fb.VectorEnv(1, opponent="greedy:depth=2", color="white", openings=[BEFORE_WIPEOUT])
    assert games.reset().legal_action_mask[0].nonzero()[0].tolist() == [64]
    assert games.step([64]).rewards.tolist() == [[1, -1]]


@pytest.mark.parametrize("options", [{}, {"opponent": "random", "color": "random", "restart": "next-step"}])
@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))])
def test_a_copy_goes_on_as_the_original_does(twin, options):
    games = fb.VectorEnv(21, variant="6x6", openings="xot", seed=5, **options)
    while not games.step(games.random_actions()).terminated.any():
        pass
    other = twin(games)
    assert other.final().positions == games.final().positions
    assert played(other, 50) == played(games, 50)
    games.step(games.random_actions())
    for each in [games, other]:
        each.reset(seed=9)
    assert played(other, 50) == played(games, 50)


def test_an_illegal_action_may_lose_and_a_failing_opponent_moves_no_game():
    games = fb.VectorEnv(2, illegal="lose")
    games.step([19, 19])
    assert games.step([0, 18]).rewards.tolist() == [[1, -1], [0, 0]]
    assert list(games.final().positions) == [fb.Position("d3")] and games.final().margin.tolist() == [64]
    assert games.positions() == fb.Positions(["start", "d3c3"])

    games = fb.VectorEnv(2, opponent=lambda position: "c3")
    with pytest.raises(RuntimeError, match=r"row 1.*not a legal move"):
        games.step([19, 37])
    assert games.positions() == fb.Positions(["start"] * 2)
    with pytest.raises(RuntimeError) as raised:
        fb.VectorEnv(1, opponent=lambda position: position.moves[99]).step([19])
    assert isinstance(raised.value.__cause__, IndexError)
