# Hint: most passcodes have no route at all; print -1 for them.
from collections import deque
from hashlib import md5

WAYS = ("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)


def shortest(passcode):
    queue = deque([(0, 0, "")])
    while True:
        r, c, path = queue.popleft()
        if (r, c) == (3, 3):
            return path
        digits = md5((passcode + path).encode()).hexdigest()
        for digit, (move, dr, dc) in zip(digits, WAYS):
            if digit in "bcdef" and 0 <= r + dr < 4 and 0 <= c + dc < 4:
                queue.append((r + dr, c + dc, path + move))


print(shortest(input().strip()))
