//! Sorting and mapping for the many small lists of the compiler.
//!
//! rustc builds the standard library's forms anew for each closure, and every user waits for that. These leave it only
//! a few lines to build.

use std::cmp::Ordering;

pub trait Sort<T> {
    /// A stable sort, as `sort_by_key` is.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let swaps = sorting_swaps(self.len(), &|a, b| key(&self[a]).cmp(&key(&self[b])));
        for (index, other) in swaps.into_iter().enumerate() {
            self.swap(index, other);
        }
    }
}

/// For each index in turn, the one to swap it with. There are none for a list that is in order.
fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    // The first half has the item that belongs at each index, and the second has the index that each item belongs at.
    let mut table = Vec::from_iter(0..2 * length);
    let (items, places) = table.split_at_mut(length);
    items.sort_by(|&a, &b| compare(a, b));
    items.iter().enumerate().for_each(|(index, &item)| places[item] = index);
    for index in 0..length {
        // What the swap displaces is then found where the other item was.
        let (other, place) = (items[index], places[index]);
        (items[place], places[other]) = (other, place);
    }
    table.truncate(length);
    table
}

pub trait Pair<T> {
    /// What `map` does.
    fn each<U>(self, change: impl FnMut(T) -> U) -> [U; 2];
}

impl<T> Pair<T> for [T; 2] {
    fn each<U>(self, mut change: impl FnMut(T) -> U) -> [U; 2] {
        let [first, second] = self;
        [change(first), change(second)]
    }
}

#[test]
fn sorting_agrees_with_the_standard_library() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut ours = Vec::from_iter((0..length).map(|index| (random.u8(..10), index)));
        let mut theirs = ours.clone();
        ours.order_by(|item| item.0);
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
