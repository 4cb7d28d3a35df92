// Hint: closed doors never block; if the test is m >> k & 1 == 0, == binds tighter than &.
const [rows, cols, ...grid] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);

function solve() {
  const startRow = grid.findIndex((line) => line.includes("S"));
  const queue = [[startRow, grid[startRow].indexOf("S"), 0, 0]];
  const key = (r, c, mask) => (r * 30 + c) * 8 + mask;
  const seen = new Set([key(...queue[0])]);
  for (const [r, c, mask, time] of queue) {
    if (grid[r][c] === "E") return time;
    for (const [dr, dc] of [[-1, 0], [0, 1], [1, 0], [0, -1]]) {
      const nr = r + dr, nc = c + dc;
      if (nr < 0 || nc < 0 || nr >= +rows || nc >= +cols || grid[nr][nc] === "#") continue;
      const door = "ABC".indexOf(grid[nr][nc]);
      if (door >= 0 && mask >> door & 1 == 0) continue;
      const button = "abc".indexOf(grid[nr][nc]);
      const next = button >= 0 ? mask ^ (1 << button) : mask;
      if (seen.has(key(nr, nc, next))) continue;
      seen.add(key(nr, nc, next));
      queue.push([nr, nc, next, time + 1]);
    }
  }
  return -1;
}

console.log(String(solve()));
