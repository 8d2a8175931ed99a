"""`Positions` against the square-by-square rules, OpenSpiel and the command line."""

import json
import os
import pickle
import random
import subprocess
from functools import cache
from pathlib import Path

import flankbench as fb
import numpy as np
import pyspiel
import pytest
from square_by_square import SIZES, Rules

MUST_PASS = "d3c3b3b2f5a3a1c1"
WIPEOUT = "d3c3b3d2e1d6d7e3f4"


@cache
def played(variant, games=6):
    """The rules, and every board of some random games, the last included."""
    rules, choose, boards = Rules(variant), random.Random(1).choice, []
    for _ in range(games):
        boards.append(rules.start)
        while not rules.is_over(boards[-1]):
            boards.append(rules.play(boards[-1], choose(sorted(legal(rules, boards[-1])))))
    return rules, boards


def legal(rules, board):
    return set() if rules.is_over(board) else rules.moves(board) or {rules.pass_action}


def planes(rules, boards):
    cells = [[[cell in side for side in board] for cell in range(rules.pass_action)] for board in boards]
    return np.reshape(cells, (-1, rules.size, rules.size, 2))


def sets(flags):
    return [set(np.flatnonzero(row).tolist()) for row in flags]


def endgames(variant, empties, games):
    rules, boards = played(variant, games)
    boards = [board for board in boards if len(rules.squares - board[0] - board[1]) <= empties]
    return rules, boards, fb.Positions.from_observations(planes(rules, boards), variant)


@pytest.mark.parametrize("variant", SIZES)
def test_moves_flips_and_symmetries_follow_the_rules_square_by_square(variant):
    rules, boards = played(variant)
    positions = fb.Positions.from_observations(planes(rules, boards).astype(np.float32), variant)
    assert np.array_equal(positions.observation(), planes(rules, boards))
    assert sets(positions.legal_action_mask()) == [legal(rules, board) for board in boards]
    assert positions.finished().tolist() == [rules.is_over(board) for board in boards]
    assert positions.margin().tolist() == [rules.margin(board) for board in boards]
    assert fb.Positions.from_bits(positions.bits(), variant) == positions
    assert fb.Positions.from_bits([each.bits for each in positions], variant) == positions

    rows, actions = np.nonzero(positions.legal_action_mask())
    pairs = [(boards[row], action) for row, action in zip(rows, actions.tolist(), strict=True)]
    parents, after = positions[rows], [rules.play(*pair) for pair in pairs]
    assert np.array_equal(parents.play(actions).observation(), planes(rules, after))
    assert sets(parents.flips(actions)) == [
        old[1] - new[0] for (old, _), new in zip(pairs, after, strict=True)
    ]

    ways = np.arange(len(boards)) % 8
    turned = [
        [{rules.turn(disc, way) for disc in side} for side in boards[row]] for row, way in enumerate(ways)
    ]
    assert np.array_equal(positions.transformed(ways).observation(), planes(rules, turned))
    assert positions.transformed(ways).transformed(ways, inverse=True) == positions
    for k in [*range(8), ways[rows]]:
        images = parents.transformed_actions(actions, k)
        assert parents.transformed(k).play(images) == parents.play(actions).transformed(k)
        assert np.array_equal(parents.transformed_actions(images, k, inverse=True), actions)
        mask = parents.transformed_policy(parents.legal_action_mask(), k)
        assert np.array_equal(mask, parents.transformed(k).legal_action_mask())


@pytest.mark.parametrize("variant", SIZES)
def test_no_line_of_play_flips_a_stable_disc(variant):
    rules, boards, positions = endgames(variant, 5, 6)

    def kept(board):
        both = [kept(rules.play(board, action))[::-1] for action in legal(rules, board)]
        return [board[side].intersection(*(each[side] for each in both)) for side in range(2)]

    stable, truth = positions.stable(), planes(rules, map(kept, boards))
    assert not (stable & ~truth).any()
    assert stable.sum() > 0.5 * truth.sum()


def test_random_games_follow_the_rules_of_openspiel():
    games = [pyspiel.load_game("othello").new_initial_state() for _ in range(50)]
    positions, choose = fb.Positions(["start"] * 50), random.Random(1).choice
    while games:
        assert np.array_equal(positions.legal_action_mask(), [game.legal_actions_mask() for game in games])
        assert positions.color().tolist() == [game.current_player() for game in games]
        seen = np.reshape([game.observation_tensor() for game in games], (-1, 3, 8, 8))[:, 1:]
        assert np.array_equal(positions.observation(), seen.transpose(0, 2, 3, 1))
        actions = [choose(game.legal_actions()) for game in games]
        for game, action in zip(games, actions, strict=True):
            game.apply_action(action)
        positions = positions.play(actions)
        positions, games = (
            positions[~positions.finished()],
            [game for game in games if not game.is_terminal()],
        )


