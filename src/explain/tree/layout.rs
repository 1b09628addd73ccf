//! Where each node of a tree goes, after Reingold and Tilford (1981).
//!
//! Subtrees are pushed together until their contours touch, and a parent is centred over its children.

use std::collections::VecDeque;

/// The leftmost and the rightmost node of each depth of a subtree, from its root.
#[derive(Clone, Default)]
struct Contour {
    edges: VecDeque<(f64, f64)>,
    /// To be added to every edge, so that a deep subtree moves in one step.
    shift: f64,
}

/// The column and the depth of each node. Columns start at 0, and two nodes of one depth are at least 1 apart.
///
/// A parent's id must be lower than its children's, which lets loops stand in for recursion.
pub(super) fn arrange(children: &[Vec<usize>], roots: &[usize]) -> Vec<(f64, usize)> {
    let mut offsets = vec![0.0; children.len()];
    let mut contours = vec![Contour::default(); children.len()];
    for id in (0..children.len()).rev() {
        contours[id] = pack(&children[id], &mut contours, &mut offsets);
        let root = -contours[id].shift;
        contours[id].edges.push_front((root, root));
    }
    let whole = pack(roots, &mut contours, &mut offsets);
    let leftmost = whole.edges.iter().map(|edge| edge.0 + whole.shift).fold(0.0, f64::min);

    let mut places = vec![(0.0, 0); children.len()];
    roots.iter().for_each(|&root| places[root] = (offsets[root] - leftmost, 0));
    for (id, children) in children.iter().enumerate() {
        children.iter().for_each(|&child| places[child] = (places[id].0 + offsets[child], places[id].1 + 1));
    }
    places
}

/// Sets the offsets of `siblings` from their middle, and returns their joint contour.
fn pack(siblings: &[usize], contours: &mut [Contour], offsets: &mut [f64]) -> Contour {
    let mut joint = Contour::default();
    for &id in siblings {
        let mut next = std::mem::take(&mut contours[id]);
        let overlaps = joint.edges.iter().zip(&next.edges).map(|(left, right)| left.1 - right.0);
        offsets[id] = overlaps.map(|overlap| overlap + joint.shift - next.shift + 1.0).fold(0.0, f64::max);
        next.shift += offsets[id];
        if next.edges.len() > joint.edges.len() {
            std::mem::swap(&mut joint, &mut next);
        }
        let apart = next.shift - joint.shift;
        for (edge, (left, right)) in joint.edges.iter_mut().zip(next.edges) {
            *edge = (edge.0.min(left + apart), edge.1.max(right + apart));
        }
    }
    let middle = siblings.last().map_or(0.0, |&last| offsets[last] / 2.0);
    siblings.iter().for_each(|&id| offsets[id] -= middle);
    Contour { shift: joint.shift - middle, ..joint }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Dice;

    #[test]
    fn no_two_nodes_overlap() {
        let mut dice = Dice::new(1);
        for size in 1..100 {
            let (mut children, mut roots) = (vec![Vec::new(); size], Vec::new());
            for id in 0..size {
                let parent = dice.below(id + 1);
                if parent == id { roots.push(id) } else { children[parent].push(id) }
            }
            let places = arrange(&children, &roots);
            for (id, a) in places.iter().enumerate() {
                assert!(a.0 >= 0.0);
                assert!(places[..id].iter().all(|b| a.1 != b.1 || (a.0 - b.0).abs() >= 1.0));
            }
        }
    }
}
