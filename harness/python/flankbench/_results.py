"""What runs and ratings found, as numbers, frames and charts."""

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
_RATING_COLUMNS = ["player", "elo", "elo_95", "lower", "upper", "games", "group", "standing"]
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


class Result:
    """Prints as a short table, and draws itself in a notebook."""

    summary: dict[str, Any]
    """What the same command prints with --json."""

    def __init__(self, summary: str, facts: list[tuple[str, str]]) -> None:
        self.summary = json.loads(summary)
        self._facts = facts

    @property
    def warnings(self) -> list[str]:
        """What to know before trusting the figures."""
        return list(self.summary["warnings"])

    def _table(self) -> pd.DataFrame | None:
        return None

    def _chart(self) -> Chart | None:
        return None

    def __repr__(self) -> str:
        width = max(len(name) for name, _ in self._facts)
        table = self._table()
        lines = [] if table is None else [table.to_string(index=False, float_format="{:.1f}".format), ""]
        lines += [f"{name:{width}}  {value}" for name, value in self._facts]
        return "\n".join(lines + [f"warning: {warning}" for warning in self.warnings])

    def _repr_html_(self) -> str:
        cells = (f'<td style="text-align: left">{escape(text)}</td>' for fact in self._facts for text in fact)
        rows = "".join(f"<tr>{name}{value}</tr>" for name, value in zip(cells, cells, strict=True))
        warnings = "".join(f"<p><b>Warning:</b> {escape(warning)}</p>" for warning in self.warnings)
        chart = self._chart()
        return f"{chart.svg() if chart else ''}<table>{rows}</table>{warnings}"


class _Ranked(Result):
    @property
    def ratings(self) -> pd.DataFrame:
        """Logistic Elo, best first. After a sweep `elo` is NaN, and `lower` or `upper` is a bound."""
        return _frame(self.summary["ratings"], _RATING_COLUMNS)

    def _table(self) -> pd.DataFrame | None:
        return self.ratings.iloc[:, :6]


class Ratings(_Ranked):
    """The result of `rate`."""

    charts: dict[str, Chart]
    """The charts of its report, by name."""

    def __init__(self, summary: str, charts: list[tuple[str, Chart]]) -> None:
        super().__init__(summary, [])
        self._facts = [("Games", str(self.summary["games"])), ("Forfeits", str(self.summary["forfeits"]))]
        self.charts = dict(charts)

    def _chart(self) -> Chart | None:
        return self.charts.get("elo")


class Run(_Ranked):
    """A match, a tournament or a sequential test. Match figures are from the first player's side."""

    path: Path
    """Its folder. Without `out`, that is a temporary one, which lasts as long as this object."""

    def __init__(self, told: tuple[str, list[tuple[str, str]]], path: Path) -> None:
        super().__init__(*told)
        self.path = path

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

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game, with the columns of games.csv."""
        import pandas as pd

        return pd.DataFrame(_native.run_games(Call(), self.path), columns=_GAME_COLUMNS)

    @cached_property
    def charts(self) -> dict[str, Chart]:
        """The charts of its report, by name."""
        return dict(_native.run_charts(Call(), self.path))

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
    chart: Chart
    """The player among the rungs."""

    def __init__(self, summary: str, estimate: str, chart: Chart) -> None:
        super().__init__(summary, [])
        self.elo, self.elo_95, self.chart = self.summary["elo"], self.summary["elo_95"], chart
        player, ladder, pairs = (str(self.summary[field]) for field in ["player", "ladder", "pairs"])
        self._facts = [("Player", player), (f"Logistic Elo on {ladder}", estimate), ("Pairs", pairs)]

    @property
    def rungs(self) -> pd.DataFrame:
        """A row for each opponent on the ladder, with the results against it."""
        return _frame(self.summary["rungs"])

    def _chart(self) -> Chart:
        return self.chart
