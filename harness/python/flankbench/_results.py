"""What jobs found, as numbers, frames and charts."""

from __future__ import annotations

import json
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._call import Call
from ._native import Chart

if TYPE_CHECKING:
    import pandas as pd

_GAME_COLUMNS = [
    "game",
    "pair",
    "black",
    "white",
    "opening",
    "moves",
    "black_discs",
    "white_discs",
    "score",
    "end",
]
_MOVE_FIGURES = ["eval", "depth", "nodes", "seconds", "time_left"]
_RATING_COLUMNS = ["player", "elo", "elo_95", "lower", "upper", "games", "group", "standing"]
_WIDEST_CELL = 70
_LONGEST_LIST = 5
_FIGURES = {
    "elo",
    "elo_95",
    "lower",
    "upper",
    "score",
    "los",
    "normalized_elo",
    "disc_margin",
    "disc_margin_95",
}


def _frame(rows: list[dict[str, Any]], columns: list[str] | None = None) -> pd.DataFrame:
    """A figure with no finite value is NaN, even in a column that has no other."""
    import pandas as pd

    frame = pd.json_normalize(rows, sep="_").reindex(columns=columns)
    return frame.astype(dict.fromkeys(_FIGURES.intersection(frame.columns), float))


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _in_words(value: object) -> str:
    """A number, a text or the start of a list of texts. Anything else has no words."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(value[:_LONGEST_LIST] + ["..."] * (len(value) > _LONGEST_LIST))
    if isinstance(value, float):
        return f"{value:.6g}"
    return str(value) if isinstance(value, str | int) else ""


class Result:
    """What a job found. It prints as a short table, and draws itself in a notebook.

    Each field of `summary` is also an attribute, and one that is a list of records is a frame.
    """

    summary: dict[str, Any]
    """What the same command prints with --json."""
    path: Path | None
    """Its folder, if it has one."""

    _NUMBER = "{:.4g}"

    def __init__(
        self, summary: str, facts: list[tuple[str, str]], charts: dict[str, Chart], path: Path | None
    ) -> None:
        self.summary = json.loads(summary)
        self.path = path
        self._charts = charts
        self._fields = dict(self.summary)
        worded = ((name, _in_words(value)) for name, value in self.summary.items() if name != "warnings")
        self._facts = facts or [(name, words) for name, words in worded if words]

    def __getattr__(self, name: str) -> Any:
        fields = vars(self).get("_fields", {})
        if name not in fields:
            raise AttributeError(
                f"this {type(self).__name__} has no {name!r}; its fields are {', '.join(fields)}"
            )
        return _frame(fields[name]) if _is_table(fields[name]) else fields[name]

    def __dir__(self) -> list[str]:
        return [*{*super().__dir__(), *self._fields}]

    @property
    def charts(self) -> dict[str, Chart]:
        """The charts of its report, by name."""
        return self._charts

    @property
    def warnings(self) -> list[str]:
        """What to know before trusting the figures."""
        parts = self.summary.get("baselines", [])
        of_parts = [f"{part['file']}: {warning}" for part in parts for warning in part["warnings"]]
        return [*self.summary.get("warnings", []), *of_parts]

    def _table(self) -> pd.DataFrame | None:
        """The first list of records, as far as its cells are short."""
        rows = next(filter(_is_table, self.summary.values()), None)
        if rows is None or type(self) is not Result:
            return None
        short = [name for name in rows[0] if all(len(str(row.get(name))) <= _WIDEST_CELL for row in rows)]
        return _frame(rows, [name for name in short if not isinstance(rows[0][name], dict | list)])

    def _chart(self) -> Chart | None:
        return next(iter(self.charts.values()), None)

    def __repr__(self) -> str:
        width = max((len(name) for name, _ in self._facts), default=0)
        table = self._table()
        lines = [] if table is None else [table.to_string(index=False, float_format=self._NUMBER.format), ""]
        lines += [f"{name:{width}}  {value}" for name, value in self._facts]
        return "\n".join(lines + [f"warning: {warning}" for warning in self.warnings])

    def _repr_html_(self) -> str:
        cells = (f'<td style="text-align: left">{escape(text)}</td>' for fact in self._facts for text in fact)
        rows = "".join(f"<tr>{name}{value}</tr>" for name, value in zip(cells, cells, strict=True))
        warnings = "".join(f"<p><b>Warning:</b> {escape(warning)}</p>" for warning in self.warnings)
        chart = self._chart()
        table = None if chart else self._table()
        above = chart.svg() if chart else "" if table is None else table.to_html(index=False, max_rows=60)
        return f"{above}<table>{rows}</table>{warnings}"


class _Ranked(Result):
    _NUMBER = "{:.1f}"

    @property
    def ratings(self) -> pd.DataFrame:
        """Logistic Elo, best first. After a sweep `elo` is NaN, and `lower` or `upper` is a bound."""
        return _frame(self.summary["ratings"], _RATING_COLUMNS)

    def _table(self) -> pd.DataFrame | None:
        return self.ratings.iloc[:, :6]


class Ratings(_Ranked):
    """The result of `rate`."""

    def _chart(self) -> Chart | None:
        return self.charts.get("elo")


class Run(_Ranked):
    """A match, a tournament or a sequential test. Match figures are from the first player's side."""

    path: Path
    """Its folder. Without `out`, that is a temporary one, which lasts as long as this object."""

    @property
    def elo(self) -> float | None:
        """The logistic Elo difference of a match. After a sweep it is None: see `pairings` for the bound."""
        return self._of_match("elo")

    @property
    def elo_95(self) -> float | None:
        """Half the width of its 95% interval."""
        return self._of_match("elo_95")

    @property
    def verdict(self) -> Literal["pass", "fail", "undecided"] | None:
        """The answer of a sequential test; None for any other run."""
        return self.summary.get("verdict")

    @property
    def pairings(self) -> pd.DataFrame:
        """A row for each two players who met: wins, draws, losses, Elo and disc margin."""
        return _frame(self.summary["pairings"])

    @property
    def sweep(self) -> pd.DataFrame:
        """A row for each value of a sweep: its Elo, its time for a move, and whether it is `like_best`."""
        return _frame(self.summary.get("sweep", []))

    @property
    def league(self) -> pd.DataFrame:
        """The players of a run that has grown, in the order of joining, and why any has retired."""
        return _frame(self.summary.get("league", []))

    @property
    def intransitive(self) -> pd.DataFrame:
        """The pairings whose scores the ratings do not explain."""
        return _frame(self.summary["intransitive"], ["first", "second", "pairs", "score", "expected_score"])

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game, with the columns of games.csv."""
        import pandas as pd

        games = pd.DataFrame(_native.run_games(Call(), self.path), columns=_GAME_COLUMNS)
        # The folder may have been extended since this result was made.
        return games.head(self.summary["games"])

    @cached_property
    def moves(self) -> pd.DataFrame:
        """A row for each recorded move, with the columns of moves.csv. What is unknown is NaN.

        It has no rows unless the run had `record_moves`, a clock or an outside engine.
        """
        import pandas as pd

        rows = _native.run_moves(Call(), self.path, self.summary["games"])
        moves = pd.DataFrame(rows, columns=["game", "ply", "player", "move", *_MOVE_FIGURES])
        return moves.astype(dict.fromkeys(_MOVE_FIGURES, float))

    @property
    def charts(self) -> dict[str, Chart]:
        """The charts of its report, by name."""
        self._charts = self._charts or dict(_native.run_charts(Call(), self.path))
        return self._charts

    def markdown(self) -> str:
        """The summary as Markdown, for a pull request."""
        return _native.run_markdown(Call(), self.path)

    def _of_match(self, field: str) -> float | None:
        if field not in self.summary:
            raise ValueError(
                f"a run of more than two players has no one {field}; see its ratings and pairings"
            )
        figure: float | None = self.summary[field]
        return figure

    def _table(self) -> pd.DataFrame | None:
        return None if "elo" in self.summary else super()._table()

    def _chart(self) -> Chart | None:
        return self.charts.get("sprt" if self.verdict else "pairs" if "elo" in self.summary else "elo")


class Placement(Result):
    """The result of `ladder`."""

    elo: float | None
    """Logistic Elo above `random`. It is None after a sweep, and `summary` then has a bound."""
    elo_95: float | None
    """Half the width of its 95% interval."""

    @property
    def chart(self) -> Chart:
        """The player among the rungs."""
        return self.charts["ladder"]

    @property
    def rungs(self) -> pd.DataFrame:
        """A row for each opponent on the ladder, with the results against it."""
        return _frame(self.summary["rungs"])
