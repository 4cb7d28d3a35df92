package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type state struct {
	row, col int
	open     [3]bool
}

func solve(grid []string, start state) int {
	minutes := map[state]int{start: 0}
	for queue := []state{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, step := range [][2]int{{0, -1}, {-1, 0}, {0, 1}, {1, 0}} {
			to := state{at.row + step[0], at.col + step[1], at.open}
			if to.row < 0 || to.col < 0 || to.row >= len(grid) || to.col >= len(grid[0]) {
				continue
			}
			switch cell := grid[to.row][to.col]; cell {
			case 'E':
				return minutes[at] + 1
			case '#':
				continue
			case 'A', 'B', 'C':
				if !to.open[cell-'A'] {
					continue
				}
			case 'a', 'b', 'c':
				to.open[cell-'a'] = !to.open[cell-'a']
			}
			if _, seen := minutes[to]; !seen {
				minutes[to] = minutes[at] + 1
				queue = append(queue, to)
			}
		}
	}
	return -1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, cols int
	var start state
	fmt.Fscan(in, &rows, &cols)
	grid := make([]string, rows)
	for row := range grid {
		fmt.Fscan(in, &grid[row])
		if col := strings.IndexByte(grid[row], 'S'); col >= 0 {
			start = state{row: row, col: col}
		}
	}
	fmt.Println(solve(grid, start))
}
