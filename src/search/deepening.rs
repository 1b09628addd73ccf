//! Iterative deepening and IDA* (Korf, 1985).

use super::run::{Finish, Run, ways_to_run};
use super::store::hash_of;
use super::{Cost, Event, Meter, Node, NodeId, Problem, Stop, round_up};

/// Depth-first searches with a rising limit, in memory that grows only with the depth.
///
/// A path never crosses itself, so on a finite problem the rounds end even when no goal can be reached,
/// though only after every such path has been tried.
///
/// ```
/// use slidewise::Puzzle;
/// use slidewise::search::{IterativeDeepening, Limits};
///
/// let puzzle = Puzzle::new("0 1 2/4 5 3/7 8 6".parse()?)?;
/// assert_eq!(IterativeDeepening::new(&puzzle).run(Limits::none()).cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct IterativeDeepening<'a, P> {
    problem: &'a P,
    is_informed: bool,
}

enum Round<A> {
    Over(Finish<A>),
    /// Nodes were cut off, and this limit lets the first of them in.
    Again(Cost),
}

impl<'a, P: Problem> IterativeDeepening<'a, P> {
    /// A search that limits the depth, and so finds the fewest actions.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, is_informed: false }
    }

    /// IDA*, which limits cost plus estimate. The path is cheapest if the estimate is never too high.
    pub fn ida_star(problem: &'a P) -> Self {
        Self { problem, is_informed: true }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut Run<P>) -> Result<Finish<P::Action>, Stop> {
        let mut trail = Trail::new(self.problem.heap_bytes());
        let mut limit =
            if self.is_informed { round_up(self.problem.estimate(&self.problem.initial())) } else { 0 };
        loop {
            run.meter.tick()?;
            run.raise_bound(limit.into());
            run.tell(Event::Round(limit));
            match self.round(limit, &mut trail, run)? {
                Round::Over(finish) => return Ok(finish),
                Round::Again(higher) => limit = higher,
            }
        }
    }

    fn round(&self, limit: Cost, trail: &mut Trail<P>, run: &mut Run<P>) -> Result<Round<P::Action>, Stop> {
        let mut next_limit: Option<Cost> = None;
        let mut entering = Some((self.problem.initial(), 0, None));
        while let Some((state, cost, action)) = entering {
            let (id, depth) = (trail.next_id(), trail.frames.len() as u32);
            let estimate = if self.is_informed { self.problem.estimate(&state) } else { 0.0 };
            let priority = if self.is_informed { f64::from(cost) + estimate } else { depth.into() };
            let parent = trail.frames.last().map(|frame| frame.id);
            run.tell(Event::Generated {
                id,
                parent,
                node: Node { state: &state, depth, cost, estimate },
                priority,
            });

            let needs = round_up(priority);
            if needs <= limit && self.problem.is_goal(&state) {
                trail
                    .frames
                    .iter()
                    .map(|frame| frame.id)
                    .chain([id])
                    .for_each(|id| run.tell(Event::OnPath(id)));
                let actions = trail.frames.iter().filter_map(|frame| frame.action).chain(action);
                return Ok(Round::Over(Finish::Found(actions.collect())));
            }
            // At the depth limit, every successor is known to be too deep without being made.
            let needs = if self.is_informed { needs } else { needs + 1 };
            if needs > limit {
                run.tell(Event::Pruned(id));
                next_limit = Some(next_limit.map_or(needs, |lowest| lowest.min(needs)));
            } else {
                let first_untried = trail.untried.len();
                run.expand(id, &state, &mut trail.untried)?;
                trail.untried[first_untried..].reverse();
                let hash = hash_of(&state);
                trail.push(Frame { id, state, hash, cost, action, first_untried }, &mut run.meter)?;
            }
            entering = trail.advance(run)?.map(|(state, cost, action)| (state, cost, Some(action)));
        }
        Ok(next_limit.map_or(Round::Over(Finish::Exhausted), Round::Again))
    }
}

struct Frame<P: Problem> {
    id: NodeId,
    state: P::State,
    hash: u64,
    cost: Cost,
    action: Option<P::Action>,
    /// Where this node's actions begin in `Trail::untried`.
    first_untried: usize,
}

/// The path from the root, kept off the call stack so that any depth is safe.
struct Trail<P: Problem> {
    frames: Vec<Frame<P>>,
    untried: Vec<P::Action>,
    /// How many frames have each short hash. A zero shows, without a scan, that a state is not on the path.
    tally: Vec<u32>,
    ids: NodeId,
    heap_bytes: usize,
}

type Successor<P> = (<P as Problem>::State, Cost, <P as Problem>::Action);

const TALLIES: usize = 4096;

impl<P: Problem> Trail<P> {
    fn new(heap_bytes: usize) -> Self {
        Self { frames: Vec::new(), untried: Vec::new(), tally: vec![0; TALLIES], ids: 0, heap_bytes }
    }

    fn next_id(&mut self) -> NodeId {
        self.ids += 1;
        self.ids - 1
    }

    fn push(&mut self, frame: Frame<P>, meter: &mut Meter) -> Result<(), Stop> {
        meter.charge(self.heap_bytes)?;
        self.tally[frame.hash as usize % TALLIES] += 1;
        meter.push(&mut self.frames, frame)
    }

    fn contains(&self, state: &P::State) -> bool {
        let hash = hash_of(state);
        self.tally[hash as usize % TALLIES] > 0
            && self.frames.iter().any(|frame| frame.hash == hash && frame.state == *state)
    }

    /// Makes the next successor that is not on the path, backing up as far as needed.
    fn advance(&mut self, run: &mut Run<P>) -> Result<Option<Successor<P>>, Stop> {
        while let [before @ .., top] = self.frames.as_slice() {
            let has_untried = self.untried.len() > top.first_untried;
            let Some(action) = self.untried.pop_if(|_| has_untried) else {
                self.tally[top.hash as usize % TALLIES] -= 1;
                run.meter.release(self.heap_bytes);
                self.frames.pop();
                continue;
            };
            let behind = before.last().map(|frame| &frame.state);
            if let Some((state, step)) = run.generate(&top.state, before.len() as u32, behind, action)? {
                let cost = top.cost.saturating_add(step);
                if !self.contains(&state) {
                    return Ok(Some((state, cost, action)));
                }
                run.tell(Event::Duplicate { parent: top.id, state: &state, cost });
            }
        }
        Ok(None)
    }
}
