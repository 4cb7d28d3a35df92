using System;
using System.Collections.Generic;

class Escape
{
    static int Solve(string[] map)
    {
        int[] down = { 1, 0, -1, 0 }, right = { 0, 1, 0, -1 };
        var minutes = new int?[30, 30, 8];
        var queue = new Queue<int[]>();
        int top = Array.FindIndex(map, line => line.Contains("S")), left = map[top].IndexOf('S');
        minutes[top, left, 0] = 0;
        queue.Enqueue(new[] { top, left, 0 });
        while (queue.Count > 0)
        {
            int[] at = queue.Dequeue();
            int now = minutes[at[0], at[1], at[2]].Value;
            if (map[at[0]][at[1]] == 'E') return now;
            for (int way = 0; way < 4; way++)
            {
                int row = at[0] + down[way], col = at[1] + right[way], open = at[2];
                if (row < 0 || col < 0 || row >= map.Length || col >= map[row].Length) continue;
                char cell = map[row][col];
                if (cell == '#') continue;
                if (cell >= 'A' && cell <= 'C' && (open & (1 << (cell - 'A'))) == 0) continue;
                if (cell >= 'a') open ^= 1 << (cell - 'a');
                if (minutes[row, col, open].HasValue) continue;
                minutes[row, col, open] = now + 1;
                queue.Enqueue(new[] { row, col, open });
            }
        }
        return -1;
    }

    static void Main()
    {
        var map = new string[int.Parse(Console.ReadLine().Split(' ')[0])];
        for (int row = 0; row < map.Length; row++) map[row] = Console.ReadLine();
        Console.WriteLine(Solve(map));
    }
}
