# Hint: most passcodes have no route at all; print -1 for them.
from hashlib import md5

WAYS = (b"U", -1, 0), (b"D", 1, 0), (b"L", 0, -1), (b"R", 0, 1)


def route_lengths(passcode):
    stack = [(0, 0, 0, md5(passcode.encode()))]
    while stack:
        r, c, moves, state = stack.pop()
        if r == 3 and c == 3:
            yield moves
            continue
        for digit, (move, dr, dc) in zip(state.hexdigest(), WAYS):
            if digit >= "b" and 0 <= r + dr < 4 and 0 <= c + dc < 4:
                after = state.copy()
                after.update(move)
                stack.append((r + dr, c + dc, moves + 1, after))


print(max(route_lengths(input().strip())))
