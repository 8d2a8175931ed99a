"""A function's outputs may come in many forms, and it plays as its twin with logits and a tanh does."""

import warnings

import flankbench as fb
import numpy as np
import pytest

GENERATOR = np.random.default_rng(1)
POLICY, VALUE = GENERATOR.normal(0, 0.4, (72, 37)), GENERATOR.normal(0, 0.1, 72)


def logits(planes):
    return planes.reshape(len(planes), -1) @ POLICY


def value(planes):
    return np.tanh(planes.reshape(len(planes), -1) @ VALUE)


def softmax(rows):
    return np.exp(rows) / np.exp(rows).sum(1, keepdims=True)


def outcomes(planes):
    result = value(planes)
    draw = (1 - abs(result)) / 2
    return np.stack([(1 + result - draw) / 2, draw, (1 - result - draw) / 2], 1)


def play(predict, batch=4, **options):
    """The games of a short match, and what was assumed."""
    player = fb.Player.network(predict, playouts=12, batch=batch, name="net", **options)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        games = fb.match(player, "random", 2, variant="6x6").games
    return list(games.moves), [
        str(warning.message) for warning in caught if "assumed" in str(warning.message)
    ]


@pytest.mark.parametrize(
    ("predict", "options", "assumed"),
    [
        (lambda x: (softmax(logits(x)), value(x)), {}, "policy=probabilities"),
        (lambda x: (softmax(logits(x))[:, :36], value(x)), {}, "policy=probabilities"),
        (lambda x: (np.log(softmax(logits(x))), value(x)), {}, None),
        (lambda x: (logits(x), (value(x) + 1) / 2), {}, "value=sigmoid"),
        (lambda x: (logits(x), (value(x) + 1) / 2), {"value": "sigmoid"}, None),
        (lambda x: (logits(x), value(x)), {"policy": None, "value": None}, None),
        (lambda x: (logits(x), outcomes(x)), {}, "value=wdl"),
        (lambda x: (logits(x), np.log(outcomes(x)) + 2), {}, "value=wdl"),
        (lambda x: (logits(x), outcomes(x)[:, ::-1]), {"value": "ldw"}, None),
        (lambda x: (logits(x), outcomes(x)[:, [0, 2, 1]]), {"value": "wld"}, None),
        (lambda x: (logits(x), 8 * value(x) / (1 - abs(value(x)))), {"value": "discs"}, None),
        (lambda x: (logits(x)[:, :36].reshape(-1, 1, 6, 6), value(x)[:, None, None]), {}, None),
        (lambda x: (logits(x).squeeze(), value(x).item()), {"batch": 1}, None),
        (lambda x: [value(x), np.asfortranarray(logits(x))], {"batch": 2}, None),
        (lambda x: {"value": value(x), "other": -value(x), "policy": logits(x)}, {}, None),
        (
            lambda x: (logits(x.transpose(0, 2, 3, 1)), value(x.transpose(0, 2, 3, 1))),
            {"layout": "nchw"},
            None,
        ),
        (
            lambda x: (logits(x[..., 1:]), value(x[..., 1:])),
            {"planes": ["empty", "mover", "opponent"]},
            "value_side=mover",
        ),
    ],
)
def test_another_form_plays_the_same_games(predict, options, assumed):
    games, said = play(predict, **options)
    assert (games, []) == play(lambda x: (logits(x), value(x)))
    assert len(said) == bool(assumed)
    assert all(f"({assumed})" in line for line in said)


@pytest.mark.parametrize(
    ("predict", "twin", "assumed"),
    [
        (logits, lambda x: (logits(x), 0 * value(x)), "value=none"),
        (lambda x: (logits(x), None), lambda x: (logits(x), 0 * value(x)), "value=none"),
        (value, lambda x: (0 * logits(x), value(x)), "policy=none"),
        (lambda x: value(x).tolist(), lambda x: (0 * logits(x), value(x)), "policy=none"),
    ],
)
def test_a_missing_head_is_a_flat_one(predict, twin, assumed):
    games, (said,) = play(predict)
    assert (games, []) == play(twin)
    assert f"({assumed})" in said


def test_a_failure_in_the_trial_alone_does_not_hide_a_softmax():
    failures = [MemoryError()]

    def predict(planes):
        if failures:
            raise failures.pop()
        return softmax(logits(planes)), value(planes)

    games, (said,) = play(predict)
    assert games == play(lambda x: (logits(x), value(x)))[0]
    assert "MemoryError" in said


def test_a_linear_value_is_cut_off():
    clipped = play(lambda x: (logits(x), np.clip(3 * value(x), -1, 1)))
    assert play(lambda x: (logits(x), 3 * value(x)), value="linear") == clipped


def test_probabilities_of_zero_for_every_legal_move_make_them_equal():
    only_pass = play(lambda x: (np.eye(37)[[36] * len(x)], value(x)))[0]
    assert only_pass == play(lambda x: (0 * logits(x), value(x)))[0]


@pytest.mark.parametrize("near_tanh", [lambda x: 0 * value(x) + 0.5, lambda x: 0.1 + value(x) / 20])
def test_a_constant_or_untrained_value_is_not_taken_for_a_sigmoid(near_tanh):
    def predict(planes):
        return logits(planes), near_tanh(planes)

    assert play(predict) == (play(predict, value="tanh")[0], [])


def test_a_function_whose_outputs_are_stated_sees_only_positions_of_the_games():
    seen = []

    def predict(planes):
        seen.append(planes.sum((1, 2, 3)).max())
        return logits(planes), value(planes)

    player = fb.Player.network(predict, playouts=1, batch=4, policy="logits", value="tanh")
    fb.match(player, "random", 1, variant="6x6", openings="none")
    assert seen[0] <= 5


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"policy": "probabilities"}, "the policy has -.* where a probability is needed"),
        ({"value": "sigmoid"}, "the value has -.* where a probability is needed"),
        ({"value": "wdl"}, r"the value has the shape \[4\], where \[4, 3\] is needed"),
        ({"policy": "softmax"}, "policy must be one of logits, log_probabilities, probabilities, none"),
        ({"planes": "mine+theirs"}, "each of planes must be one of mover, opponent"),
    ],
)
def test_an_option_that_does_not_fit_is_an_error(options, words):
    with pytest.raises((RuntimeError, ValueError), match=words):
        play(lambda x: (logits(x), value(x)), **options)
