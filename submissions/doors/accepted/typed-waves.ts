declare function require(name: string): any;

interface Walker {
  row: number;
  col: number;
  open: number;
}

function fewestMinutes(grid: string[]): number {
  const seen: boolean[] = [];
  let wave: Walker[] = [];
  grid.forEach((line, row) => {
    if (line.indexOf("S") >= 0) wave.push({ row, col: line.indexOf("S"), open: 0 });
  });
  for (let minute = 1; wave.length > 0; minute++) {
    const next: Walker[] = [];
    for (const from of wave) {
      for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
        const row = from.row + down, col = from.col + right;
        const cell = (grid[row] || "")[col] || "#";
        const door = "ABC".indexOf(cell), button = "abc".indexOf(cell);
        if (cell === "E") return minute;
        if (cell === "#" || (door >= 0 && !(from.open & (1 << door)))) continue;
        const open = button >= 0 ? from.open ^ (1 << button) : from.open;
        const id = (row * 30 + col) * 8 + open;
        if (!seen[id]) next.push({ row, col, open });
        seen[id] = true;
      }
    }
    wave = next;
  }
  return -1;
}

const words: string[] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
console.log(String(fewestMinutes(words.slice(2))));
