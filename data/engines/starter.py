#!/usr/bin/env python3
"""An Othello engine that speaks GTP. Copy it, and make `choose` cleverer.

Test it with: flankbench check-engine "gtp:cmd=python3 starter.py"
Standard output is for replies alone, so print your own notes with `file=sys.stderr`.
"""

import sys

Square = tuple[int, int]  # column and row, from 0; (0, 0) is a1, at the top left
Board = dict[Square, str]  # "b", "w" or "." on each square
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
COMMANDS = "protocol_version name list_commands boardsize clear_board play genmove quit flankbench-figures"

# What `choose` has to say of its move, for moves.csv. Leave out whatever it does not know.
# eval: the discs by which it expects to win, or below 0 to lose. depth: the moves that it looked ahead.
# nodes: the positions that it looked at.
figures: dict[str, float] = {}


def choose(board: Board, me: str, moves: list[Square]) -> Square:
    """Picks one of the legal moves: here, the one that flips the most discs."""
    best = max(moves, key=lambda move: len(flips(board, me, move)))
    discs = [disc for disc in play(board, me, best).values() if disc != "."]
    figures.update(eval=2 * discs.count(me) - len(discs), depth=1, nodes=len(moves))
    return best


def flips(board: Board, me: str, move: Square) -> list[Square]:
    """The discs that a move on an empty square would flip. It is legal if there are any."""
    flipped = []
    for dx, dy in DIRECTIONS:
        line, square = [], (move[0] + dx, move[1] + dy)
        while board.get(square, ".") not in (me, "."):
            line.append(square)
            square = (square[0] + dx, square[1] + dy)
        if board.get(square) == me:
            flipped += line
    return flipped


def play(board: Board, me: str, move: Square) -> Board:
    """The board after a move. The old one stays as it was."""
    return board | dict.fromkeys([move, *flips(board, me, move)], me)


def start(size: int) -> Board:
    low, high = size // 2 - 1, size // 2
    centre = {(low, low): "w", (high, high): "w", (low, high): "b", (high, low): "b"}
    return {(x, y): centre.get((x, y), ".") for y in range(size) for x in range(size)}


def main() -> None:
    size, board, tells_figures = 8, start(8), False
    for words in filter(None, (line.lower().split() for line in sys.stdin)):
        command, reply = words[0], "="
        if command in ("boardsize", "clear_board"):
            size = int(words[1]) if command == "boardsize" else size
            board = start(size)
        elif command == "play" and words[2] != "pass":
            board = play(board, words[1][0], (ord(words[2][0]) - ord("a"), int(words[2][1:]) - 1))
        elif command == "genmove":
            me, reply = words[1][0], "= pass"
            if moves := [square for square in board if board[square] == "." and flips(board, me, square)]:
                figures.clear()
                x, y = choose(board, me, moves)
                board, reply = play(board, me, (x, y)), f"= {chr(ord('a') + x)}{y + 1}"
                if tells_figures:  # as in "= f5 eval=3 depth=1 nodes=4"
                    reply += "".join(f" {name}={value}" for name, value in figures.items())
        elif command == "flankbench-figures":  # Other programs never send this, and get the move alone.
            tells_figures = True
        elif command == "list_commands":
            reply = "= " + "\n".join(COMMANDS.split())
        elif command not in ("play", "quit"):
            reply = {"protocol_version": "= 2", "name": "= starter"}.get(command, "? unknown command")
        print(reply, end="\n\n", flush=True)
        if command == "quit":
            break


if __name__ == "__main__":
    main()
