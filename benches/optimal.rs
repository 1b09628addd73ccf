//! Measures the optimal search on a file of boards: table building, nodes, the time of a lookup, and memory.
//!
//!     cargo bench --bench optimal -- boards.tsv --max-memory 2G --threads 1
//!
//! The file is anything that `solve` reads, and any option of `solve` that takes a value may follow it. The
//! strongest tables that fit are built first, in memory. An `optimum` column is checked.

mod peak;

use std::error::Error;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use slidewise::{Effort, Goal, Puzzle, Settings, Solver, Tables, Watch};

const USAGE: &str = "usage: optimal FILE [--max-memory 2G] [--threads N] [--goal G] ...";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(file) = arguments.next() else {
        println!("{USAGE}");
        return Ok(());
    };
    let mut settings = Settings::default();
    (settings.options.effort, settings.options.tables) = (Effort::Optimal, Tables::Largest);
    while let Some(name) = arguments.next() {
        settings.set(name.trim_start_matches('-'), &arguments.next().ok_or(USAGE)?)?;
    }
    let (mut boards, mut optima) = (Vec::new(), Vec::new());
    for entry in settings.reader(std::fs::File::open(&file)?, &file) {
        optima.push(entry.column("optimum").map(str::parse::<u32>).transpose()?);
        boards.push((entry.id, entry.puzzle?));
    }

    let (solver, options) = (Solver::with_cache(None), &settings.options);
    let first = &boards.first().ok_or("the file has no boards")?.1;
    let goal = first.goal().ok_or("hop rows have no tables")?;
    let solved = Puzzle::with(goal.clone(), Some(&Goal::Board(goal.clone())), first.rules())?;
    let build = solver.solve(&solved, options).table_seconds;
    let (entries, bytes, _) = solver.table_meters();
    println!("tables    {:.2} G entries in {} MiB, built in {build:.2} s", entries as f64 / 1e9, bytes >> 20);
    println!("          {:.0} M entries a second", entries as f64 / 1e6 / build);

    let (started, mut outcomes) = (Instant::now(), Vec::new());
    let boards = boards.into_iter().map(|(id, puzzle)| (id, Ok(puzzle)));
    solver.solve_many(boards, options, &Watch::default(), |outcome| {
        outcomes.push(outcome);
        ControlFlow::Continue(())
    });
    let (seconds, lookups) = (started.elapsed().as_secs_f64(), solver.table_meters().2);
    for (outcome, optimum) in outcomes.iter().zip(optima) {
        if !outcome.optimal || optimum.is_some_and(|optimum| outcome.cost != Some(optimum)) {
            return Err(format!(
                "{} is wrong or unproven: {:?} {:?}",
                outcome.id, outcome.cost, outcome.reason
            )
            .into());
        }
    }
    let (expanded, generated) =
        outcomes.iter().fold((0, 0), |sums, one| (sums.0 + one.expanded, sums.1 + one.generated));
    let slowest = outcomes.iter().map(|outcome| outcome.seconds).fold(0.0, f64::max);
    println!("search    {} boards in {seconds:.3} s, the slowest in {slowest:.3} s", outcomes.len());
    println!("nodes     {expanded} expanded, {generated} generated");
    println!("memory    {}", peak::describe());
    drop(solver);
    if lookups > 0 {
        println!(
            "lookups   {lookups}, {:.1} ns each, all other work included",
            seconds * 1e9 / lookups as f64
        );
        println!(
            "limit     {:.1} ns for an overlapped random read of as much memory",
            overlapped_read(bytes as usize)?
        );
    }
    Ok(())
}

/// The nanoseconds that a read takes when no read waits for another.
fn overlapped_read(bytes: usize) -> std::io::Result<f64> {
    const READS: u64 = 20_000_000;
    let mut memory = memmap2::MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory.fill(1);
    let scattered = |read: u64| (u128::from(read.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * bytes as u128) >> 64;
    let (memory, started) = (black_box(&memory[..]), Instant::now());
    black_box((0..READS).map(|read| u64::from(memory[scattered(read) as usize])).sum::<u64>());
    Ok(started.elapsed().as_secs_f64() * 1e9 / READS as f64)
}
