"""Othello in plain Python, which shares nothing with the code under test.

A board is a pair of sets of actions: the mover's discs and the opponent's.
"""

Board = tuple[frozenset[int], frozenset[int]]

SIZES = {"othello": 8, "reversi": 8, "4x4": 4, "6x6": 6, "10x10": 10, "88": 10}
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class Rules:
    def __init__(self, variant: str) -> None:
        self.size = size = SIZES[variant]
        self.pass_action = size * size
        self.squares = frozenset(
            row * size + column
            for row in range(size)
            for column in range(size)
            if variant != "88" or min(row, 9 - row) + min(column, 9 - column) > 1
        )
        corner = (size // 2 - 1) * (size + 1)
        black = frozenset({corner + 1, corner + size})
        white = frozenset({corner, corner + size + 1})
        self.centre = black | white
        self.start: Board = (frozenset(), frozenset()) if variant == "reversi" else (black, white)

    def flips(self, board: Board, action: int) -> set[int]:
        flipped = set()
        for down, right in STEPS:
            row, column = divmod(action, self.size)
            line: set[int] = set()
            while 0 <= (row := row + down) < self.size and 0 <= (column := column + right) < self.size:
                square = row * self.size + column
                if square in board[0]:
                    flipped |= line
                if square not in board[1]:
                    break
                line.add(square)
        return flipped

    def moves(self, board: Board) -> set[int]:
        empty = self.squares - board[0] - board[1]
        return set(empty & self.centre) or {action for action in empty if self.flips(board, action)}

    def play(self, board: Board, action: int) -> Board:
        if action == self.pass_action:
            return board[1], board[0]
        flipped = self.flips(board, action)
        return board[1] - flipped, board[0] | flipped | {action}

    def margin(self, board: Board) -> int:
        lead = len(board[0]) - len(board[1])
        empties = len(self.squares - board[0] - board[1])
        return lead + empties * ((lead > 0) - (lead < 0))

    def is_over(self, board: Board) -> bool:
        return not self.moves(board) and not self.moves((board[1], board[0]))

    def solve(self, board: Board) -> int:
        if self.is_over(board):
            return self.margin(board)
        return max(-self.solve(self.play(board, move)) for move in self.moves(board) or {self.pass_action})

    def turn(self, action: int, symmetry: int) -> int:
        if action == self.pass_action:
            return action
        row, column = divmod(action, self.size)
        column = self.size - 1 - column if symmetry & 1 else column
        row = self.size - 1 - row if symmetry & 2 else row
        return column * self.size + row if symmetry & 4 else row * self.size + column

    def shape(self, board: Board) -> tuple[tuple[int, ...], ...]:
        """The same for all eight orientations of a board."""
        return min(
            tuple(tuple(sorted(self.turn(disc, way) for disc in side)) for side in board) for way in range(8)
        )

    def replay(self, moves: list[int]) -> tuple[list[tuple[int, int, Board, int]], int]:
        """The ply, colour, board and action of every turn, passes included, and Black's margin."""
        board, color, turns = self.start, 0, []
        for ply, move in enumerate(moves):
            for action in [move] if self.moves(board) else [self.pass_action, move]:
                assert action in (self.moves(board) or {self.pass_action})
                turns.append((ply, color, board, action))
                board, color = self.play(board, action), 1 - color
        assert self.is_over(board)
        return turns, self.margin(board) * (1 - 2 * color)
