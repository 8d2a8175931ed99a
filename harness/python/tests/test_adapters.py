"""The adapters, under the checks of Gymnasium and PettingZoo themselves."""

import pickle
import warnings

import flankbench as fb
import flankbench.gymnasium
import flankbench.pettingzoo
import gymnasium
import numpy as np
import pettingzoo.test
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

NAME = "flankbench/Othello-v0"


@pytest.mark.parametrize(
    "options", [{}, {"opponent": None, "variant": "88"}, {"color": "random", "openings": "xot"}]
)
def test_one_game_passes_the_checker_of_gymnasium_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize("opponent", [None, "greedy:ties=first"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_is_what_gymnasium_makes_of_single_games(mode, opponent):
    options = {"variant": "4x4", "opponent": opponent}
    ours = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(NAME, 5, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert type(ours) is flankbench.gymnasium.VectorEnv
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    given, luck, rewards = ours.reset(seed=1), np.random.default_rng(1), set()
    assert data_equivalence(given, theirs.reset(seed=1))
    for _ in range(100):
        # One action in thirty or so is illegal.
        actions = (luck.random((5, 17)) + 0.8 * ours.action_masks()).argmax(1)
        given, expected = ours.step(actions), theirs.step(actions)
        assert data_equivalence(given, expected) and given[0] in ours.observation_space
        rewards.update(given[1].tolist())
        if mode == AutoresetMode.DISABLED and given[2].any():
            both = [games.reset(options={"reset_mask": given[2]})[0] for games in (ours, theirs)]
            assert np.array_equal(*both)
    assert rewards == {-1, 0, 1}


def test_the_wrappers_of_gymnasium_count_the_wins_of_a_perfect_learner():
    games = gymnasium.make_vec(NAME, 8, variant="4x4", color="white")
    games = gymnasium.wrappers.vector.RecordEpisodeStatistics(pickle.loads(pickle.dumps(games)))
    observation, _ = games.reset(seed=3)
    for _ in range(20):
        actions = fb.Positions.from_observations(observation).solve().move
        observation, reward, terminated, truncated, info = games.step(actions)
        assert np.array_equal(reward, terminated) and not truncated.any()
        assert not terminated.any() or info["margin"][terminated].min() >= 10
    assert len(games.return_queue) >= 16 and set(games.return_queue) == {1}


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("options", [{}, {"variant": "6x6", "openings": "xot"}])
def test_turns_pass_the_tests_of_pettingzoo(options):
    def make(**more):
        return flankbench.pettingzoo.env(**options, **more)

    pettingzoo.test.api_test(make(), num_cycles=300)
    pettingzoo.test.seed_test(make, num_cycles=100)
    pettingzoo.test.render_test(make)


def test_both_agents_see_what_openspiel_shows_them():
    game, luck = flankbench.pettingzoo.env(), np.random.default_rng(1)
    for _ in range(10):
        game.reset()
        theirs, returns = pyspiel.load_game("othello").new_initial_state(), {}
        for agent in game.agent_iter():
            for player, name in enumerate(game.possible_agents):
                planes = np.reshape(theirs.observation_tensor(player), (3, 8, 8))[1:]
                assert np.array_equal(game.observe(name)["observation"], planes.transpose(1, 2, 0))
                assert game.observe(name)["action_mask"].nonzero()[0].tolist() == theirs.legal_actions(player)
            _, returns[agent], terminated, _, _ = game.last()
            assert terminated == theirs.is_terminal()
            action = None if terminated else luck.choice(theirs.legal_actions())
            game.step(action)
            if not terminated:
                theirs.apply_action(action)
        assert [returns[agent] for agent in game.possible_agents] == theirs.returns()


@pytest.mark.parametrize("key", ["position", "positions"])
def test_gymnasium_ignores_neither_a_start_nor_a_way_to_restart(key):
    assert gymnasium.make(NAME).reset(options={key: "f5"})[1]["color"] == 1
    assert gymnasium.make_vec(NAME, 2).reset(options={key: "f5"})[1]["color"].tolist() == [1, 1]
    with pytest.raises(TypeError, match="autoreset_mode"):
        gymnasium.make_vec(NAME, 2, restart="same-step")
