//! What a student hands in: a tree on a page, and a trace.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use slidewise::explain::TreeLayout;
use slidewise::{Options, Solver, Watch};

use super::{ALGORITHMS, tree};
use crate::textbook::{named, puzzle, random_puzzle};

/// The values of an attribute, wherever it stands.
fn numbers<'a>(svg: &'a str, attribute: &'a str) -> impl Iterator<Item = f64> + 'a {
    svg.split(attribute).skip(1).map(|rest| rest.split('"').nth(1).unwrap().parse().unwrap())
}

#[test]
fn a_page_is_narrow_and_its_text_is_large_enough() {
    for (board, algorithm) in [
        ("BBBWWEW", "astar"),
        ("0 8 6/2 7 5/1 3 4", "dfs"),
        ("5 1 3 4/9 2 7 8/0 6 10 12/13 14 11 15", "bfs"),
        ("BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBWE", "idastar"),
    ] {
        let mut options = named(algorithm, None);
        options.max_nodes = Some(1000);
        let svg = tree(&puzzle(board), &options, 400).svg(TreeLayout::Page).to_string();
        assert!(numbers(&svg, " width=").all(|width| width <= 1600.0), "{board}");
        assert!(numbers(&svg, " font-size=").all(|size| size >= 11.0), "{board}");
    }
}

#[test]
fn the_hop_exercises_page_has_every_node_and_its_empty_cell() {
    let tree = tree(&puzzle("BBBWWEW"), &Options::default(), 1000);
    let svg = tree.svg(TreeLayout::Page).to_string();
    assert_eq!((tree.nodes.len(), tree.omitted, svg.matches(">g=").count()), (335, 0, 335));
    assert_eq!(svg.matches(">E<").count(), 335 + svg.matches("continued").count());
}

#[test]
fn a_deep_tree_has_short_lines() {
    let text = tree(&puzzle("0 8 6/2 7 5/1 3 4"), &named("dfs", None), 1000).to_string();
    assert!(text.lines().all(|line| line.chars().count() < 250));
    assert_eq!(text.matches(" g=").count(), 1000 + text.matches(", continued below").count());
}

/// A search of a square board that is cancelled at its 500th node.
fn interrupted(side: usize) -> (slidewise::Puzzle, Options, Watch) {
    let (cancel, mut options) = (slidewise::search::Cancel::new(), Options::default());
    let (switch, calls) = (cancel.clone(), std::sync::atomic::AtomicU32::new(0));
    options.heuristic = Some(slidewise::Heuristic::custom("interrupting", move |_| {
        if calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 500 {
            switch.cancel();
        }
        Ok(0.0)
    }));
    let solved = slidewise::Goal::BlankLast.on(&slidewise::Shape::rectangle(side, side).unwrap()).unwrap();
    let start = slidewise::Scrambler::new(&slidewise::Puzzle::new(solved).unwrap(), 1).board();
    (slidewise::Puzzle::new(start).unwrap(), options, Watch::default().cancel(cancel))
}

#[test]
fn an_interrupted_search_leaves_a_trace_that_is_quick_to_print() {
    let (puzzle, options, watch) = interrupted(10);
    let text = Solver::with_cache(None).trace(&puzzle, &options, 9999, &watch).to_string();
    assert!(text.contains("cut at 275 nodes") && text.contains("\n1    | "), "{}", &text[..500]);
}

#[test]
fn an_interrupted_search_leaves_a_tree_that_is_quick_to_print() {
    let (puzzle, options, watch) = interrupted(100);
    let tree = Solver::with_cache(None).tree(&puzzle, &options, 9999, Default::default(), &watch);
    assert!(tree.nodes.len() < 100 && tree.nodes.iter().any(|node| node.omitted > 0));
    assert_eq!(tree.nodes.len() as u64 + tree.omitted, tree.outcome.generated + 1);
}

#[test]
fn each_row_of_a_trace_expands_a_node_that_was_open() {
    let (solver, random) = (Solver::with_cache(None), &mut Pcg32::seed_from_u64(9));
    for _ in 0..15 {
        let (puzzle, _) = random_puzzle(random).pick(5, random);
        for algorithm in ALGORITHMS {
            let mut options = named(algorithm, None);
            options.max_nodes = Some(40);
            let text = solver.trace(&puzzle, &options, 1000, &Watch::default()).to_string();
            let cells =
                |line: &str| line.split(" | ").map(|cell| cell.trim().to_string()).collect::<Vec<_>>();
            let rows: Vec<_> = text.lines().map(cells).filter(|row| row.len() == 5).skip(1).collect();
            assert_eq!(rows.len() as u64, solver.solve(&puzzle, &options).expanded, "{text}");
            for pair in rows.windows(2).filter(|pair| pair[1][4].contains(',')) {
                let (open, (next, _)) = (&pair[0][3], pair[1][1].split_once(" g=").unwrap());
                // The others drop nodes between two turns.
                let takes_first = ["bfs", "ucs", "greedy", "astar", "astar(weight=2)"].contains(&algorithm);
                assert!(if takes_first { open.starts_with(next) } else { open.contains(next) }, "{text}");
                assert!(pair[1][4].ends_with(next), "{text}");
            }
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn tree_takes_many_boards() {
    use crate::command::run;
    let boards = "BWE\n1 1/2 0\nEBW\n";
    let json = run(&["tree", "--json"], boards);
    let statuses: Vec<_> = json.objects().iter().map(|tree| tree["status"].to_string()).collect();
    assert_eq!((json.code, statuses.join(" ").as_str()), (2, r#""solved" "invalid" "solved""#));
    assert!(run(&["tree", "BWE", "EBW"], "").stdout.contains("\n\narg:2\nastar"));
    let svg = run(&["tree", "BWE", "EBW", "--layout", "page"], "").stdout;
    assert_eq!((svg.matches("<svg").count(), svg.matches(">start<").count()), (1, 2));
    assert_eq!(run(&["tree", "BWE", "--layout", "page", "--format", "dot"], "").code, 2);
}

#[cfg(feature = "cli")]
#[test]
fn a_long_comparison_is_printed_in_parts_with_one_heading_and_whole_means() {
    let (boards, compare) = ("BWE\n".repeat(1200), ["compare", "--with", "bfs", "--format"]);
    let print = |format| crate::command::run(&[&compare[..], &[format]].concat(), boards.clone()).stdout;
    assert_eq!(print("csv").lines().count(), 1201);
    assert!(print("text").contains("1200/1200"));
}

#[test]
fn a_trace_of_a_huge_board_is_refused() {
    let row: Vec<_> = (0..129).map(|tile| tile.to_string()).collect();
    let huge = puzzle(&format!("{}/", row.join(" ")));
    let trace = Solver::with_cache(None).trace(&huge, &Options::default(), 1000, &Watch::default());
    assert!(trace.outcome().reason.as_ref().unwrap().contains("at most 128 cells"));
}
