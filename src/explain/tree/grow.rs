//! Running a search to record its tree, within the memory limit.

use super::nodes::{Tree, TreeCut, TreeNode};
use super::record::Recorder;
use super::trace::Trace;
use crate::bounds::Watch;
use crate::explain::svg::MOST_CELLS_DRAWN;
use crate::notation::Notation;
use crate::options::Options;
use crate::platform::Instant;
use crate::puzzle::Puzzle;
use crate::solver::{Outcome, Solver, Status};

/// What a node takes besides itself: its move, and its entries in the lists that find, rank and place it.
const BOOKKEEPING_BYTES: usize = 400;
/// What a node takes as text in all formats together, and what each of its cells adds if boards are drawn.
const TEXT_BYTES: (usize, usize) = (2000, 260);
/// A row of a trace holds up to 300 boards.
const MOST_CELLS_TRACED: usize = 128;
/// So a node is written out about a hundred times.
const CELLS_TRACED_WHEN_TIME_IS_UP: usize = 32_000;

impl Solver {
    /// Runs the textbook search that `options` name, by default A*, and records its first `draw_nodes` nodes.
    ///
    /// ```
    /// use slidewise::{Notation, Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("EWBWBWB".parse()?)?;
    /// let tree = Solver::new().tree(&puzzle, &Options::default(), 200, Notation::Tile, &Watch::default());
    /// assert_eq!(tree.nodes.iter().filter(|node| node.on_path).count(), 4);
    /// assert!(tree.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tree(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        draw_nodes: usize,
        notation: Notation,
        watch: &Watch,
    ) -> Tree {
        self.grow(Recorder::new(puzzle, options, notation, draw_nodes), watch)
    }

    /// Runs the same search as [`tree`](Self::tree), for its table of open and closed lists.
    ///
    /// A depth-first search makes all of a node's successors at once here, so that its stack can be shown. It
    /// expands the same nodes.
    pub fn trace(&self, puzzle: &Puzzle, options: &Options, draw_nodes: usize, watch: &Watch) -> Trace {
        if puzzle.shape().cells() > MOST_CELLS_TRACED {
            let reason = format!(
                "a trace spells out every board in its lists, so it takes at most {MOST_CELLS_TRACED} cells; the other formats take more"
            );
            return Trace(Tree::bare(Outcome::invalid(reason)));
        }
        let recorder = Recorder::new(puzzle, options, Notation::default(), draw_nodes);
        let mut tree = self.grow(recorder.with_whole_frontier(), watch);
        tree.cut_if_time_is_up(CELLS_TRACED_WHEN_TIME_IS_UP);
        Trace(tree)
    }

    fn grow(&self, mut recorder: Recorder, watch: &Watch) -> Tree {
        let (puzzle, options, started) = (recorder.puzzle, recorder.options, Instant::now());
        if puzzle.solvability().reason().is_some() {
            return Tree::bare(self.solve_watched(puzzle, options, watch));
        }
        // The record may take up to half of the memory, and the search has the rest.
        let (asked, limits) = (recorder.room, options.limits_for(puzzle, watch));
        let room = (asked as u64).min(limits.memory.unwrap_or(u64::MAX) / 2 / node_bytes(puzzle));
        let limits = limits.less_memory(room * node_bytes(puzzle));
        recorder.room = room as usize;

        let mut outcome = self.textbook(puzzle, options, &limits, watch, &mut recorder);
        outcome.stop_clock(started);
        let cut_by = match outcome.status {
            Status::Limit if limits.check().is_err() => TreeCut::TimeUp,
            _ if room < asked as u64 => TreeCut::Memory,
            _ => TreeCut::DrawNodes,
        };
        recorder.finish(outcome, cut_by)
    }
}

impl Tree {
    /// The most nodes to ask for if the tree is to be held as strings within the memory limit of `options`. A tree
    /// that is only written out needs no such care.
    pub fn most_nodes_as_text(puzzle: &Puzzle, options: &Options) -> usize {
        let cells = puzzle.shape().cells();
        let text = TEXT_BYTES.0 + cells * if cells <= MOST_CELLS_DRAWN { TEXT_BYTES.1 } else { 16 };
        // A string is copied as it grows, and once more on its way to the caller.
        usize::try_from(options.working_memory() / (node_bytes(puzzle) + 3 * text as u64))
            .unwrap_or(usize::MAX)
    }

    /// About how much memory the tree holds.
    #[cfg(feature = "cli")]
    pub(crate) fn bytes(&self) -> u64 {
        let path = self.outcome.steps.as_ref().map_or(0, |steps| size_of_val(&steps[..])) as u64;
        path + self.outcome.puzzle.as_ref().map_or(0, node_bytes) * (self.nodes.len() as u64 + 2)
    }
}

fn node_bytes(puzzle: &Puzzle) -> u64 {
    let longest_move = 6 * puzzle.shape().rows().max(puzzle.shape().columns());
    (2 * size_of::<TreeNode>() + size_of_val(puzzle.start().tiles()) + longest_move + BOOKKEEPING_BYTES)
        as u64
}
