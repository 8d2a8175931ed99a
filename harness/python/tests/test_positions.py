import pickle
from xml.etree import ElementTree

import flankbench as fb
import numpy as np
import pytest

VARIANTS = ["othello", "reversi", "4x4", "6x6", "10x10", "88"]
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


@pytest.mark.parametrize("text", ["start", "f5d6", BLACK_MUST_PASS, WIPE_OUT])
def test_a_position_has_the_fields_of_show(text, command):
    position, shown = fb.Position(text), command("show", text)
    for field in ["to_move", "moves", "must_pass", "finished", "black", "white", "score"]:
        assert getattr(position, field) == shown[field], field
    assert shown["board"].startswith(position.board)


def test_moves_are_names_or_actions():
    start = fb.Position()
    assert start.play("F5") == start.play(37) == start.play(np.int64(37)) == fb.Position("f5") != start
    stuck = fb.Position(BLACK_MUST_PASS)
    assert stuck.play("pass").moves == stuck.play(64).moves == ["e3", "f6"]
    assert np.flatnonzero(stuck.legal_action_mask()).tolist() == [64]


@pytest.mark.parametrize(
    ("text", "move", "error", "words"),
    [
        ("start", "a1", ValueError, "legal moves are d3, c4, f5, e6"),
        ("start", "pass", ValueError, "not a legal move"),
        ("start", -1, ValueError, "not a legal move"),
        ("start", None, TypeError, "a move is a square"),
        (BLACK_MUST_PASS, "e3", ValueError, "must play 'pass'"),
        (WIPE_OUT, "pass", ValueError, "the game is over"),
    ],
)
def test_a_wrong_move_says_what_would_work(text, move, error, words):
    with pytest.raises(error, match=words):
        fb.Position(text).play(move)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_of_a_game_can_be_pickled_and_drawn(variant):
    position = fb.Position(variant=variant)
    while not position.finished:
        position = position.play(int(np.flatnonzero(position.legal_action_mask())[-1]))
        assert {position} == {pickle.loads(pickle.dumps(position)), eval(repr(position), vars(fb))}
        assert [bits.bit_count() for bits in position.bits] == position.observation().sum((0, 1)).tolist()
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


def test_perft_gives_the_published_counts():
    assert [fb.perft(depth) for depth in range(6)] == [1, 4, 12, 56, 244, 1396]
    assert fb.perft(9, convention="free-pass", threads=1) == 3005320
    assert fb.perft(8, "f5") == 3005288 // 4


def test_solve_gives_the_known_score_and_a_line_that_reaches_it():
    solution = fb.solve(fb.Position(variant="4x4"))
    assert solution.score == fb.Position("".join(solution.line), "4x4").score == -10
    assert solution.move == solution.line[0]
    assert fb.solve("XO" + "-" * 54 + "XO------ O")[:2] == (-64, "pass")
    assert fb.solve(WIPE_OUT)[:3] == (-64, None, [])
