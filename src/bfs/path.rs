//! The way back through the layers, which keep no links to parents.

use super::key::{MIRRORED, PositionKey};
use super::layer::ShardedLayer;
use super::mask::CellMask;
use super::successors::ChunkSuccessors;
use super::tables::MoveTables;
use crate::platform::with_fast_instructions;
use crate::puzzle::{Move, Shape};

/// The moves to `goal`, which is in the last layer. They depend on what the layers hold and not on its order, so they
/// are the same on any number of threads.
pub(super) fn path<M: CellMask, const WORDS: usize>(
    tables: &MoveTables<M, WORDS>,
    layers: &[ShardedLayer<WORDS>],
    goal: PositionKey<WORDS>,
    shape: &Shape,
) -> Vec<Move> {
    let (mut successors, mut keys) = (ChunkSuccessors::new(), vec![goal.position()]);
    for layer in layers[..layers.len() - 1].iter().rev() {
        let parent = with_fast_instructions(
            #[inline(always)]
            || {
                successors.find(tables, &keys[keys.len() - 1..]);
                successors.keys.iter().copied().find(
                    #[inline(always)]
                    |&key| layer.contains(key),
                )
            },
        );
        let parent = parent.expect("a position has a neighbour in the layer before");
        keys.push(if parent.0[0] & MIRRORED == 0 { parent } else { tables.image(parent) }.position());
    }
    // The path may have led to the mirror image of the start, and then its own image is the one.
    if keys.last() != Some(&tables.start) {
        keys.iter_mut().for_each(|key| *key = tables.image(*key));
    }
    let first_cell_only_in = |key, other| {
        let (mut others, mut first) = (Vec::with_capacity(tables.pieces), 0);
        tables.for_each_piece(other, |piece| others.push(piece.number));
        tables.for_each_piece(key, |piece| {
            first = if others.contains(&piece.number) { first } else { piece.first.into() }
        });
        shape.cell_at(first / shape.columns(), first % shape.columns())
    };
    let made = |pair: &[_]| {
        Some(Move {
            lands: first_cell_only_in(pair[1], pair[0])?,
            blank: first_cell_only_in(pair[0], pair[1])?,
            cost: 1,
        })
    };
    keys.windows(2).rev().filter_map(made).collect()
}
