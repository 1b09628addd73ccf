//! A course's search rules: its answer keys, and that no mix of rules claims more than is true.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use slidewise::{Outcome, Settings, Solver, Status};

use super::{named, random_puzzle};

pub(crate) fn solve(board: &str, options: &[(&str, &str)]) -> Outcome {
    let mut settings = Settings::default();
    for (name, value) in options {
        settings.set(name, value).unwrap();
    }
    Solver::with_cache(None).solve(&settings.puzzle(board).unwrap(), &settings.options)
}

/// The rows of a table below its heading.
pub(crate) fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

#[test]
fn columbias_key_is_reproduced() {
    for (board, algorithm, cost, expanded, max_frontier) in [
        ("1 2 5/3 4 0/6 7 8", "bfs", 3, 10, 12),
        ("1 2 5/3 4 0/6 7 8", "dfs", 3, 181_437, 42_913),
        ("6 1 8/4 0 2/7 3 5", "dfs", 46_142, 51_015, 0),
    ] {
        let found =
            solve(board, &[("goal", "blank-first"), ("algorithm", algorithm), ("duplicates", "generated")]);
        assert_eq!((found.cost, found.expanded), (Some(cost), expanded));
        assert!(max_frontier == 0 || found.max_frontier == Some(max_frontier), "{:?}", found.max_frontier);
    }
}

#[test]
fn the_table_of_search_rules_is_reproduced() {
    for row in rows(include_str!("../../data/search_rules.tsv")) {
        let [board, goal, algorithm, order, test, cost, expanded] = row;
        let rules = [("duplicates", "generated"), ("move-order", order), ("goal-test", test)];
        let found = solve(board, &[&[("goal", goal), ("algorithm", algorithm)], &rules[..]].concat());
        let wanted = (cost.parse().ok(), expanded.parse().unwrap(), algorithm == "bfs");
        assert_eq!((found.cost, found.expanded, found.optimal), wanted, "{row:?}");
    }
}

#[test]
fn no_mix_of_rules_claims_more_than_is_true() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(4));
    let (mut too_dear, mut proven) = (0, 0);
    for _ in 0..60 {
        let solved = random_puzzle(random);
        for algorithm in ["dfs", "dfs(limit=6)", "bfs", "ucs", "ids", "greedy", "astar", "a*(2)", "idastar"] {
            let (puzzle, optimum) = solved.pick(14, random);
            for duplicates in ["generated", "expanded", "path", "parent"] {
                let mut options = named(algorithm, None);
                options.duplicates = duplicates.parse().ok();
                options.goal_test = ["expanded", "generated"].choose(random).unwrap().parse().ok();
                options.tie_break = ["low-h", "lifo", "state"].choose(random).unwrap().parse().unwrap();
                options.max_nodes = Some(400);
                let found = solver.solve(&puzzle, &options);
                assert!(matches!(found.status, Status::Solved | Status::Limit), "{options:?} {found:?}");
                assert!(found.lower_bound.unwrap() <= optimum, "{options:?} {found:?}");
                assert!(!found.optimal || found.cost == Some(optimum), "{options:?} {found:?}");
                too_dear += usize::from(found.cost > Some(optimum));
                proven += usize::from(found.optimal);
            }
        }
    }
    assert!(too_dear > 50 && proven > 500, "{too_dear} too dear, {proven} proven");
}

#[test]
fn a_closed_list_keeps_a_stars_proof() {
    let found = solve("0 8 6/2 7 5/1 3 4", &[("duplicates", "expanded"), ("tie-break", "state")]);
    assert_eq!((found.cost, found.optimal, found.algorithm.as_deref()), (Some(24), true, Some("astar")));
}

#[test]
fn a_depth_limit_is_a_limit_and_proves_a_bound() {
    let within = |algorithm| solve("4 1 3/7 0 2/8 6 5", &[("algorithm", algorithm)]);
    let optimum = within("bfs").cost.unwrap();
    let (short, enough) = (format!("dfs(limit={})", optimum - 1), format!("dfs(limit={optimum})"));
    let short = within(&short);
    assert_eq!((short.status, short.lower_bound), (Status::Limit, Some(optimum)));
    assert_eq!(within(&enough).cost, Some(optimum));
}

#[test]
fn ties_by_state_take_the_lowest_board_first() {
    let moves = |ties| solve("0 3/2 1", &[("algorithm", "bfs"), ("tie-break", ties)]).moves().unwrap();
    // The ring is as long one way as the other, and the last tie is between `1 0/3 2` and `1 2/0 3`.
    assert_eq!([moves("state").pop(), moves("fifo").pop()], [Some('U'), Some('L')]);
}

#[test]
fn searches_with_their_own_rules_refuse_others() {
    let refused = solve("1 2/0 3", &[("algorithm", "beam"), ("goal-test", "generated")]);
    assert_eq!(refused.status, Status::Invalid);
    assert!(refused.reason.unwrap().contains("--goal-test"));
}
