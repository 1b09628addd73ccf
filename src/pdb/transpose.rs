//! Turns a bit table from the layout in which it is built into the one in which it is read.
//!
//! A build wants all the orders of a cohort together. A search wants all the cohorts of an order together, since
//! most moves keep the order, and so find their entry in memory that an earlier read has brought near.

use std::sync::Mutex;

use super::Index;
use super::gather::Word;
use crate::platform::{Cores, MappedBytes, locked};
use crate::search::Stop;

/// The cohorts turned at a time, which fill a cache line of each row.
const COHORTS: usize = 512;

/// `words` has a word for each cohort and outer order. The result has a row for each order.
pub(super) fn transposed(index: &Index, words: &[Word], cores: &Cores) -> Result<MappedBytes, Stop> {
    let (outers, inners, row) = (index.orders.outers, index.orders.inners, index.row_bytes());
    let mut rows = MappedBytes::zeroed(index.table_bytes())?;
    let queue = Mutex::new(rows.chunks_mut(inners * row).enumerate());
    let next = || locked(&queue).next();
    let work = || {
        while let Some((outer, rows)) = next() {
            for (cohorts, start) in words.chunks(COHORTS * outers).zip((0..).step_by(COHORTS / 8)) {
                let lines = turn(cohorts[outer..].iter().step_by(outers));
                for (row, line) in rows.chunks_mut(row).zip(lines) {
                    let (line, room) = (line.map(u64::to_le_bytes), (row.len() - start).min(COHORTS / 8));
                    row[start..start + room].copy_from_slice(&line.as_flattened()[..room]);
                }
            }
        }
    };
    if words.len() > 1 << 14 {
        cores.share(work)
    } else {
        work()
    }
    Ok(rows)
}

/// For each bit of a word, that bit of up to `COHORTS` words.
fn turn<'a>(words: impl Iterator<Item = &'a Word>) -> [[u64; COHORTS / 64]; 128] {
    // Sixteen squares of 64 by 64 bits, side by side so that the processor turns several at once.
    let mut squares = [[0; COHORTS / 64]; 128];
    for (cohort, word) in words.enumerate() {
        let word = u128::from_le_bytes(*word);
        (squares[cohort % 64][cohort / 64], squares[64 + cohort % 64][cohort / 64]) =
            (word as u64, (word >> 64) as u64);
    }
    // Swapping the two off-diagonal quarters of ever smaller squares transposes them (Warren, Hacker's Delight).
    for side in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << side) + 1);
        for square in squares.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let differing = (*upper >> side ^ *lower) & low_bits;
                (*upper, *lower) = (*upper ^ differing << side, *lower ^ differing);
            }
        }
    }
    squares
}
