//! Uniform cost search from both ends.

use super::node_store::{NodeStatus, NodeStore, StoredNode};
use super::open_list::OpenList;
use super::run::{Finish, SearchRun, node, ways_to_run};
use super::{Cost, Event, Meter, NodeId, Problem, Reversible, Stop, TieBreak};

/// Grows one tree from the start and one from the goals, and finds a cheapest path where they meet.
///
/// The first meeting need not be the best, so it goes on until the two frontiers' costs add up to the best.
///
/// ```
/// use slidewise::Puzzle;
/// use slidewise::search::{Bidirectional, Limits};
///
/// let puzzle = Puzzle::new("0 8 6/2 7 5/1 3 4".parse()?)?;
/// assert_eq!(Bidirectional::new(&puzzle).run(Limits::none()).cost(), Some(24));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bidirectional<'a, P> {
    problem: &'a P,
    tie_break: TieBreak,
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Both trees, indexed by side.
struct Trees<'a, P: Problem> {
    seen: [NodeStore<P::State>; 2],
    frontiers: [OpenList<'a, P>; 2],
    /// The nodes of both sides that are neither expanded nor replaced.
    waiting: usize,
    /// The cheapest meeting so far: its cost, and its node on each side.
    best: Option<(Cost, [u32; 2])>,
}

fn name(side: usize, id: u32) -> NodeId {
    2 * NodeId::from(id) + side as NodeId
}

impl<'a, P: Reversible> Bidirectional<'a, P> {
    /// A search of `problem`.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, tie_break: TieBreak::default() }
    }

    /// Sets which of two nodes of equal cost on one side goes first.
    #[must_use]
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut SearchRun<P>) -> Result<Finish<P::Action>, Stop> {
        let mut trees = Trees {
            seen: [(); 2].map(|()| NodeStore::new(self.problem.heap_bytes())),
            frontiers: [(); 2].map(|()| OpenList::new(self.problem, self.tie_break)),
            waiting: 0,
            best: None,
        };
        Self::open(FORWARD, StoredNode::root(self.problem.initial()), &mut trees, run)?;
        for goal in self.problem.goals() {
            run.meter.tick()?;
            Self::open(BACKWARD, StoredNode::root(goal), &mut trees, run)?;
        }
        // Each side's next node. Nothing cheaper can follow it, so it is never replaced while it waits.
        let mut next = [FORWARD, BACKWARD].map(|side| trees.pop(side, &mut run.meter));
        let mut actions = Vec::new();
        while let [Some(ahead), Some(behind)] = next {
            let costs = [trees.seen[FORWARD][ahead].cost, trees.seen[BACKWARD][behind].cost];
            let unmet = costs[FORWARD].saturating_add(costs[BACKWARD]);
            if trees.best.is_some_and(|(cost, _)| cost <= unmet) {
                break;
            }
            run.raise_bound(unmet.into());
            let (side, id) =
                if costs[FORWARD] <= costs[BACKWARD] { (FORWARD, ahead) } else { (BACKWARD, behind) };
            run.expand(name(side, id), &trees.seen[side][id].state, &mut actions)?;
            trees.waiting -= 1;
            for action in actions.drain(..) {
                let seen = &mut trees.seen[side];
                let Some(child) = run.child(seen, id, action)? else { continue };
                if let Some(rival) = seen.find(&child.state) {
                    if child.cost >= seen[rival].cost {
                        run.tell_duplicate(name(side, id), &child);
                        continue;
                    }
                    seen[rival].status = NodeStatus::Dropped;
                    trees.waiting -= 1;
                    run.tell(Event::Replaced(name(side, rival)));
                }
                Self::open(side, child, &mut trees, run)?;
            }
            next[side] = trees.pop(side, &mut run.meter);
        }

        let Some((cost, ends)) = trees.best else { return Ok(Finish::Exhausted) };
        run.raise_bound(cost.into());
        let [mut path, rest] = [FORWARD, BACKWARD].map(|side| {
            let seen = &trees.seen[side];
            seen.lineage(ends[side]).for_each(|id| run.tell(Event::OnPath(name(side, id))));
            seen.lineage(ends[side]).map(|id| &seen[id].state).collect::<Vec<_>>()
        });
        path.reverse();
        run.actions_along(path.iter().chain(&rest[1..]).copied())
    }

    fn open(
        side: usize,
        stored: StoredNode<P::State>,
        trees: &mut Trees<P>,
        run: &mut SearchRun<P>,
    ) -> Result<(), Stop> {
        let id = trees.seen[side].add(stored, &mut run.meter)?;
        let (stored, across) = (&trees.seen[side][id], &trees.seen[1 - side]);
        let (parent, priority) = (stored.parent().map(|parent| name(side, parent)), stored.cost.into());
        run.tell(Event::Generated { id: name(side, id), parent, node: node(stored, 0.0), priority });
        if let Some(twin) = across.find(&stored.state) {
            let cost = stored.cost.saturating_add(across[twin].cost);
            if trees.best.is_none_or(|(best, _)| cost < best) {
                trees.best = Some((cost, if side == FORWARD { [id, twin] } else { [twin, id] }));
            }
        }
        trees.waiting += 1;
        run.note_frontier(trees.waiting);
        trees.frontiers[side].push((id, &stored.state), priority, 0.0, &mut run.meter)
    }
}

impl<P: Problem> Trees<'_, P> {
    fn pop(&mut self, side: usize, meter: &mut Meter) -> Option<u32> {
        let mut popped = std::iter::from_fn(|| self.frontiers[side].pop(meter)).map(|(id, _)| id);
        popped.find(|&id| self.seen[side][id].status != NodeStatus::Dropped)
    }
}
