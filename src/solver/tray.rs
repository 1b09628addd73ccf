//! Runs the tuned search for sliding blocks. Whatever the effort, it gives a proof or nothing.

use super::{Outcome, Solver, Status};
use crate::bfs::{MemoryShare, TraySearch, TrayVerdict};
use crate::bounds::{Bounds, Counters, Watch};
use crate::options::Options;
use crate::platform::Cores;
use crate::puzzle::{Puzzle, Scrambler, counted};
use crate::search::{Cancel, Limits};

/// What the plain searches of `audit` and `generate` can list in about a minute.
const MOST_POSITIONS_LISTED: u64 = 500_000;

impl Solver {
    /// How many boards can reach the goal; on a tray, how many its start can reach. `None` if they are too many.
    pub(crate) fn count_boards(&self, puzzle: &Puzzle, limits: &Limits) -> Option<u64> {
        if !puzzle.allows().rigid_pieces {
            return Scrambler::new(puzzle, 0).boards();
        }
        let (watch, counters) = (&Watch::default(), &Counters::new(Some(MOST_POSITIONS_LISTED)));
        let (bounds, cores) = (&Bounds::new(puzzle, Cancel::new(), watch), &Cores::new(1));
        let memory = MemoryShare::new(&self.large_tray, limits.memory.unwrap_or(u64::MAX), 1);
        match (TraySearch { limits, bounds, counters, watch, cores, memory, ignores_goal: true }).run(puzzle)
        {
            Ok(TrayVerdict::Unsolvable { positions }) => {
                Some(positions).filter(|&count| count <= MOST_POSITIONS_LISTED)
            }
            _ => None,
        }
    }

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
        let end = TraySearch {
            limits,
            bounds: &bounds,
            counters: &counters,
            watch,
            cores,
            memory,
            ignores_goal: false,
        }
        .run(puzzle);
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
