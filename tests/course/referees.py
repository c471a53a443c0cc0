"""Right answers to ko, superko and play_go that share no code with the solutions."""

KO = [
    """
def ko(after):
    states = after.history()
    return len(states) > 2 and states[-3].board == after.board
""",
    """
def ko(after):
    before = after.previous
    print("looking at", after.move)
    if len(after.taken) == len(before.taken) == 1:
        if after.move.end in before.taken and before.move.end in after.taken:
            return "Ko."
    return None
""",
]
SUPERKO = [
    """
def superko(after):
    return after.times_seen(after.board) > 1
""",
    """
def superko(after):
    def among(state):
        return state is not None and (state.board == after.board or among(state.previous))
    return "Seen." if among(after.previous) else ""
""",
]
# It scans the whole board after each move, and keeps the closed point in place of a board.
SCANNING = """
def group(grid, r, c, colour, seen):
    if not (0 <= r < len(grid) and 0 <= c < len(grid)) or (r, c) in seen:
        return False
    if grid[r][c] != colour:
        return grid[r][c] == "."
    seen.add((r, c))
    free = False
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
        if group(grid, r + dr, c + dc, colour, seen):
            free = True
    return free

def dead(grid, colour):
    found = []
    for r in range(len(grid)):
        for c in range(len(grid)):
            if grid[r][c] == colour and not group(grid, r, c, colour, set()):
                found.append((r, c))
    return found

def play_go(size, moves):
    grid = [["."] * size for _ in range(size)]
    me, you, closed = "X", "O", None
    for move in moves:
        if move == "pass":
            me, you, closed = you, me, None
            continue
        r, c = move
        if grid[r][c] != ".":
            continue
        if move == closed:
            continue
        grid[r][c] = me
        chain = set()
        lonely = not group(grid, r, c, me, chain) and len(chain) == 1
        taken = dead(grid, you)
        for a, b in taken:
            grid[a][b] = "."
        if dead(grid, me):
            grid[r][c] = "."
            continue
        closed = taken[0] if lonely and len(taken) == 1 else None
        me, you = you, me
    return tuple("".join(row) for row in grid)
"""
# It keeps a set of stones for each side, and uses up its list of moves.
SETS = """
def play_go(size, moves):
    points = {(r, c) for r in range(size) for c in range(size)}
    def near(stones):
        return points & {(r + a, c + b) for r, c in stones for a, b in STEPS}
    def alive(stones, others):
        found = stones & near(near(stones) - stones - others)
        while more := stones & near(found) - found:
            found = found | more
        return found
    past = [(set(), set())]
    while moves:
        move, turn = moves.pop(0), (len(past) - 1) % 2
        mine, theirs = past[-1][turn], past[-1][1 - turn]
        if move != "pass":
            if move in mine | theirs:
                continue
            mine = mine | {move}
            theirs = alive(theirs, mine)
            if alive(mine, theirs) != mine:
                continue
        new = (theirs, mine) if turn else (mine, theirs)
        if move == "pass" or [new] != past[-2:-1]:
            past.append(new)
    black, white = past[-1]
    cell = lambda p: "X" if p in black else "O" if p in white else "."
    return ["".join(cell((r, c)) for c in range(size)) for r in range(size)]

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
"""
RIGHT = {"ko": KO, "superko": SUPERKO, "play_go": [SCANNING, SETS]}
