//! Tile costs, goals with `?` and all solutions: their tables, and random puzzles against exhaustive search.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_reach;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use slidewise::explain::Sampling;
use slidewise::{Board, Generation, Goal, Metric, Options, PartialGoal, Puzzle, Settings, Solver, Status};
use slidewise::{Tile, TileCosts, Watch};

use super::course_rules::{rows, solve};
use super::{Solved, Tiles, named, random_puzzle};

/// A small puzzle with costs, a partial goal, both or neither.
struct Variant {
    plain: Solved,
    goal: Option<Goal>,
    costs: TileCosts,
    /// Each board's least cost, and its number of cheapest solutions.
    answers: HashMap<Tiles, (u32, u64)>,
}

impl Variant {
    fn random(random: &mut Pcg32) -> Self {
        let is_small = |plain: &Solved| plain.distances.len() <= 800 && plain.puzzle.shape().cells() <= 12;
        let plain = std::iter::repeat_with(|| random_puzzle(random)).find(is_small).unwrap();
        let whole = plain.puzzle.goal().filter(|_| random.random_bool(0.6));
        let shown: Option<Vec<_>> = whole
            .map(|goal| goal.tiles().iter().map(|&tile| random.random_bool(0.6).then_some(tile)).collect());
        let costs = match plain.is_hop_row || plain.puzzle.rules().metric == Metric::Slide {
            true => TileCosts::Unit,
            false => ["unit", "number", "square", "1=7"].choose(random).unwrap().parse().unwrap(),
        };
        let meets = |tiles: &Tiles| match &shown {
            Some(shown) => shown.iter().zip(tiles).all(|(wanted, tile)| wanted.is_none_or(|t| t == *tile)),
            None => plain.distances[tiles] == 0,
        };
        let solved: Vec<_> = plain.distances.keys().filter(|t| meets(t)).map(|t| (t.clone(), 0)).collect();
        let partial = shown.map(|shown| PartialGoal::new(plain.puzzle.shape().clone(), shown).unwrap());
        let goal = partial.map(Goal::Partial).or(plain.puzzle.goal().cloned().map(Goal::Board));
        let mut variant = Self { plain, goal, costs, answers: HashMap::new() };
        // One root, which is no board, leads to all the solved ones.
        let onward = |tiles: &Tiles| if tiles.is_empty() { solved.clone() } else { variant.moves(tiles) };
        let nearest_first: Vec<_> = dijkstra_reach(&Tiles::new(), onward).skip(1).collect();
        for reached in nearest_first {
            let ways = |(next, cost): (Tiles, u32)| {
                variant
                    .answers
                    .get(&next)
                    .filter(|rest| rest.0 + cost == reached.total_cost)
                    .map(|rest| rest.1)
            };
            let count = variant.moves(&reached.node).into_iter().filter_map(ways).sum::<u64>().max(1);
            variant.answers.insert(reached.node, (reached.total_cost, count));
        }
        variant
    }

    fn moves(&self, tiles: &[Tile]) -> Vec<(Tiles, u32)> {
        let weighed = |(next, cost): (Tiles, u32)| {
            let moved = tiles.iter().zip(&next).find(|(was, is)| was != is && **is != 0)?.1;
            Some((next.clone(), cost * self.costs.of(*moved)))
        };
        self.plain.moves(tiles).into_iter().filter_map(weighed).collect()
    }

    fn pick(&self, random: &mut Pcg32) -> (Puzzle, (u32, u64)) {
        let mut all: Vec<_> = self.answers.iter().collect();
        all.sort();
        let &(tiles, &answer) = all.choose(random).unwrap();
        let puzzle = Puzzle::with(self.plain.board(tiles), self.goal.as_ref(), self.plain.puzzle.rules());
        (puzzle.unwrap().with_tile_costs(self.costs.clone()).unwrap(), answer)
    }
}