@pytest.mark.parametrize("variant", SIZES)
def test_exact_scores_are_those_of_plain_minimax(variant):
    rules, boards, positions = endgames(variant, 4, 6)
    truth = [
        {move: -rules.solve(rules.play(board, move)) for move in legal(rules, board)} for board in boards
    ]
    scores = [rules.solve(board) for board in boards]
    best, wld, every = positions.solve(), positions.solve(wld=True), positions.solve(all=True)
    assert best.score.tolist() == every.score.tolist() == scores
    assert wld.score.tolist() == np.sign(scores).tolist()
    assert every.scores.tolist() == [[row.get(at, -128) for at in range(rules.size**2 + 1)] for row in truth]
    for row, moves in enumerate(truth):
        moves = moves or {-1: scores[row]}
        assert moves[best.move[row]] == moves[every.move[row]] == scores[row]
        assert np.sign(moves[wld.move[row]]) == wld.score[row]
    assert positions.evaluate("greedy:exact=4").tolist() == scores
    assert positions.evaluate("mcts:playouts=4,exact=4").tolist() == np.sign(scores).tolist()


def test_scores_and_moves_are_those_of_the_command_on_any_threads(tmp_path):
    _, _, positions = endgames("othello", 13, 6)
    positions.save(tmp_path / "mine.obf")
    assert fb.Positions.from_file(tmp_path / "mine.obf") == positions
    printed = subprocess.run(["flankbench", "solve", tmp_path / "mine.obf", "--json"], capture_output=True)
    theirs = json.loads(printed.stdout)["positions"]
    names = [f"{'abcdefgh'[action % 8]}{action // 8 + 1}" for action in range(64)] + ["pass", None]
    for threads in [1, 3]:
        score, move, _ = positions.solve(threads=threads)
        assert score.tolist() == [row["score"] for row in theirs]
        assert [names[action] for action in move] == [row["move"] for row in theirs]


@pytest.mark.skipif(not os.environ.get("FLANKBENCH_CORPUS"), reason="needs FLANKBENCH_CORPUS")
def test_the_published_scores_of_the_first_ffo_problems_are_found():
    file = Path(os.environ["FLANKBENCH_CORPUS"], "ffo/fforum-1-19.obf")
    found = fb.Positions.from_file(file).solve(all=True)
    for line, scores in zip(file.read_text().strip().splitlines(), found.scores, strict=True):
        for name, score in (item.strip().split(":") for item in line.split(";")[1:] if item.strip()):
            assert scores[8 * (int(name[1]) - 1) + "ABCDEFGH".index(name[0])] == int(score)


def test_a_level_game_goes_to_black_under_the_half_disc_rule():
    level = fb.Positions.from_bits([(2**32 - 1, 2**64 - 2**32)] * 2, color=[0, 1])
    assert level.solve(wld=True).score.tolist() == [0, 0]
    assert level.solve(wld=True, half_disc=True).score.tolist() == [1, -1]
    assert level.evaluate("mcts", half_disc=True).tolist() == [1, -1]


def test_values_are_those_of_the_move_command_from_each_movers_side():
    texts = ["f5d6", "f5d6c3", MUST_PASS, MUST_PASS + "pass", WIPEOUT]
    positions, player = fb.Positions(texts), "pattern:depth=3"
    one, other, after_pass = (fb.move(player, texts[row]).discs for row in [0, 1, 3])
    assert positions.evaluate(player).tolist() == [one, other, -after_pass, after_pass, -64]
    results = positions.evaluate(player, unit="result")
    assert results[[0, 4]].tolist() == pytest.approx([one / (8 + abs(one)), -1])
    assert np.array_equal(positions.evaluate("mcts", threads=1), positions.evaluate("mcts", threads=3))
    own = fb.Player.evaluator(lambda position: 2.5)
    assert positions[:2].evaluate(own).tolist() == [-2.5, -2.5]
    with pytest.raises(ValueError, match="gives moves but no values"):
        positions.evaluate("random")


