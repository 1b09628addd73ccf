//! Tile costs, goals with `?` and the count of all solutions, through the tables.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::*;
use crate::heuristic::{IncrementalEstimate, PdbEstimate};
use crate::ida::Listing;
use crate::options::Settings;

/// A solved board, its goal, and one more option.
const VARIANTS: [[&str; 4]; 12] = [
    ["1 2 3 4/5 0 6 7", "1 2 3 4/5 0 6 7", "metric", "tile"],
    ["1 1 2/3 3 4/5 0 .", "1 1 2/3 3 4/5 0 .", "metric", "tile"],
    ["1 2 3/4 0 5/6 7 .", "1 2 3/4 0 5/6 7 .", "metric", "slide"],
    ["1 2 3/4 5 6/7 0 .", "1 2 3/4 5 6/7 0 .", "tile-cost", "number"],
    ["1 1 2/3 0 4/5 5 .", "1 1 2/3 0 4/5 5 .", "tile-cost", "square"],
    ["1 2 3/4 0 5", "1 2 3/4 0 5", "tile-cost", "2=9"],
    ["1 2 3 4/5 0 6 7", "1 2 3 ?/? ? ? ?", "metric", "tile"],
    ["1 2 3 4/5 0 6 7", "1 2 ? ?/? 0 ? ?", "metric", "tile"],
    ["1 2 3/4 5 6/7 0 .", "1 2 3/4 ? 6/? ? .", "metric", "tile"],
    ["1 2 3/4 5 6/7 0 .", "1 2 3/4 ? ?/? ? .", "metric", "slide"],
    ["1 2 3/4 5 6/7 0 .", "1 2 3/? ? ?/? ? .", "tile-cost", "number"],
    ["1 1 2/3 0 4/5 5 .", "1 1 ?/3 0 ?/? ? .", "tile-cost", "number"],
];

fn variant([board, goal, name, value]: [&str; 4]) -> Puzzle {
    Settings::default().set("goal", goal).unwrap().set(name, value).unwrap().puzzle(board).unwrap()
}

/// Every board with its least cost and its number of cheapest solutions, the cheapest first.
fn answers(puzzle: &Puzzle) -> Vec<(Vec<Tile>, Cost, u64)> {
    let goals = distances(puzzle, usize::MAX).into_iter().filter(|(tiles, _)| puzzle.is_solved(tiles));
    let mut waiting: BTreeSet<_> = goals.map(|(tiles, _)| (0, tiles)).collect();
    let (mut known, mut all) = (HashMap::<_, (Cost, u64)>::new(), Vec::new());
    while let Some((cost, tiles)) = waiting.pop_first() {
        if known.contains_key(&tiles) {
            continue;
        }
        let mut count = u64::from(cost == 0);
        puzzle.for_each_move(&tiles, &Direction::ALL, |legal| {
            let mut next = tiles.clone();
            puzzle.apply(&mut next, legal);
            match known.get(&next) {
                Some(&(rest, ways)) => count += if rest + legal.cost == cost { ways } else { 0 },
                None => _ = waiting.insert((cost + legal.cost, next)),
            }
        });
        known.insert(tiles.clone(), (cost, count));
        all.push((tiles, cost, count));
    }
    all
}

/// Searches the last iteration, with a pause after every `slice` expansions and then the next set of tables.
fn count(puzzle: &Puzzle, sets: &[Loaded], optimum: Cost, threads: usize, slice: u64) -> u64 {
    let (watch, limits, cores) = (&Watch::default(), &Limits::none(), &Cores::new(threads));
    let (bounds, counters) = (&Bounds::new(puzzle, Cancel::new(), watch), &Counters::new(None));
    let resources = Resources { cache: &Cache::new(None, Ok(0)), limits, cores, watch };
    let mut engines: Vec<_> =
        sets.iter().map(|set| ida::engine(puzzle, Some(set), Some(resources)).unwrap()).collect();
    let (listing, mut iteration) = (Mutex::new(Listing::new(3)), Iteration::new(optimum));
    iteration.may_repeat = false;
    bounds.raise(optimum);
    for turn in (0..sets.len()).cycle() {
        if iteration.is_done() {
            break;
        }
        let pause = Limits::none().nodes(counters.expanded().saturating_add(slice));
        let task = Task { puzzle, bounds, counters, cores, watch, limits, pause, listing: Some(&listing) };
        engines[turn].search(&task, &mut iteration).unwrap();
    }
    listing.into_inner().unwrap().count
}

#[test]
fn tables_keep_the_optimum_and_every_cheapest_solution() {
    let mut dice = Dice::new(3);
    for case in VARIANTS {
        let puzzle = variant(case);
        let (layout, answers) = (Layout::of(&puzzle).unwrap(), answers(&puzzle));
        let sets = [load(&layout, 2, 2, 8).unwrap(), load(&layout, 4, 1, 12).unwrap()];
        let unsolved = &answers[answers.partition_point(|answer| answer.1 == 0)..];
        for turn in 0..30 {
            let among = if turn % 3 == 0 { unsolved.len() } else { unsolved.len() / 8 };
            let (tiles, optimum, ways) = &unsolved[dice.below(among)];
            let (start, threads) = (puzzle.starting_from(&tiles[..]), 1 + turn % 2);
            let slice = [1 + dice.below(40) as u64, u64::MAX][turn / 2 % 2];
            let proof = prove(&start, &[Some(&sets[turn % 2]), Some(&sets[1])], threads, slice, None);
            let counted = count(&start, &sets, *optimum, threads, slice);
            assert_eq!((proof.optimum, counted), (*optimum, *ways), "{} of {case:?}", start.start());
        }
    }
}

#[test]
fn tables_never_overestimate() {
    for case in VARIANTS {
        let puzzle = variant(case);
        let layout = Layout::of(&puzzle).unwrap().in_whole_numbers();
        let tables = PdbEstimate::new(load(&layout, 3, 2, 2).unwrap().tables, &puzzle);
        for (tiles, optimum, _) in answers(&puzzle) {
            let estimate = tables.estimate(&tiles, Cost::MAX);
            assert!(estimate <= optimum, "{tiles:?} of {case:?}");
        }
    }
}
