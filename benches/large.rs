//! Measures solutions that are not proven: their length, time and memory.
//!
//!     cargo bench --bench large -- 10x10 --count 5
//!     cargo bench --bench large -- 4x4 --count 100 --fast --against-optimum
//!     cargo bench --bench large -- boards.tsv --rows 1-10
//!
//! A shape stands for seeded, uniformly random boards, which are set against their Manhattan distance. A file is
//! a table with a `board` column, and `published_length` or `optimum`.
//! Every board starts with an empty table cache.

mod peak;

use std::error::Error;
use std::time::{Duration, Instant};

use slidewise::{Effort, Goal, Metric, Options, Puzzle, Rules, Scrambler, Shape, Solver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "large SHAPE|FILE [--count N] [--seed K] [--goal G] [--slides] [--rows FIRST-LAST] [--fast] \
                     [--seconds S] [--max-nodes N] [--threads N] [--against-optimum]";

fn main() -> Result<()> {
    let (mut source, mut options, mut against_optimum) = (None, Options::default(), false);
    let (mut rows, mut count, mut seed, mut goal) = (1..=usize::MAX, 3, 1, Goal::BlankLast);
    let mut rules = Rules::default();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(USAGE);
        match argument.as_str() {
            "--bench" => {}
            "--count" => count = value()?.parse()?,
            "--seed" => seed = value()?.parse()?,
            "--goal" => goal = value()?.parse()?,
            "--rows" => {
                let range = value()?;
                let (first, last) = range.split_once('-').ok_or(USAGE)?;
                rows = first.parse()?..=last.parse()?;
            }
            "--slides" => rules.metric = Metric::Slide,
            "--fast" => options.effort = Effort::Fast,
            "--seconds" => options.time_limit = Some(Duration::try_from_secs_f64(value()?.parse()?)?),
            "--max-nodes" => options.max_nodes = Some(value()?.parse()?),
            "--threads" => options.threads = Some(value()?.parse()?),
            "--against-optimum" => against_optimum = true,
            _ if source.is_none() && !argument.starts_with('-') => source = Some(argument),
            _ => return Err(USAGE.into()),
        }
    }
    let Some(source) = source else {
        println!("usage: {USAGE}");
        return Ok(());
    };

    let cache = tempfile::tempdir()?;
    // SAFETY: no other thread has been started yet.
    unsafe { std::env::set_var("SLIDEWISE_CACHE", cache.path()) };
    let (boards, mut yardstick) = match source.parse::<Shape>() {
        Ok(shape) => (random_boards(&shape, &goal, rules, count, seed)?, "manhattan"),
        Err(_) => (published_boards(&source)?, "published"),
    };
    let mut boards: Vec<_> = boards.into_iter().zip(1..).filter(|(_, row)| rows.contains(row)).collect();
    if against_optimum {
        let (solver, mut proving) = (Solver::new(), Options::default());
        (proving.effort, yardstick) = (Effort::Optimal, "optimum");
        for ((puzzle, length), _) in &mut boards {
            *length = solver.solve(puzzle, &proving).cost.ok_or("no optimum was found")?;
        }
    }

    println!("row\tcost\t{yardstick}\tlower_bound\tseconds\talgorithm");
    let (mut costs, mut lengths, mut times) = (0, 0, Vec::new());
    for ((puzzle, length), row) in &boards {
        std::fs::remove_dir_all(cache.path())?;
        std::fs::create_dir(cache.path())?;
        let started = Instant::now();
        let outcome = Solver::new().solve(puzzle, &options);
        let seconds = started.elapsed().as_secs_f64();
        let cost = outcome.steps.and_then(|steps| puzzle.cost_of(&steps)).ok_or("a board was not solved")?;
        let (bound, algorithm) = (outcome.lower_bound.unwrap_or(0), outcome.algorithm.unwrap_or_default());
        println!("{row}\t{cost}\t{length}\t{bound}\t{seconds:.4}\t{algorithm}");
        (costs, lengths) = (costs + u64::from(cost), lengths + u64::from(*length));
        times.push(seconds);
    }
    let mean = |total: f64| total / boards.len() as f64;
    println!(
        "{} boards: {:.2} moves a board, {:.4} × {yardstick}; {:.4} s a board, at most {:.4} s; peak memory {}",
        boards.len(),
        mean(costs as f64),
        costs as f64 / lengths as f64,
        mean(times.iter().sum()),
        times.iter().copied().fold(0.0, f64::max),
        peak::describe(),
    );
    Ok(())
}

fn random_boards(
    shape: &Shape,
    goal: &Goal,
    rules: Rules,
    count: usize,
    seed: u64,
) -> Result<Vec<(Puzzle, u32)>> {
    let solved = goal.on(shape)?;
    let mut homes = vec![(0, 0); shape.cells()];
    solved
        .tiles()
        .iter()
        .enumerate()
        .for_each(|(cell, &tile)| homes[usize::from(tile)] = shape.position(cell));
    let mut scrambler = Scrambler::new(&Puzzle::with(solved, Some(goal), rules)?, seed);
    let board = |_| {
        let puzzle = Puzzle::with(scrambler.board(), Some(goal), rules)?;
        let tiles = puzzle.start().tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let ways = tiles.map(|(cell, &tile)| (shape.position(cell), homes[usize::from(tile)]));
        let manhattan: usize = ways.map(|(from, to)| from.0.abs_diff(to.0) + from.1.abs_diff(to.1)).sum();
        Ok((puzzle, manhattan as u32))
    };
    (0..count).map(board).collect()
}

fn published_boards(path: &str) -> Result<Vec<(Puzzle, u32)>> {
    let text = std::fs::read_to_string(path)?;
    let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap_or_default();
    let board = |row: Vec<&str>| {
        let field = |name| {
            let column = header.iter().position(|&title| title == name);
            column.and_then(|column| row.get(column)).ok_or(format!("a row has no {name}"))
        };
        Ok((Puzzle::new(field("board")?.parse()?)?, field("published_length").or(field("optimum"))?.parse()?))
    };
    rows.map(board).collect()
}