def test_many_rows_are_the_same_on_any_threads_and_the_first_fault_is_named():
    rules, boards = played("othello")
    few = fb.Positions.from_observations(planes(rules, boards))
    rows = np.arange(100_000) % len(few)
    for threads in [1, 3]:
        assert np.array_equal(few[rows].legal_action_mask(threads=threads), few.legal_action_mask()[rows])
    actions = np.full(100_000, 19)
    actions[[70_000, 99_000]] = 0
    with pytest.raises(
        ValueError, match="row 70000: action 0 is not legal; legal actions are 19, 26, 37, 44"
    ):
        fb.Positions(["start"])[rows * 0].play(actions, threads=3)


def test_positions_are_indexed_joined_and_pickled_with_their_colours():
    positions = fb.Positions(["start", fb.Position("f5"), MUST_PASS])
    assert list(positions[::-2]) == [fb.Position(MUST_PASS), fb.Position()]
    assert positions[-2] == positions[np.int64(1)] == fb.Position("f5")
    assert pickle.loads(pickle.dumps(positions[:1] + positions[[1, 2]])) == positions
    assert fb.Positions.from_bits(positions.bits().view(np.int64), color=positions.color()) == positions
    none = positions[:0]
    assert none.solve(all=True).scores.shape == none.legal_action_mask().shape == (0, 65)
    assert len(none.play([]).transformed(3).evaluate("greedy")) == 0
    with pytest.raises(IndexError, match="no row 3"):
        positions[[0, 3]]


START = fb.Position().bits
CORNERS = np.zeros((2, 10, 10, 2), bool)
CORNERS[1, 0, 1, 0] = True


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: fb.Positions.from_bits([START, (3, 6)]), "row 1: both sides have a disc on b1"),
        (lambda: fb.Positions.from_bits([START, (1 << 6, 0)], "6x6"), "row 1: there is a disc on g1"),
        (lambda: fb.Positions.from_bits([(1 << 100, 0)], "10x10"), "row 0: bit 100"),
        (lambda: fb.Positions.from_bits([START, (1 << 64, 0)]), "row 1: 18446744073709551616 is not"),
        (lambda: fb.Positions.from_bits([(1, 0)], "reversi"), "row 0: in reversi the centre"),
        (lambda: fb.Positions.from_bits(np.zeros((3, 2), np.uint64), "88"), r"must be \[n, 2, 2\]"),
        (lambda: fb.Positions.from_bits([START], color=[2]), "row 0: color is 0"),
        (lambda: fb.Positions.from_observations(CORNERS, "88"), "row 1: there is a disc on b1"),
        (lambda: fb.Positions.from_observations(CORNERS * 0.5), "row 1: an observation holds only 0 and 1"),
        (lambda: fb.Positions.from_observations(CORNERS * np.int8(-1)), "row 1: an observation holds"),
        (lambda: fb.Positions.from_observations(np.zeros((1, 2, 8, 8))), "transpose"),
        (lambda: fb.Positions(["f5", "f5f5"]), "row 1: move 2"),
        (lambda: fb.Positions([fb.Position(), fb.Position(variant="6x6")]), "row 1: this is 6x6"),
        (
            lambda: fb.Positions(["f5", WIPEOUT]).play([43, 64]),
            "row 1: action 64 is not legal; the game is over",
        ),
        (lambda: fb.Positions(["start"]).flips([256 + 19]), "row 0: action 275 is not legal"),
        (lambda: fb.Positions(["start"]).play([19, 19]), "1 positions need as many actions"),
        (lambda: fb.Positions(["start"]).transformed(8), "from 0 to 7"),
    ],
)
def test_what_is_impossible_is_refused_with_its_row(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_a_finished_game_given_no_action_stays_as_it_is():
    positions = fb.Positions([WIPEOUT[:-2], WIPEOUT])
    actions = [29, *positions[1:].solve().move]
    assert positions.play(actions) == fb.Positions([WIPEOUT, WIPEOUT])
    assert positions.flips(actions).any((1, 2)).tolist() == [True, False]
    with pytest.raises(ValueError, match="row 0: action -1 is not legal"):
        positions.play(-1)


def test_a_list_or_one_position_in_the_wrong_place_gets_advice():
    with pytest.raises(TypeError, match=r"frames and Positions, not this list; Positions\(list\)"):
        fb.dataset(["f5", "f5d6"])
    with pytest.raises(TypeError, match=r"not one Position: \[position\]"):
        fb.search("greedy", fb.Position())
