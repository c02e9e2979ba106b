//! One stable sort for the whole compiler. Each use of the standard one is a copy of it in every user's build.

/// Sorts `items` by `key`, and keeps the order of equal ones.
pub fn sort_by_number<T>(items: &mut [T], key: &dyn Fn(&T) -> u64) {
    if items.len() < 2 {
        return;
    }
    let mut order = Vec::with_capacity(items.len());
    while order.len() < items.len() {
        order.push((key(&items[order.len()]), order.len()));
    }
    permute(&mut order, &mut |a, b| items.swap(a, b));
}

/// Sorts the keys, each of which is paired with its position, and makes the same moves with `swap`.
fn permute(order: &mut [(u64, usize)], swap: &mut dyn FnMut(usize, usize)) {
    order.sort_unstable();
    for start in 0..order.len() {
        let mut at = start;
        loop {
            let from = std::mem::replace(&mut order[at].1, at);
            if from == start || from == at {
                break;
            }
            swap(at, from);
            at = from;
        }
    }
}
