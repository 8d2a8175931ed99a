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
