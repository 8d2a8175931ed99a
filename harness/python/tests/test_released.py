"""Every released Python name is still there and takes the same calls. Run as a script, it lists today's."""

import inspect
from functools import reduce
from inspect import Parameter
from pathlib import Path

import flankbench
import pytest

RELEASES = sorted((Path(__file__).parent / "frozen").glob("names-*.txt"))
# Their constructors take private arguments.
MADE_BY_FUNCTIONS = {"Chart", "Placement", "Player", "Ratings", "Run"}
PROTOCOLS = {"__call__", "__getitem__", "__iter__", "__len__"}
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)


def attributes(owner):
    """With those that a class only annotates, and that its objects get when they are made."""
    annotated = (name for base in getattr(owner, "__mro__", []) for name in inspect.get_annotations(base))
    return {*dir(owner), *annotated}


def signature(item):
    whole = inspect.signature(item)
    return whole.replace(parameters=[each for each in whole.parameters.values() if each.name != "self"])


def describe(path, item):
    if not callable(item) or path in MADE_BY_FUNCTIONS:
        return path
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature(item).parameters.values()
    ]
    return path + str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def names():
    for name in flankbench.__all__:
        item = getattr(flankbench, name)
        yield describe(name, item)
        if inspect.isclass(item):
            inherited = dir(tuple if issubclass(item, tuple) else object)
            for member in sorted(attributes(item).difference(inherited)):
                if member in PROTOCOLS or not member.startswith("_"):
                    yield describe(f"{name}.{member}", getattr(item, member, None))


def assert_takes_the_same_calls(today, released):
    parameters = released.parameters.values()
    positional = [each for each in parameters if each.kind in POSITIONAL]
    for old, new in zip(positional, today.parameters.values(), strict=False):
        assert new.kind in POSITIONAL and (old.kind != old.POSITIONAL_OR_KEYWORD or old.name == new.name)
    for kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
        if any(each.kind == kind for each in parameters):
            assert any(each.kind == kind for each in today.parameters.values())
    required = [each for each in parameters if each.default is each.empty]
    for given in (parameters, required):
        keywords = {each.name: None for each in given if each.kind == each.KEYWORD_ONLY}
        today.bind(*(None for each in given if each.kind in POSITIONAL[:2]), **keywords)


@pytest.mark.parametrize("line", [line for file in RELEASES for line in file.read_text().splitlines()])
def test_a_released_name_keeps_its_parameters(line):
    path, is_callable, parameters = line.removesuffix(")").partition("(")
    *owners, name = path.split(".")
    owner = reduce(getattr, owners, flankbench)
    assert name in (attributes(owner) if owners else flankbench.__all__)
    item = getattr(owner, name, None)
    assert callable(item) == bool(is_callable) or path in MADE_BY_FUNCTIONS
    if is_callable:
        released = inspect.signature(eval(f"lambda {parameters}: None"))
        assert_takes_the_same_calls(signature(item), released)


@pytest.mark.parametrize("clock", [{"move_time": 600, "grace": 1}, {"game_time": 600, "increment": 1}])
def test_the_keywords_behind_conditions_are_still_taken(clock):
    players = ["greedy:depth=1", "random"]
    rules = {"seed": 2, "variant": "6x6", "half_disc": True, "openings": "none", "adjudicate": 4}
    conditions = rules | clock | {"threads": 1, "cluster": None, "progress": False}
    assert flankbench.match(*players, 1, out="match", **conditions).summary["games"] == 2
    assert flankbench.tournament(players, 1, out="tournament", **conditions).summary["games"] == 2
    assert flankbench.sprt(*players, max_pairs=1, out="sprt", **conditions).summary["games"] == 2


if __name__ == "__main__":
    print(*names(), sep="\n")
