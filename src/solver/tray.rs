//! Runs the tuned search for sliding blocks. Whatever the effort, it gives a proof or nothing.

use super::{Outcome, Solver, Status};
use crate::bfs::{MemoryShare, TraySearch, TrayVerdict};
use crate::bounds::{Bounds, Counters, Watch};
use crate::options::Options;
use crate::platform::Cores;
use crate::puzzle::{Puzzle, counted};
use crate::search::{Cancel, Limits};

impl Solver {
    pub(super) fn breadth_first(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        limits: &Limits,
        watch: &Watch,
        cores: &Cores,
    ) -> Outcome {
        let (bounds, counters) =
            (Bounds::new(puzzle, Cancel::new(), watch), Counters::new(options.max_nodes));
        let memory =
            MemoryShare::new(&self.large_tray, limits.memory.unwrap_or(u64::MAX), options.thread_count());
        let end =
            TraySearch { limits, bounds: &bounds, counters: &counters, watch, cores, memory }.run(puzzle);
        let (status, reason) = match end {
            Ok(TrayVerdict::Solved) => (Status::Solved, None),
            Ok(TrayVerdict::Unsolvable { positions }) => {
                let reason =
                    format!("the pieces can reach {}, and none is the goal", counted(positions, "position"));
                (Status::Unsolvable, Some(reason))
            }
            Err(stop) => (Status::Limit, Some(stop.to_string())),
        };
        let (optimal, lower_bound) =
            (bounds.is_closed(), (status != Status::Unsolvable).then(|| bounds.lower_bound()));
        let (cost, steps) = bounds.into_best().unzip();
        Outcome {
            reason,
            puzzle: Some(puzzle.clone()),
            steps,
            cost,
            optimal,
            lower_bound,
            algorithm: Some("bfs".into()),
            expanded: counters.expanded(),
            generated: counters.generated(),
            max_depth: counters.max_depth(),
            ..Outcome::bare(status)
        }
    }
}
