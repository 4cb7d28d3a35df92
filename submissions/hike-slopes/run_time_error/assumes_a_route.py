# Hint: there may be no walk to the end at all; print -1 then.
import sys

grid = sys.stdin.read().split()
cells = {complex(c, r): ch for r, line in enumerate(grid) for c, ch in enumerate(line) if ch != "#"}
ARROWS = {"^": -1j, "v": 1j, "<": -1, ">": 1}
start, *_, end = cells
around = {p: [p + d for d in ARROWS.values() if p + d in cells] for p in cells}
nodes = {p for p in cells if len(around[p]) > 2} | {start, end}


def corridors(node):
    for here in around[node]:
        previous, steps = node, 1
        while here not in nodes:
            ahead = [p for p in around[here] if p != previous]
            if not ahead or (cells[here] != "." and here + ARROWS[cells[here]] != ahead[0]):
                break
            previous, here, steps = here, ahead[0], steps + 1
        else:
            yield here, steps


edges = {node: list(corridors(node)) for node in nodes}


def walks(node, seen, steps):
    if node == end:
        yield steps
    for other, length in edges[node]:
        if other not in seen:
            yield from walks(other, seen | {other}, steps + length)


print(max(walks(start, {start}, 0)))
