//! A permutation's parity and its successor.

/// Whether it takes an odd number of swaps to sort `places`, which holds each of `0..n` once.
pub(crate) fn is_odd(places: &[impl Copy + Into<usize>]) -> bool {
    let (mut places, mut odd) = (places.to_vec(), false);
    for place in 0..places.len() {
        while places[place].into() != place {
            let other = places[place].into();
            places.swap(place, other);
            odd = !odd;
        }
    }
    odd
}

/// Steps `items` to their next order, as a dictionary would sort them. False if they are in the last.
pub(super) fn next_order<T: Ord>(items: &mut [T]) -> bool {
    let Some(last_rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let higher = items[last_rise + 1..].partition_point(|item| *item > items[last_rise]);
    items.swap(last_rise, last_rise + higher);
    items[last_rise + 1..].reverse();
    true
}
