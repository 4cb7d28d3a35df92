use std::collections::VecDeque;
use std::io::Read;

fn solve(grid: &[&[u8]]) -> Option<i32> {
    let top = grid.iter().position(|row| row.contains(&b'S'))?;
    let left = grid[top].iter().position(|&cell| cell == b'S')?;
    let mut seen = [[[false; 8]; 30]; 30];
    let mut queue = VecDeque::new();
    queue.push_back((top, left, 0usize, 0));
    while let Some((r, c, open, time)) = queue.pop_front() {
        for &(r, c) in &[(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            let open = match grid.get(r).and_then(|row| row.get(c)).copied() {
                None | Some(b'#') => continue,
                Some(b'E') => return Some(time + 1),
                Some(door @ b'A'..=b'C') if open >> (door - b'A') & 1 == 0 => continue,
                Some(switch @ b'a'..=b'c') => open ^ (1 << (switch - b'a')),
                Some(_) => open,
            };
            if !std::mem::replace(&mut seen[r][c][open], true) {
                queue.push_back((r, c, open, time + 1));
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let grid: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", solve(&grid).unwrap_or(-1));
}
