//! What became of one board.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::bounds::AllSolutions;
use crate::notation::tile_letters;
use crate::platform::Instant;
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::Cost;

/// The id of a board that was given alone.
pub(crate) const LONE_ID: &str = "arg:1";

/// The kind of answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a path.
    Solved,
    /// There is proven to be none.
    Unsolvable,
    /// A limit came before the answer.
    Limit,
    /// The input or the options were wrong.
    Invalid,
}

/// The answer for one board. It serialises to the object that `solve --json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The input's own id, or where it came from.
    pub id: String,
    /// The kind of answer.
    pub status: Status,
    /// Why the status is not `Solved`, or why [`all`](Self::all) is incomplete.
    pub reason: Option<String>,
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<Puzzle>,
    /// The path, replayed against the rules.
    pub steps: Option<Vec<Step>>,
    /// The path's cost under the rules.
    pub cost: Option<Cost>,
    /// Whether the cost is proven least.
    pub optimal: bool,
    /// The best proven bound on the cost.
    pub lower_bound: Option<Cost>,
    /// The search that ran.
    pub algorithm: Option<String>,
    /// The heuristic that it used, with its partitions.
    pub heuristic: Option<String>,
    /// States whose successors were made.
    pub expanded: u64,
    /// Successors made, not counting a move straight back.
    pub generated: u64,
    /// The deepest node generated.
    pub max_depth: u32,
    /// The most nodes that waited at once in a textbook search.
    pub max_frontier: Option<u64>,
    /// Time spent searching.
    pub seconds: f64,
    /// Time spent building or loading tables.
    pub table_seconds: f64,
    /// Every cheapest solution, if the options asked for them.
    pub all: Option<AllSolutions>,
}

impl Outcome {
    /// The answer for input that could not be read, or that the options do not fit.
    pub(crate) fn invalid(reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::bare(Status::Invalid) }
    }

    /// Takes back every claim, after a search has caught itself out.
    pub(super) fn disown(&mut self) {
        let reason = "the search found a fault in its own work, so nothing is claimed; a table in the cache is \
                      probably wrong, which `slidewise tables verify` shows and `slidewise tables clear` mends";
        *self = Self { puzzle: self.puzzle.take(), ..Self::invalid(reason) };
    }

    /// Makes this an outcome where a limit came before the answer that was asked for.
    pub(super) fn withhold(&mut self, reason: impl ToString) {
        (self.status, self.reason) = (Status::Limit, Some(reason.to_string()));
        (self.cost, self.steps) = (None, None);
    }

    /// Counts the time since `started` as searching, but for what went to tables.
    pub(crate) fn stop_clock(&mut self, started: Instant) {
        self.seconds = (started.elapsed().as_secs_f64() - self.table_seconds).max(0.0);
    }

    /// An outcome that says nothing but its status.
    pub(super) fn bare(status: Status) -> Self {
        Self {
            id: LONE_ID.into(),
            status,
            reason: None,
            puzzle: None,
            steps: None,
            cost: None,
            optimal: false,
            lower_bound: None,
            algorithm: None,
            heuristic: None,
            expanded: 0,
            generated: 0,
            max_depth: 0,
            max_frontier: None,
            seconds: 0.0,
            table_seconds: 0.0,
            all: None,
        }
    }

    /// A letter a step, for the way that the tile moves; `None` without a path, or where letters cannot say it.
    /// On a tray, the moves in words: `B right 2, C down 1`.
    pub fn moves(&self) -> Option<String> {
        tile_letters(self.puzzle.as_ref()?, self.steps.as_ref()?)
    }

    /// The boards from the start to the goal, one more than there are steps; none without a path.
    pub fn boards(&self) -> impl Iterator<Item = Board> + '_ {
        self.puzzle.iter().zip(&self.steps).flat_map(|(puzzle, steps)| {
            let (start, mut tiles) = (puzzle.start(), puzzle.start().tiles().to_vec());
            let later = steps.iter().map_while(move |step| {
                puzzle.step_cost(&tiles, None, *step)?;
                puzzle.take_step(&mut tiles, *step);
                Some(start.rearranged(tiles.as_slice()))
            });
            std::iter::once(start.clone()).chain(later)
        })
    }

    /// The goal board. Where many will do, as under a goal with `?`, it is the one that the path reached.
    pub fn goal(&self) -> Option<Board> {
        let puzzle = self.puzzle.as_ref()?;
        let reached = || Some(puzzle.start().rearranged(puzzle.replay(self.steps.as_ref()?).tiles));
        puzzle.goal().cloned().or_else(reached)
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let given = self.puzzle.as_ref().and_then(Puzzle::goal_text);
        let goal = given.or_else(|| Some(self.goal()?.to_string()));
        let mut object = serializer.serialize_struct("Outcome", 19 + 2 * self.all.iter().len())?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("status", &self.status)?;
        object.serialize_field("reason", &self.reason)?;
        object.serialize_field("board", &self.puzzle.as_ref().map(Puzzle::start))?;
        object.serialize_field("goal", &goal)?;
        object.serialize_field("cost", &self.cost)?;
        object.serialize_field("length", &self.steps.as_ref().map(Vec::len))?;
        object.serialize_field("optimal", &self.optimal)?;
        object.serialize_field("lower_bound", &self.lower_bound)?;
        object.serialize_field("steps", &self.steps)?;
        object.serialize_field("moves", &self.moves())?;
        object.serialize_field("algorithm", &self.algorithm)?;
        object.serialize_field("heuristic", &self.heuristic)?;
        object.serialize_field("expanded", &self.expanded)?;
        object.serialize_field("generated", &self.generated)?;
        object.serialize_field("max_depth", &self.max_depth)?;
        object.serialize_field("seconds", &self.seconds)?;
        object.serialize_field("table_seconds", &self.table_seconds)?;
        object.serialize_field("max_frontier", &self.max_frontier)?;
        if let Some(all) = &self.all {
            object.serialize_field("count", &all.count)?;
            object.serialize_field("solutions", &all.solutions)?;
        }
        object.end()
    }
}
