//! The parity of a permutation.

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
