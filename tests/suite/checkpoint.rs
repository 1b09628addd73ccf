//! Proofs that are stopped and carried on.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use slidewise::search::{BestFirst, Limits, UniformCost};
use slidewise::{Outcome, Puzzle, Scrambler, Settings, Solver, Watch};

use crate::command::run;

const HARD: &str = "8 6 7/2 5 4/3 0 1";

fn carry_on(solver: &Solver, puzzles: &[Puzzle], settings: &Settings, file: &Path) -> Vec<Outcome> {
    let (boards, mut outcomes) =
        (puzzles.iter().map(|puzzle| (String::new(), Ok(puzzle.clone()))), Vec::new());
    let sink = |outcome| {
        outcomes.push(outcome);
        ControlFlow::Continue(())
    };
    solver.solve_with_checkpoint(boards, &settings.options, file, &Watch::default(), sink).unwrap();
    outcomes
}

fn resealed(text: String) -> String {
    let body = &text[..text.rfind("checksum").unwrap()];
    format!("{body}checksum {:032x}\n", xxhash_rust::xxh3::xxh3_128(body.as_bytes()))
}

/// Begins the iterations from the start again from the goal, which boards this small would never choose to do.
fn turn_round(file: &Path) -> bool {
    let text = fs::read_to_string(file).unwrap();
    let mut parts = text.split(r#""from_goal":false,"subtrees":["#);
    let first = parts.next().unwrap().to_string();
    let turned = parts.fold(first, |all, part| {
        all + r#""from_goal":true,"subtrees":["""# + &part[part.find(']').unwrap()..]
    });
    fs::write(file, resealed(turned.clone())).unwrap();
    turned != text
}

#[test]
fn proofs_stopped_at_random_points_end_at_the_optimum() {
    // With and without tables, so that the engine and its pruning change from run to run.
    let solvers = [
        (Solver::with_cache(None), "2k", "auto"),
        (Solver::with_cache(None), "200k", "largest"),
        (Solver::with_cache(None), "64M", "auto"),
    ];
    let (mut random, mut stops, mut turns) = (7u64, 0, 0);
    let mut below = |bound: u64| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (random >> 33) % bound
    };
    for (goal, metric, may_turn) in [
        ("1 2 3 4/5 0 6 7", "tile", false),
        ("1 2 3 4/5 0 6 7", "tile", true),
        (". 1 2 ./3 4 5 6/. 0 7 .", "tile", true),
        ("1 1 2/3 3 4/5 0 5", "tile", false),
        ("1 2 3/4 5 6/7 0 .", "slide", false),
    ] {
        let (mut settings, folder) = (Settings::default(), tempfile::tempdir().unwrap());
        settings.set("goal", goal).unwrap().set("metric", metric).unwrap().set("optimal", "true").unwrap();
        let mut scrambler = Scrambler::new(&settings.solved_puzzle().unwrap(), 3);
        let puzzles: Vec<_> =
            (0..3).map(|_| settings.puzzle(&scrambler.board().to_string()).unwrap()).collect();
        let optima: Vec<_> = puzzles
            .iter()
            .map(|puzzle| BestFirst::new(puzzle, UniformCost).run(Limits::none()).cost())
            .collect();
        let is_proven = (0..2000).any(|_| {
            let (solver, memory, tables) = &solvers[below(3) as usize];
            settings.set("max-memory", memory).unwrap().set("tables", tables).unwrap();
            (settings.options.max_nodes, settings.options.threads) =
                (Some(1 + below(12)), Some(1 + below(2) as usize));
            let outcomes = carry_on(solver, &puzzles, &settings, &folder.path().join("proof"));
            for (outcome, &optimum) in outcomes.iter().zip(&optima) {
                assert!(
                    outcome.lower_bound <= optimum && (!outcome.optimal || outcome.cost == optimum),
                    "{outcome:?}"
                );
            }
            stops += 1;
            turns += usize::from(may_turn && turn_round(&folder.path().join("proof")));
            outcomes.iter().all(|outcome| outcome.optimal)
        });
        assert!(is_proven, "the runs on {goal} make no progress");
    }
    assert!(stops > 40 && turns > 0, "{stops} {turns}");
}

#[test]
fn a_proof_goes_on_from_the_goal_where_that_is_quicker() {
    let (mut settings, folder) = (Settings::default(), tempfile::tempdir().unwrap());
    settings.set("optimal", "true").unwrap().set("threads", "1").unwrap();
    // The goal's end wins early here, so it does whichever search the processor allows.
    let (puzzle, file) =
        (settings.puzzle("13 8 10 15/5 12 0 9/11 14 7 1/4 2 6 3").unwrap(), folder.path().join("proof"));
    settings.set("max-memory", "1M").unwrap().set("max-nodes", "500000").unwrap();
    let solver = Solver::with_cache(None);
    let mut has_turned = false;
    let proven = (0..100).find_map(|_| {
        let outcome = carry_on(&solver, std::slice::from_ref(&puzzle), &settings, &file).remove(0);
        has_turned |= fs::read_to_string(&file).unwrap().contains(r#""from_goal":true"#);
        outcome.optimal.then_some(outcome)
    });
    assert!(has_turned);
    assert_eq!(proven.unwrap().cost, Some(65));
}

#[test]
fn a_file_for_other_work_or_a_damaged_one_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let solve = |arguments: &[&str]| {
        run(&[&["solve", "--checkpoint", path.to_str().unwrap()], arguments].concat(), "")
    };
    assert_eq!(solve(&[HARD, "--optimal", "--max-nodes", "50"]).code, 3);
    let sound = fs::read_to_string(&path).unwrap();
    for (text, arguments, cause) in [
        (sound.clone(), &["6 4 7/8 5 0/3 2 1"][..], "other boards"),
        (sound.clone(), &[HARD, "--metric", "slide"], "other boards"),
        (sound.clone(), &[HARD, "--goal", "blank-first"], "other boards"),
        (sound.clone(), &[HARD, "--algorithm", "bfs"], "named algorithm"),
        (sound.replacen("\"lower_bound\":2", "\"lower_bound\":3", 1), &[HARD], "checksum"),
        (sound[..sound.len() / 2].into(), &[HARD], "checksum"),
        (resealed(sound.replacen("version 1", "version 2", 1)), &[HARD], "later release"),
        (resealed(sound.replacen("\"subtrees\":[\"", "\"subtrees\":[\"0>1 ", 1)), &[HARD], "cannot be made"),
        ("my notes".into(), &[HARD], "not a slidewise checkpoint"),
    ] {
        fs::write(&path, &text).unwrap();
        let ran = solve(arguments);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{arguments:?}: {}", ran.stderr);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_of_version_1_is_carried_on_and_a_finished_proof_needs_no_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    fs::write(&path, include_bytes!("../data/version-1.checkpoint")).unwrap();
    let solve = |nodes| {
        let arguments = [
            "solve",
            HARD,
            "--optimal",
            "--json",
            "--max-nodes",
            nodes,
            "--checkpoint",
            path.to_str().unwrap(),
        ];
        run(&arguments, "").objects().remove(0)
    };
    assert_eq!(solve("0")["lower_bound"], 27);
    assert_eq!(solve("1000000")["cost"], 31);
    assert_eq!(solve("0")["optimal"], true);
}
