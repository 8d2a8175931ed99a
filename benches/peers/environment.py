"""Steps a second of the vector environment, of pgx and of OpenSpiel, in one run on the same cores.

    pip install '.[peers]'
    python benches/peers/environment.py

Each library first plays random games. What is timed is the replay of those actions, so that no library pays
for choosing them. Every step gives the observation, the legal mask and the rewards, and restarts finished
games. Each row is the best of its batch sizes and of its repeats. Compiling is not timed.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import flankbench
import jax
import jax.numpy as jnp
import pgx
import pyspiel

STEPS = 128
BATCHES = [256, 1024, 4096, 16384]

Replay = Callable[[], object]


def ours(games: int) -> Replay:
    environment = flankbench.VectorEnv(games)
    actions = []
    for _ in range(STEPS):
        actions.append(environment.random_actions())
        environment.step(actions[-1])

    def replay() -> None:
        environment.reset()
        for row in actions:
            environment.step(row)

    return replay


def of_pgx(games: int, scanned: bool) -> Replay:
    environment = pgx.make("othello")
    start = environment.init(jax.random.PRNGKey(0))

    # Cheaper than pgx.experimental.auto_reset, which draws a new first player for every game at every step.
    def step_one(state: Any, action: Any) -> Any:
        state = environment.step(state.replace(terminated=jnp.bool_(False)), action)
        new = start.replace(terminated=state.terminated, rewards=state.rewards)
        return jax.tree.map(partial(jnp.where, state.terminated), new, state)

    step = jax.jit(jax.vmap(step_one))
    first = state = jax.tree.map(lambda leaf: jnp.asarray(leaf)[None].repeat(games, 0), start)
    actions = []
    for key in jax.random.split(jax.random.PRNGKey(1), STEPS):
        actions.append(jax.random.categorical(key, jnp.where(state.legal_action_mask, 0.0, -jnp.inf)))
        state = step(state, actions[-1])

    def replay() -> None:
        state = first
        for row in actions:
            state = step(state, row)
        jax.block_until_ready(state)

    scan = jax.jit(lambda state, rows: jax.lax.scan(lambda state, row: (step(state, row), None), state, rows))
    rows = jnp.stack(actions)
    return (lambda: jax.block_until_ready(scan(first, rows))) if scanned else replay


def of_openspiel(games: int) -> Replay:
    othello, choose = pyspiel.load_game("othello"), random.Random(1).choice
    state, actions = othello.new_initial_state(), []
    for _ in range(STEPS * games):
        actions.append(choose(state.legal_actions()))
        state.apply_action(actions[-1])
        if state.is_terminal():
            state = othello.new_initial_state()

    def replay() -> None:
        state = othello.new_initial_state()
        for action in actions:
            state.apply_action(action)
            state.rewards()
            if state.is_terminal():
                state = othello.new_initial_state()
            state.observation_tensor()
            state.legal_actions_mask()

    return replay


def measure(replay: Replay, games: int, seconds: float) -> tuple[float, float]:
    """The steps a second of the best repeat, and the cores that were busy on average."""
    replay()
    began, busy, times = time.perf_counter(), time.process_time(), list[float]()
    while len(times) < 2 or time.perf_counter() - began < seconds:
        start = time.perf_counter()
        replay()
        times.append(time.perf_counter() - start)
    return games * STEPS / min(times), (time.process_time() - busy) / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=1.0, help="to repeat each measurement for")
    parser.add_argument("--batches", type=int, nargs="+", default=BATCHES, help="games in a batch")
    arguments = parser.parse_args()
    jax.config.update("jax_platforms", "cpu")
    libraries: list[tuple[str, Callable[[int], Replay], list[int]]] = [
        (f"flankbench {flankbench.__version__}", ours, arguments.batches),
        (f"pgx {version('pgx')}, jit and vmap", partial(of_pgx, scanned=False), arguments.batches),
        (f"pgx {version('pgx')}, all steps in one scan", partial(of_pgx, scanned=True), arguments.batches),
        (f"OpenSpiel {version('open_spiel')}", of_openspiel, [100]),
    ]
    rows = []
    for name, prepare, batches in libraries:
        (speed, cores), games = max(
            (measure(prepare(games), games, arguments.seconds), games) for games in batches
        )
        rows.append((name, 1 if prepare is of_openspiel else games, cores, speed))
    print(f"| On {os.cpu_count()} cores | Games a call | Cores busy | Steps a second | flankbench is |")
    print("|---|--:|--:|--:|--:|")
    for name, games, cores, speed in rows:
        print(f"| {name} | {games:,} | {cores:.1f} | {speed:,.0f} | {rows[0][3] / speed:.1f}× |")


if __name__ == "__main__":
    main()
