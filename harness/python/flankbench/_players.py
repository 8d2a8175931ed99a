"""Players written in Python, and the specs that stand for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._call import Functions
from ._native import Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Chosen: TypeAlias = "str | int | tuple[str | int, float | dict[str, Any] | None]"


@dataclass(frozen=True)
class Player:
    """A player written in Python. Make one with `function`, `evaluator` or `network`.

    Each takes the options of the matching built-in player as keywords, such as `exact=12`. `name` is the
    name in tables; by default it is the function's, with the options.

    The function is called on another thread. For runs to repeat, its answer must depend on its arguments
    alone. If it raises or gives a wrong answer, the run ends with a RuntimeError that names the game.
    """

    _kind: str
    _function: Callable[..., Any]
    _name: str | None
    _options: tuple[tuple[str, object], ...]

    def __post_init__(self) -> None:
        if not callable(self._function):
            raise TypeError(f"a player needs a function, not {self._function!r}")

    @classmethod
    def function(
        cls,
        choose: Callable[..., Chosen],
        *,
        name: str | None = None,
        seeded: bool = False,
        **options: object,
    ) -> Player:
        """`choose(position)` gives a square such as "f5", or the number of an action.

        `position.history` holds the moves of the game. It is never asked to pass. If `seeded`, the call is
        `choose(position, seed)`, with a new integer for each move that follows from the run's seed: pass it
        to `random.Random`.

        For the record of moves it may give `(move, discs)`, with the margin that it expects for itself, or
        `(move, {"eval": discs, "depth": 4, "nodes": 1000})` with any of those keys.
        """
        return cls("python-function", choose, name, (*([("seeded", 1)] * seeded), *options.items()))

    @classmethod
    def evaluator(
        cls,
        evaluate: Callable[[Position], float],
        *,
        name: str | None = None,
        search: Literal["alphabeta", "mcts"] = "alphabeta",
        **options: object,
    ) -> Player:
        """`evaluate(position)` says how well the mover stands, roughly in discs. More is better.

        Values are rounded to 1/1024 and must lie within ±250,000. The options are those of `mobility`, such
        as `depth=3`, or with `search="mcts"` those of `mcts`, such as `playouts=200`.
        """
        kinds = {"alphabeta": "python-evaluator", "mcts": "python-mcts"}
        if search not in kinds:
            raise ValueError(f"search must be 'alphabeta' or 'mcts', not {search!r}")
        return cls(kinds[search], evaluate, name, tuple(options.items()))

    @classmethod
    def network(
        cls,
        predict: Callable[[NDArray[np.float32]], object],
        *,
        name: str | None = None,
        **options: object,
    ) -> Player:
        """`predict(observations)` gives `(policy, value)` for leaves gathered from many games.

        `observations` is float32 [batch, row, column, 2]: the mover's discs and the opponent's. `policy`
        holds logits [batch, size² + 1], and `value` is [batch], from -1 to 1 for the mover. The options are
        those of `onnx`, such as `playouts=100`, `batch=32` and `search="gumbel"` in place of PUCT.

        Probabilities, a value from 0 to 1, win/draw/loss columns and a missing head are detected in a trial
        before the first game, and a warning says what was assumed. State them with `policy=` and `value=`,
        such as `policy="probabilities", value="sigmoid"`. `planes=` and `layout="nchw"` change the input.
        """
        given = tuple((key, value) for key, value in options.items() if value is not None)
        return cls("python-network", predict, name, given)

    def _default_name(self) -> str:
        name = getattr(self._function, "__name__", type(self._function).__name__)
        options = ",".join(f"{key}={value}" for key, value in self._options if key != "seeded")
        return f"{name}:{options}" if options else name

    def _spec(self, name: str) -> str:
        quoted = ((key, str(value).replace('"', '""')) for key, value in (("name", name), *self._options))
        return f"{self._kind}:" + ",".join(f'{key}="{value}"' for key, value in quoted)


PlayerLike: TypeAlias = "str | Player | Callable[[Position], Chosen]"


def entered(players: Iterable[PlayerLike]) -> tuple[list[str], Functions]:
    """The spec of each player, and the functions that those specs name."""
    specs: list[str] = []
    functions: Functions = {}
    for player in players:
        if isinstance(player, str):
            specs.append(player)
            continue
        if not isinstance(player, Player):
            if not callable(player):
                raise TypeError(
                    f"a player is a spec such as 'mobility:depth=3', a function or a Player, not {player!r}"
                )
            player = Player.function(player)
        name = player._default_name() if player._name is None else player._name
        copies = 1
        while functions.get(name, player._function) is not player._function:
            if player._name is not None:
                raise ValueError(f"two players are called `{name}`; give one another name")
            copies += 1
            name = f"{player._default_name()} ({copies})"
        functions[name] = player._function
        specs.append(player._spec(name))
    return specs, functions
