"""The rules and PUCT written plainly, to hold the program's searches against."""

import json
import math
import os
import random
import subprocess
from dataclasses import dataclass, field

import numpy as np
import pytest


def run(*words, code=0):
    command = [os.environ.get("FLANKBENCH", "flankbench"), *map(str, words), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == code, done.stderr
    return done


def flankbench(*words, code=0):
    done = run(*words, code=code)
    return done.stderr if code > 1 else json.loads(done.stdout)


def children(board):
    """Each move with the board after it. The mover's discs are 1 and the opponent's -1."""
    size, found = len(board), {}
    for row, column in np.argwhere(board == 0):
        after = board.copy()
        for down, across in [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]:
            line = [(row + step * down, column + step * across) for step in range(1, size)]
            line = [square for square in line if min(square) >= 0 and max(square) < size]
            end = next((at for at, square in enumerate(line) if board[square] != -1), 0)
            for square in line[:end] if end and board[line[end]] == 1 else []:
                after[square] = after[row, column] = 1
        if after[row, column]:
            found[int(row * size + column)] = -after
    return found


def middle_game(size, seed):
    board, middle, choose = (
        np.zeros((size, size), int),
        slice(size // 2 - 1, size // 2 + 1),
        random.Random(seed).choice,
    )
    board[middle, middle] = [[-1, 1], [1, -1]]
    for _ in range(10):
        board = choose(list(children(board).values()))
    return board


@dataclass
class Node:
    """PUCT as the manual states it, for positions far from a pass. Results are from the mover's side."""

    board: np.ndarray
    prior: float = 1.0
    visits: int = 0
    results: float = 0.0
    moves: dict = field(default_factory=dict)

    def visit(self, evaluate):
        if self.visits == 0:
            (logits, result), boards = evaluate(self.board), children(self.board)
            total = sum(math.exp(logits[move]) for move in boards)
            self.moves = {move: Node(board, math.exp(logits[move]) / total) for move, board in boards.items()}
        else:
            result = -max(self.moves.values(), key=self.claim).visit(evaluate)
        self.visits, self.results = self.visits + 1, self.results + result
        return result

    def claim(self, child):
        mean = -child.results / child.visits if child.visits else self.results / self.visits
        return mean + 1.5 * child.prior * math.sqrt(self.visits) / (1 + child.visits)


def check_searches(spec, size, evaluate, *, within=1e-5, playouts=(1, 1, 25)):
    """Checks that `spec` searches as PUCT does over `evaluate`, and gives what the program warned of."""
    for seed, count in enumerate(playouts):
        root = Node(middle_game(size, seed))
        for _ in range(count + 1):
            root.visit(evaluate)
        best = max(root.moves, key=lambda move: (root.moves[move].visits, -root.moves[move].results))
        position = "".join("-XO"[cell] for cell in root.board.flat) + " X"
        done = run("move", f"{spec},playouts={count},name=net", position, "--variant", f"{size}x{size}")
        answer = json.loads(done.stdout)
        assert answer["move"] == f"{'abcdefghij'[best % size]}{best // size + 1}"
        assert answer["result"] == pytest.approx(root.results / root.visits, abs=within)
    return done.stderr
