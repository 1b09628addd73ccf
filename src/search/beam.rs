//! Beam search.

use super::run::{Finish, Run, ways_to_run};
use super::store::{Record, Store};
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
type Layer = Vec<(u32, f64)>;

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

    fn search(&self, run: &mut Run<P>) -> Result<Finish<P::Action>, Stop> {
        let mut seen = Store::new(self.problem.heap_bytes());
        let (mut layer, mut below, mut actions) = (Layer::new(), Layer::new(), Vec::new());
        let mut has_pruned = false;
        self.open(Record::root(self.problem.initial()), &mut seen, &mut layer, run)?;
        while !layer.is_empty() {
            for (id, _) in layer.drain(..) {
                if self.problem.is_goal(&seen[id].state) {
                    return run.reach(&seen, id);
                }
                run.expand(id.into(), &seen[id].state, &mut actions)?;
                for action in actions.drain(..) {
                    let Some(child) = run.child(&seen, id, action)? else { continue };
                    // A state that fell out of the beam may come back at a later depth.
                    if seen.find(&child.state).is_some_and(|rival| !seen[rival].is_dropped) {
                        run.tell_duplicate(id.into(), &child);
                    } else {
                        self.open(child, &mut seen, &mut below, run)?;
                    }
                }
            }
            below.sort_unstable_by(|a, b| {
                let by_age = if self.tie_break == TieBreak::Lifo { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) };
                a.1.total_cmp(&b.1).then(by_age)
            });
            for (id, _) in below.drain(self.width.min(below.len())..) {
                has_pruned = true;
                seen[id].is_dropped = true;
                run.tell(Event::Pruned(id.into()));
            }
            std::mem::swap(&mut layer, &mut below);
        }
        Ok(if has_pruned { Finish::Abandoned } else { Finish::Exhausted })
    }

    fn open(
        &self,
        record: Record<P::State>,
        seen: &mut Store<P::State>,
        layer: &mut Layer,
        run: &mut Run<P>,
    ) -> Result<(), Stop> {
        let estimate = self.problem.estimate(&record.state);
        let id = seen.add(record, &mut run.meter)?;
        run.tell_generated(id, &seen[id], estimate, estimate);
        run.meter.push(layer, (id, estimate))
    }
}
