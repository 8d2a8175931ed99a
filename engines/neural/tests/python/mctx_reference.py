"""Writes what mctx's Gumbel search finds in pgx's Othello, for test_search.py to compare with.

pip install mctx pgx
python engines/neural/tests/python/mctx_reference.py > data/reference/gumbel.csv
"""

import argparse
from functools import partial

import numpy as np

# playouts, considered, c_visit, c_scale
SETTINGS = [(2, 16, 50, 0.1), (7, 16, 50, 0.1), (32, 4, 50, 0.1), (50, 16, 50, 0.1), (200, 5, 20, 1.0)]
PASS = 64


def network(observations, xp=np):
    """Nonsense that every library works out exactly: whole numbers, divided by powers of two."""
    cells, outputs = np.arange(128)[:, None], np.arange(66)
    weights = (7919 * (cells + 1) * (outputs + 3) ** 2 + 31 * cells**3) % 4093
    sums = observations.reshape(-1, 128).astype(np.int32) @ xp.asarray(weights, np.int32) % 4093 - 2046
    return sums[:, :65].astype(np.float32) / 1024, sums[:, 65].astype(np.float32) / 2048


def main():
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20, help="for each setting")
    count = parser.parse_args().positions
    env = pgx.make("othello")

    def either(condition, one, other):
        return jax.tree.map(lambda a, b: jnp.where(condition, a, b), one, other)

    @jax.jit
    @jax.vmap
    def move(state, action):
        """A move with the passes that it forces, and its reward."""
        mover, state = state.current_player, env.step(state, action)
        for _ in range(2):
            state = either(state.legal_action_mask[PASS] & ~state.terminated, env.step(state, PASS), state)
        return (
            state,
            state.rewards[mover],
            jnp.where(state.current_player == mover, 1.0, -1.0) * ~state.terminated,
        )

    def evaluate(states):
        logits, value = network(states.observation, jnp)
        return jnp.where(states.legal_action_mask, logits, jnp.finfo(jnp.float32).min), value

    def step(_params, _key, actions, states):
        states, reward, discount = move(states, actions)
        logits, value = evaluate(states)
        return mctx.RecurrentFnOutput(
            reward=reward, discount=discount, prior_logits=logits, value=value
        ), states

    print("board,playouts,considered,c_visit,c_scale,move,value,visits,policy")
    for seed, (playouts, considered, c_visit, c_scale) in enumerate(SETTINGS):
        rng = np.random.default_rng(seed)
        states = jax.vmap(env.init)(jax.random.split(jax.random.key(seed), count))
        # Half of them are near the end, where there are passes and finished games.
        lengths = np.where(np.arange(count) % 2, rng.integers(4, 50, count), rng.integers(50, 58, count))
        for ply in range(lengths.max()):
            after, _, _ = move(
                states, (rng.random((count, 65)) * np.asarray(states.legal_action_mask)).argmax(1)
            )
            states = jax.vmap(either)((ply < lengths) & ~after.terminated, after, states)
        logits, value = evaluate(states)
        found = mctx.gumbel_muzero_policy(
            None,
            jax.random.key(0),
            mctx.RootFnOutput(prior_logits=logits, value=value, embedding=states),
            step,
            playouts,
            invalid_actions=~states.legal_action_mask,
            qtransform=partial(
                mctx.qtransform_completed_by_mix_value, maxvisit_init=c_visit, value_scale=c_scale
            ),
            max_num_considered_actions=considered,
            gumbel_scale=0,
        )
        summary = found.search_tree.summary()
        columns = [states.observation, states.legal_action_mask, found.action, summary.value]
        columns += [summary.visit_counts, found.action_weights]
        for observation, legal, action, value, visits, policy in zip(*map(np.asarray, columns), strict=True):
            board = "".join(
                "-XO"[ours + 2 * theirs] for ours, theirs in observation.reshape(64, 2).astype(int)
            )
            visits = " ".join(f"{visit:.0f}" for visit in visits[legal])
            policy = " ".join(f"{share:.5f}" for share in policy[legal])
            settings = f"{playouts},{considered},{c_visit},{c_scale}"
            print(f"{board} X,{settings},{action},{value:.6f},{visits},{policy}")


if __name__ == "__main__":
    main()
