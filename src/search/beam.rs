//! Beam search.

use super::node_store::{NodeStatus, NodeStore, StoredNode};
use super::run::{Finish, SearchRun, ways_to_run};
use super::{Event, Problem, Stop, TieBreak};

/// Breadth-first search that keeps, at each depth, only the states with the lowest estimates.
///
/// It is quick, but its path need not be cheapest, and it may miss every path.
///
/// ```
/// use slidewise::Puzzle;
/// use slidewise::search::{Beam, Limits, Problem};
///
/// let puzzle = Puzzle::new("0 1 2/4 5 3/7 8 6".parse()?)?;
/// let misplaced = puzzle.guided_by(|board| {
///     (1..).zip(board.tiles()).filter(|&(place, &tile)| tile != 0 && tile != place).count() as f64
/// });
/// assert_eq!(Beam::new(&misplaced, 2).run(Limits::none()).cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Beam<'a, P> {
    problem: &'a P,
    width: usize,
    tie_break: TieBreak,
}

/// The nodes of one depth, with their estimates.
type RatedNodes = Vec<(u32, f64)>;

impl<'a, P: Problem> Beam<'a, P> {
    /// A search of `problem` that keeps `width` states of each depth.
    pub fn new(problem: &'a P, width: usize) -> Self {
        Self { problem, width, tie_break: TieBreak::default() }
    }

    /// Sets which of two nodes with equal estimates is preferred.
    #[must_use]
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut SearchRun<P>) -> Result<Finish<P::Action>, Stop> {
        let mut seen = NodeStore::new(self.problem.heap_bytes());
        let (mut layer, mut below, mut actions) = (RatedNodes::new(), RatedNodes::new(), Vec::new());
        let mut has_pruned = false;
        self.open(StoredNode::root(self.problem.initial()), &mut seen, &mut layer, run)?;
        while !layer.is_empty() {
            run.note_frontier(layer.len());
            for (still_waiting, (id, _)) in (0..layer.len()).rev().zip(layer.drain(..)) {
                if self.problem.is_goal(&seen[id].state) {
                    return run.reach(&seen, id);
                }
                run.expand(id.into(), &seen[id].state, &mut actions)?;
                for action in actions.drain(..) {
                    let Some(child) = run.child(&seen, id, action)? else { continue };
                    // A state that fell out of the beam may come back at a later depth.
                    if seen.find(&child.state).is_some_and(|rival| seen[rival].status != NodeStatus::Dropped)
                    {
                        run.tell_duplicate(id.into(), &child);
                    } else {
                        self.open(child, &mut seen, &mut below, run)?;
                        run.note_frontier(still_waiting + below.len());
                    }
                }
            }
            below.sort_unstable_by(|a, b| {
                a.1.total_cmp(&b.1).then_with(|| match self.tie_break {
                    TieBreak::LowH | TieBreak::Fifo => a.0.cmp(&b.0),
                    TieBreak::Lifo => b.0.cmp(&a.0),
                    TieBreak::State => {
                        self.problem.order_states(&seen[a.0].state, &seen[b.0].state).then(a.0.cmp(&b.0))
                    }
                })
            });
            for (id, _) in below.drain(self.width.min(below.len())..) {
                has_pruned = true;
                seen[id].status = NodeStatus::Dropped;
                run.tell(Event::Pruned(id.into()));
            }
            std::mem::swap(&mut layer, &mut below);
        }
        Ok(if has_pruned { Finish::Abandoned } else { Finish::Exhausted })
    }

    fn open(
        &self,
        stored: StoredNode<P::State>,
        seen: &mut NodeStore<P::State>,
        layer: &mut RatedNodes,
        run: &mut SearchRun<P>,
    ) -> Result<(), Stop> {
        let estimate = self.problem.estimate(&stored.state);
        let id = seen.add(stored, &mut run.meter)?;
        run.tell_generated(id, &seen[id], estimate, estimate);
        run.meter.push(layer, (id, estimate))
    }
}
