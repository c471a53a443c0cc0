"""The games again, on a dictionary, sharing no code with the package."""

FOUR = [(-1, 0), (1, 0), (0, -1), (0, 1)]
SIX = [*FOUR, (-1, 1), (1, -1)]
EIGHT = [*SIX, (-1, -1), (1, 1)]
OTHER = {"X": "O", "O": "X"}


class Naive:
    def __init__(self, rows, cols, holes, wrap, tiling):
        self.rows, self.cols, self.wrap = rows, cols, wrap
        self.points = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in holes]
        self.sides, self.around = (SIX, SIX) if tiling == "hex" else (FOUR, EIGHT)

    def step(self, point, way):
        if point:
            row, col = point[0] + way[0], point[1] + way[1]
            end = (row % self.rows, col % self.cols) if self.wrap else (row, col)
            return end if end in self.points and end != point else None

    def near(self, point, ways):
        return {self.step(point, way) for way in ways} - {None}

    def chain(self, stones, start):
        chain = [start]
        for point in chain:
            chain += [
                p
                for p in self.near(point, self.sides) - {*chain}
                if stones.get(p) == stones.get(start)
            ]
        return chain

    def border(self, stones, start):
        chain = self.chain(stones, start)
        return {stones.get(p) for q in chain for p in self.near(q, self.sides) - {*chain}}

    def go(self, stones, player, earlier):
        """Each legal move's path, and the stones after it."""
        moves = {}
        for point in set(self.points) - set(stones):
            after = stones | {point: player}
            for near in self.near(point, self.sides):
                if after.get(near) == OTHER[player] and None not in self.border(after, near):
                    after = {p: v for p, v in after.items() if p not in self.chain(after, near)}
            if None in self.border(after, point) and after != earlier:
                moves[point,] = after
        return moves

    def area(self, stones, player):
        return sum(
            stones[p] == player if p in stones else self.border(stones, p) == {player}
            for p in self.points
        )

    def capture_game(self, name, stones, player):
        moves, enemy = {}, OTHER[player]
        for start in [p for p in stones if stones[p] == player]:
            rest = {p: v for p, v in stones.items() if p != start}
            for end in self.near(start, self.around):
                if end not in stones or (name == "simple" and stones[end] == enemy):
                    after = rest | {end: player}
                    moves[start, end] = after | dict.fromkeys(self.turned(name, after, end), player)
            for way in self.around if name == "hop" else ():
                end = self.step(over := self.step(start, way), way)
                if stones.get(over) == enemy and end and end not in stones:
                    moves[start, end] = {p: v for p, v in rest.items() if p != over} | {end: player}
        return moves

    def turned(self, name, stones, end):
        player, turned = stones[end], []
        for way in self.sides if name == "surround" else ():
            line = [self.step(end, way)]
            while stones.get(line[-1]) == OTHER[player]:
                line.append(self.step(line[-1], way))
            if stones.get(line[-1]) == player and line[-1] != end:
                turned += line
        for near in self.near(end, self.around) if name == "full_surround" else ():
            if near in stones and all(
                stones.get(self.step(near, w)) == player for w in self.around
            ):
                turned.append(near)
        return turned