#[test]
fn heuristics_stay_admissible_and_consistent() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(11));
    for _ in 0..120 {
        let variant = Variant::random(random);
        let (puzzle, _) = variant.pick(random);
        let boards: Vec<Board> = variant.answers.keys().map(|tiles| variant.plain.board(tiles)).collect();
        let names = variant.plain.admissible_heuristics().iter().copied();
        let names = names.filter(|name| *name != "pdb" && !name.contains("inversions"));
        for heuristic in names.map(Some).chain([None]) {
            let values = solver.estimates(&puzzle, &named("astar", heuristic), &boards).unwrap();
            let h: HashMap<&[Tile], f64> = boards.iter().map(Board::tiles).zip(values).collect();
            for (tiles, &(optimum, _)) in &variant.answers {
                let here = h[&tiles[..]] - 1e-9;
                assert!(here <= optimum.into(), "{heuristic:?} on {tiles:?} of {puzzle:?}");
                for (next, cost) in variant.moves(tiles) {
                    assert!(
                        here <= h[&next[..]] + f64::from(cost),
                        "{heuristic:?} to {next:?} of {puzzle:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn searches_prove_the_optimum_and_count_its_solutions() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(12));
    for _ in 0..120 {
        let variant = Variant::random(random);
        for mut options in [Options::default(), named("astar", None), named("bidirectional", None)] {
            let (puzzle, (optimum, count)) = variant.pick(random);
            options.max_solutions = Some(5);
            let found = solver.solve(&puzzle, &options);
            let all = found.all.unwrap();
            assert_eq!(
                (found.cost, found.optimal, all.count),
                (Some(optimum), true, Some(count)),
                "{puzzle:?}"
            );
            let different: std::collections::HashSet<_> = all.solutions.iter().collect();
            assert_eq!(different.len() as u64, count.min(5));
            assert!(all.solutions.iter().all(|steps| puzzle.cost_of(steps) == Some(optimum)));
        }
    }
}

#[test]
fn weighted_heuristics_have_their_textbook_values() {
    let puzzle = super::puzzle("3 1 2/4 5 6/7 8 0").with_tile_costs(TileCosts::Square).unwrap();
    // Tile 3 costs more than 1 and 2 together, so they are the ones that step out of the row.
    for (heuristic, value) in
        [("misplaced", 14.0), ("manhattan", 23.0), ("gaschnig", 15.0), ("linear-conflict", 33.0)]
    {
        let start = [puzzle.start().clone()];
        let found = Solver::with_cache(None).estimates(&puzzle, &named("astar", Some(heuristic)), &start);
        assert_eq!(found.unwrap(), [value], "{heuristic}");
    }
}

#[test]
fn the_table_of_tile_costs_is_reproduced() {
    for [board, goal, costs, optimum] in rows(include_str!("../../data/tile_costs.tsv")) {
        let found = solve(board, &[("goal", goal), ("tile-cost", costs)]);
        assert_eq!((found.cost, found.optimal), (optimum.parse().ok(), true), "{board} under {costs}");
    }
}

#[test]
fn the_table_of_partial_goals_is_reproduced() {
    for [board, goal, optimum] in rows(include_str!("../../data/partial_goals.tsv")) {
        let found = solve(board, &[("goal", goal)]);
        let status = if optimum == "unsolvable" { Status::Unsolvable } else { Status::Solved };
        assert_eq!((found.status, found.cost, found.lower_bound), (status, optimum.parse().ok(), found.cost));
        assert_eq!(serde_json::to_value(&found).unwrap()["goal"], goal);
    }
}

#[test]
fn the_table_of_all_shortest_solutions_is_reproduced() {
    for [board, goal, optimum, count] in rows(include_str!("../../data/all_shortest.tsv")) {
        let found = solve(board, &[("goal", goal), ("all", "true")]);
        let (all, count) = (found.all.unwrap(), count.parse::<u64>().unwrap());
        let wanted = (optimum.parse().ok(), Some(count), count.min(1000));
        assert_eq!((found.cost, all.count, all.solutions.len() as u64), wanted, "{board}");
    }
}

#[test]
fn a_limit_leaves_the_count_open_and_says_so() {
    let proof = solve("8 6 7/2 5 4/3 0 1", &[("heuristic", "linear-conflict")]).expanded;
    let nodes = (proof + 50).to_string();
    let found = solve(
        "8 6 7/2 5 4/3 0 1",
        &[("heuristic", "linear-conflict"), ("all", "true"), ("max-nodes", &nodes)],
    );
    let all = found.all.unwrap();
    assert_eq!((found.cost, found.expanded, all.count, all.solutions.len()), (Some(31), proof + 50, None, 1));
    assert!(found.reason.unwrap().contains("before all solutions"));
}

#[test]
fn audit_and_generate_take_the_variants() {
    let (solver, watch) = (Solver::with_cache(None), Watch::default());
    for (options, states, exhaustive) in [
        ([("goal", "1 ? ?/? ? ?"), ("tile-cost", "number")], 720, true),
        ([("goal", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"), ("tile-cost", "unit")], 5, false),
    ] {
        let mut settings = Settings::default();
        options.iter().for_each(|(name, value)| _ = settings.set(name, value).unwrap());
        let (solved, mut sampling) = (settings.solved_puzzle().unwrap(), Sampling::default());
        sampling.samples = 5;
        let audit = solver.audit(&solved, &settings.options, sampling, &watch).unwrap();
        assert!(audit.exhaustive == exhaustive && audit.states >= states && !audit.is_refuted(), "{audit}");

        let mut wanted = Generation::default();
        wanted.count = 3;
        wanted.set_distance("3..9").unwrap();
        for board in solver.generate(&solved, &wanted, &settings.options, &watch).unwrap() {
            let optimum = solve(&board.unwrap().to_string(), &options).cost.unwrap();
            assert!((3..=9).contains(&optimum), "{optimum}");
        }
    }
}

#[test]
fn what_does_not_fit_is_named() {
    for (board, name, value, cause) in [
        ("1 2/0 3", "goal", "4 ?/? ?", "tile 4, which is not on the board"),
        ("1 2/0 3", "goal", "1 1/? ?", "tile 1 more often"),
        ("1 2/0 3", "goal", "1 ? ?/? ? ?", "but the goal is"),
        ("1 ?/0 3", "goal", "1 ?/? ?", "only in a goal"),
        ("1 2/0 3", "tile-cost", "9=2", "tile 9"),
        ("1 2/0 3", "tile-cost", "1=0", "from 1"),
        ("1 2/0 3", "tile-cost", "1=2,1=3", "second cost"),
        ("1 2/0 3", "tile-cost", "heavy", "unit, number, square"),
        ("1 2/0 3", "tile-cost", "1=4000000000", "could pass"),
        ("BWE", "tile-cost", "number", "numbered tiles"),
    ] {
        let mut settings = Settings::default();
        let error = settings.set(name, value).and_then(|settings| settings.puzzle(board)).unwrap_err();
        assert!(error.to_string().contains(cause), "{value}: {error}");
    }
    let row = [("goal", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"), ("algorithm", "bidirectional")];
    let refused = solve("1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12", &row);
    assert!(refused.status == Status::Invalid && refused.reason.unwrap().contains("too many"));
}
