s = input()
z = [0] * len(s)
left = right = 0
for i in range(1, len(s)):
    k = min(z[i - left], right - i) if i < right else 0
    while i + k < len(s) and s[k] == s[i + k]:
        k += 1
    z[i] = k
    if i + k > right:
        left, right = i, i + k
print(len(s) + sum(z))
