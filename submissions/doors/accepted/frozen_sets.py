import sys
from collections import deque


def solve(rows):
    cells = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "#"}
    start = next(place for place, ch in cells.items() if ch == "S")
    queue = deque([(start, frozenset(), 0)])
    seen = {(start, frozenset())}
    while queue:
        (r, c), opened, minutes = queue.popleft()
        if cells[r, c] == "E":
            return minutes
        for dr, dc in (-1, 0), (1, 0), (0, -1), (0, 1):
            place = (r + dr, c + dc)
            ch = cells.get(place)
            if ch is None or (ch in "ABC" and ch not in opened):
                continue
            after = opened ^ frozenset(ch.upper()) if ch in "abc" else opened
            if (place, after) not in seen:
                seen.add((place, after))
                queue.append((place, after, minutes + 1))
    return -1


print(solve(sys.stdin.read().split()[2:]))
