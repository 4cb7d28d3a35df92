import java.util.ArrayDeque;
import java.util.Scanner;

public class Doors {
    static final int[][] MOVES = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

    static int solve(char[][] map, int startRow, int startCol) {
        boolean[][][] seen = new boolean[map.length][map[0].length][8];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {startRow, startCol, 0, 0});
        seen[startRow][startCol][0] = true;
        while (!queue.isEmpty()) {
            int[] state = queue.poll();
            if (map[state[0]][state[1]] == 'E') return state[3];
            for (int[] move : MOVES) {
                int row = state[0] + move[0], col = state[1] + move[1], open = state[2];
                if (row < 0 || col < 0 || row >= map.length || col >= map[0].length) continue;
                char cell = map[row][col];
                if (cell == '#') continue;
                if (cell >= 'A' && cell <= 'C' && (open & (1 << (cell - 'A'))) == 0) continue;
                if (cell >= 'a' && cell <= 'c') open ^= 1 << (cell - 'a');
                if (seen[row][col][open]) continue;
                seen[row][col][open] = true;
                queue.add(new int[] {row, col, open, state[3] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        char[][] map = new char[in.nextInt()][];
        in.nextInt();
        int startRow = 0, startCol = 0;
        for (int row = 0; row < map.length; row++) {
            String line = in.next();
            map[row] = line.toCharArray();
            if (line.indexOf('S') >= 0) {
                startRow = row;
                startCol = line.indexOf('S');
            }
        }
        System.out.println(solve(map, startRow, startCol));
    }
}
