//! The tables hold the right distances, however they were built.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::*;
use crate::heuristic::{IncrementalEstimate, PdbEstimate};
use crate::pdb::{Classes, Encoding};
use crate::puzzle::Scrambler;
use crate::store::Spare;

#[test]
fn recombined_partitions_have_every_tile_once() {
    for goal in [FIFTEEN, "1 2 3 4/5 0 6 7/8 9 10 11", "1 1 2 3/4 5 6 6/7 8 9 10/11 11 0 12"] {
        let layout = Layout::of(&puzzle(goal, Metric::Tile)).unwrap();
        let planned =
            Sizes::new(layout.clone()).plan(TableSize { size: 4, rounds: 16 }).unwrap().0.covers.len();
        let tables = load(&layout, 4, 16, 2).unwrap().tables;
        assert!(tables.covers.len() > planned, "{goal}");
        for cover in &tables.covers {
            let mut classes: Vec<_> = cover.iter().flat_map(|&group| tables.groups[group].clone()).collect();
            classes.sort_unstable();
            assert_eq!(classes, layout.classes().collect::<Vec<_>>(), "{goal}");
        }
    }
}

#[test]
fn borrowed_tables_give_more_partitions_and_keep_the_optimum() {
    let lender = puzzle("0 1 2/3 4 5/6 7 8", Metric::Tile);
    let lender = std::sync::Arc::new(load(&Layout::of(&lender).unwrap(), 3, 16, 6).unwrap());
    for goal in ["1 0 2/3 4 5/6 7 8", "1 2 3/4 0 5/6 7 8", "1 2 3/4 5 6/7 8 0"] {
        let puzzle = puzzle(goal, Metric::Tile);
        let layout = Layout::of(&puzzle).unwrap();
        let mut borrower = loader(&layout, TableSize { size: 3, rounds: 1 }, 6).unwrap();
        borrower.lender = Some(lender.clone());
        let loaded = run(&mut borrower, &Limits::none()).unwrap();
        assert!(loaded.tables.covers.len() > load(&layout, 3, 1, 6).unwrap().tables.covers.len(), "{goal}");
        assert!(std::sync::Arc::ptr_eq(&loaded.spare, &lender.spare));
        check(&puzzle, &distances(&puzzle, usize::MAX), Some(&loaded), 30);
    }
}

#[test]
fn a_memo_is_kept_for_its_own_groups_of_its_own_tables_and_within_the_spare_bytes() {
    let layout = Layout::of(&puzzle(FIFTEEN, Metric::Tile)).unwrap();
    let [ours, others] = [1, 2].map(|rounds| load(&layout, 3, rounds, 2).unwrap().tables);
    let (spare, cores) = (Spare::new(900), Cores::new(1));
    let mark =
        |tables, groups: &[usize]| spare.memo(tables, groups, 8..=80, &cores).unwrap()[0].swap(7, Relaxed);
    assert_eq!([mark(&ours, &[0, 1]), mark(&ours, &[0, 1]), mark(&ours, &[1, 0])], [0, 7, 0]);
    assert_eq!([mark(&others, &[1, 0]), mark(&others, &[1, 0])], [0, 7]);
    spare.clear();
    assert_eq!(mark(&others, &[1, 0]), 0);

    let share = spare.memo(&ours, &[0], 8..=u64::MAX, &Cores::busy(3)).unwrap();
    assert!(spare.memo(&ours, &[1], 700..=u64::MAX, &cores).is_none());
    let rest = spare.memo(&ours, &[1], 8..=u64::MAX, &cores).unwrap();
    assert_eq!([share.len(), rest.len()], [300 / 8, 604 / 8]);
}

#[test]
fn bit_tables_hold_the_same_distances_as_byte_tables() {
    let puzzle = puzzle(FIFTEEN, Metric::Tile);
    let [bits, bytes] = [Encoding::Bit, Encoding::Byte]
        .map(|encoding| load(&Layout { encoding, ..Layout::of(&puzzle).unwrap() }, 6, 1, 2).unwrap().tables);
    let (mut scrambler, classes) = (Scrambler::new(&puzzle, 4), Classes::new(puzzle.start().tiles()));
    for start in (0..200).map(|_| scrambler.board()) {
        let (board, blank) = (&classes.on(start.tiles())[..16], start.blank());
        for group in 0..bits.groups.len() {
            assert_eq!(
                bits.lookup::<u32, true>(group).start(board, blank).unwrap().1,
                bytes.lookup::<u32, false>(group).start(board, blank).unwrap().1
            );
        }
    }
}

#[test]
fn byte_tables_never_overestimate_and_a_whole_one_is_exact() {
    for (goal, metric) in [
        ("1 2 3/4 5 6/7 0 .", Metric::Tile),
        ("1 2 3 4/5 6 0 7", Metric::Slide),
        ("1 2 2/3 0 4/5 0 5", Metric::Tile),
    ] {
        let puzzle = puzzle(goal, metric);
        let layout = Layout { encoding: Encoding::Byte, ..Layout::of(&puzzle).unwrap() };
        let [split, whole] =
            [3, 7].map(|size| PdbEstimate::new(load(&layout, size, 2, 2).unwrap().tables, &puzzle));
        for (tiles, distance) in distances(&puzzle, usize::MAX) {
            assert!(split.estimate(&tiles, Cost::MAX) <= distance);
            assert_eq!(whole.estimate(&tiles, Cost::MAX), distance);
        }
    }
}

#[test]
fn a_build_that_is_stopped_again_and_again_ends_with_the_same_tables() {
    let puzzle = puzzle(FIFTEEN, Metric::Tile);
    for (encoding, size) in [(Encoding::Bit, 6), (Encoding::Byte, 5)] {
        let layout = Layout { encoding, ..Layout::of(&puzzle).unwrap() };
        let mut stopped = loader(&layout, TableSize { size, rounds: 1 }, 10).unwrap();
        let slices = (0..).map(|micros| Limits::from(Duration::from_micros(micros * 20)));
        let (stops, resumed) = slices
            .enumerate()
            .find_map(|(stops, slice)| Some((stops, run(&mut stopped, &slice).ok()?)))
            .unwrap();
        assert!(stops > 0);
        let data = |loaded: &Loaded| {
            loaded.tables.tables.iter().map(|table| table.data().to_vec()).collect::<Vec<_>>()
        };
        assert!(data(&resumed) == data(&load(&layout, size, 1, 10).unwrap()));
    }
}
