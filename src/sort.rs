//! One compiled copy of the library's sort. Each type and key would otherwise add its own 4 KB to the wasm.

use std::cmp::Ordering;

/// Stable. For lists that are sorted once or are short: it allocates, and compares through a pointer.
pub fn by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for (first, second) in swaps(items.len(), &|first, second| key(&items[first]).cmp(&key(&items[second]))) {
        items.swap(first, second);
    }
}

#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&first, &second| compare(first, second));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut position = start;
        // Each swap puts one item of a cycle in its place, and the last puts two.
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start {
                break;
            }
            swaps.push((position, source));
            position = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_library_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|position| (random.u8(..20), position)).collect();
            let mut theirs = ours.clone();
            super::by_key(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
