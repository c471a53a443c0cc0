"""A second correct solution to each exercise, written another way and in another answer form."""

from functools import partial

import numpy as np
from sgfmill import common, sgf_properties

from capture_tutorial import (
    ALL_DIRECTIONS,
    DIAGONAL,
    ORTHOGONAL,
    IllegalMove,
    games,
    opponent,
    rules,
)


def legal(game, board, player):
    return [move for move in game.start(board, player).legal_moves() if move.path]


def find_pieces(grid, player):
    return np.argwhere(grid == player)


def count_touching(grid, point):
    padded, (row, col) = np.pad(grid != ".", 1), point
    return padded[row : row + 3, col : col + 3].sum() - (grid[point] != ".")


def ray(grid, point, direction):
    for times in range(1, 30):
        cell = np.array(point) + times * np.array(direction)
        if (cell >= 0).all() and (cell < grid.shape).all():
            yield cell


def movable(board, player):
    return board.pieces(player) & board.empty.neighbours(ALL_DIRECTIONS)


def next_player(board, player, start, end):
    try:
        return games.surround().start(board, player).play([start, end]).to_play
    except IllegalMove:
        return player


def slides(board, start):
    return tuple(map(board.name, rules.slides(board, start)))


def pawn_attacks(board, start):
    return rules.attacks(board, start, rules.forward(board, start, DIAGONAL))


def in_danger(board, player):
    return {move.end for move in legal(games.simple(), board, opponent(player)) if board[move.end]}


def safe_steps(board, start):
    return rules.steps(board, start) - board.pieces(opponent(board[start])).neighbours(
        ALL_DIRECTIONS
    )


def leaps(board, start):
    return rules.hops(board.put(board.pieces(), "O").put(start, "X"), start, ORTHOGONAL)


def is_hop(board, start, end):
    return np.bool_(end in rules.hops(board, start))


def long_hops(board, start):
    for way in ALL_DIRECTIONS:
        for take_off in rules.slides(board, start, [way]) | {start}:
            yield from rules.hops(board.put(take_off, board[start]), take_off, [way])


def split_pair(board, point):
    enemies = board.neighbours(point) & board.pieces(opponent(board[point]))
    return [(r, c) for r, c in enemies if (2 * point[0] - r, 2 * point[1] - c) in enemies]


def count_line(board, point, direction):
    text = "".join(board[cell] or "." for cell in ray(board.to_numpy(), point, direction))
    rest = text.lstrip(opponent(board[point]))
    return len(text) - len(rest) if rest.startswith(board[point]) else 0


def capturing_cells(board, player):
    game = games.reversi().variant(captures=[rules.convert(rules.flanked)], passing="never")
    return [str(move) for move in legal(game, board, player)]


def gaps(board, point):
    return board.neighbours(point, ALL_DIRECTIONS) - board.pieces(opponent(board[point]))


def trapped(board, player):
    found = board.pieces(player)
    for way in ALL_DIRECTIONS:
        found &= board.pieces(opponent(player)).shift(way)
    return found


def finishers(board, point):
    if point in trapped(board, board[point]):
        return ()
    start = games.full_surround().start(board, opponent(board[point]))
    return [move.start for move in start.legal_moves() if point in start.play(move).taken]


def in_atari(board, player):
    return filter(lambda stone: len(board.liberties(stone)) == 1, board.pieces(player))


def count_liberties(board, start):
    return np.int64(len(board.liberties(start)))


def joining_points(board, player):
    before = len(board.chains(board.pieces(player)))
    trial = partial(board.put, piece=player)
    return [p for p in board.empty if len(list(trial(p).pieces(player).parts())) < before]


def capturing_points(board, player):
    start = games.go().start(board, player)
    return [list(move.end) for move in start.legal_moves() if start.play(move).taken]


def prisoners(board, point, player):
    return games.go().start(board, player).play(point).captured[player]


def is_self_atari(board, point, player):
    return len(games.go().start(board, player).play(point).board.liberties(point)) == 1


def open_points(board, closed):
    return board.empty - board.region(closed)


def starts_ko(board, point, player):
    strict, free = (games.go(ko=ko).start(board, player).play(point) for ko in ("simple", "none"))
    return len(strict.legal_moves()) < len(free.legal_moves())


def ko_threats(board, player):
    weak = [c for c in board.chains(board.pieces(opponent(player))) if len(board.liberties(c)) == 2]
    return board.liberties(weak) & [move.end for move in legal(games.go(), board, player)]


def from_sgf(board, letters):
    row, col = sgf_properties.interpret_go_point(letters.encode(), 26)
    return board.name((25 - row, col))


def to_gtp(board, point):
    return common.format_vertex((board.rows - 1 - point[0], point[1])).lower()


def set_up(board):
    return {f"play {c} {board.name(p)}" for s, c in ("OW", "XB") for p in board.pieces(s)}


def neighbours(grid, point, directions):
    cells = np.array(directions) + point
    return cells[((cells >= 0) & (cells < grid.shape)).all(axis=1)]


def steps(board, start):
    return rules.steps(board, start)


def attacks(board, start):
    return tuple(map(board.name, rules.attacks(board, start)))


def hops(board, start):
    return rules.hops(board, start)


def hopped(board, move):
    return rules.hopped(board, move)


def advances(board, start):
    ahead, aslant = rules.forward(board, start), rules.forward(board, start, DIAGONAL)
    return rules.steps(board, start, ahead) | rules.attacks(board, start, aslant)


def line_from(board, point, direction):
    return list(ray(board.to_numpy(), point, direction))[: count_line(board, point, direction)]


def is_enclosed(board, point):
    return point in trapped(board, board[point])


def chain_at(board, start):
    return board.chain(start)


def liberties_of(board, chain):
    return list(board.liberties(chain))


def captured_by(board, point):
    enemies = board.chains(board.pieces(opponent(board[point])))
    return [stone for chain in enemies if not board.liberties(chain) for stone in chain]


def is_suicide(board, point, player):
    return games.go(suicide=True).start(board, player).play(point).board[point] is None


def flood(board, start):
    return board.chain(start)


def joins_sides(board, player):
    last = board.rows - 1 if player == "X" else board.cols - 1
    for chain in board.chains(board.pieces(player)):
        if {0, last} <= {point.row if player == "X" else point.col for point in chain}:
            return True
    return False


def walled_in(board, player):
    return [point for point in board.empty if board.neighbours(point) <= board.pieces(player)]


def took_a_ko(board, point):
    around = [board[near] for near in board.neighbours(point)]
    return around.count(None) == 1 and board[point] not in around
