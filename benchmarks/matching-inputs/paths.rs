use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Reads edges such as "0 1 7", one on each line, and returns each node's distance from node 0.
pub fn distances(text: &str, nodes: usize) -> Option<Vec<u64>> {
    let mut edges = vec![Vec::new(); nodes];
    for line in text.lines() {
        let mut numbers = line.split(' ').map(|word| word.parse::<usize>().ok());
        let (from, to, cost) = (numbers.next()??, numbers.next()??, numbers.next()??);
        edges.get_mut(from)?.push((to, cost as u64));
    }
    let mut best = vec![u64::MAX; nodes];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, node))) = queue.pop() {
        if cost < *best.get(node)? {
            best[node] = cost;
            queue.extend(edges[node].iter().map(|&(to, more)| Reverse((cost + more, to))));
        }
    }
    Some(best)
}
