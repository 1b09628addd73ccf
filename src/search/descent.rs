//! The one depth-first loop.
//!
//! It makes one successor at a time, as a recursive program does. Where a rule speaks of generated nodes, it makes
//! all of a node's successors at once and keeps them on a stack, the first on top.

use super::current_path::{CurrentPath, Visit};
use super::node_store::{NodeStore, StoredNode};
use super::run::{Finish, SearchRun};
use super::{Cost, Duplicates, Event, GoalTest, Node, NodeId, Problem, Stop, round_up};

/// How one descent came out.
pub(super) enum DescentEnd<A> {
    Over(Finish<A>),
    /// Nodes were cut off, and this limit lets the first of them in.
    CutOff(Cost),
}

pub(super) struct Descent<'a, P: Problem> {
    problem: &'a P,
    duplicates: Duplicates,
    goal_test: GoalTest,
    /// Whether the limit is on cost plus estimate, and not on depth.
    is_informed: bool,
    /// Whether all of a node's successors are made when it is expanded.
    pub is_eager: bool,
    path: CurrentPath<P::State>,
    untried: Vec<P::Action>,
    stack: Vec<Visit<P::State>>,
    /// The states generated or expanded, if `duplicates` asks about them.
    seen: NodeStore<P::State>,
    nodes: NodeId,
}

impl<'a, P: Problem> Descent<'a, P> {
    pub fn new(problem: &'a P, duplicates: Duplicates, goal_test: GoalTest, is_informed: bool) -> Self {
        let (path, seen) = (CurrentPath::new(), NodeStore::new(problem.heap_bytes()));
        let (untried, stack) = (Vec::new(), Vec::new());
        let is_eager = duplicates == Duplicates::Generated || goal_test == GoalTest::Generated;
        Self { problem, duplicates, goal_test, is_informed, is_eager, path, untried, stack, seen, nodes: 0 }
    }

    /// Searches from the root, as far as `limit` allows.
    pub fn within(&mut self, limit: Cost, run: &mut SearchRun<P>) -> Result<DescentEnd<P::Action>, Stop> {
        self.seen.clear(&mut run.meter);
        let mut next_limit: Option<Cost> = None;
        let mut entering = Some(self.keep(self.problem.initial(), 0, run)?);
        run.note_frontier(1);
        while let Some(visit) = entering {
            let needs = round_up(visit.priority);
            if needs <= limit && self.problem.is_goal(&visit.state) {
                return self.reach(&visit, run);
            }
            // At the depth limit, every successor is known to be too deep without being made.
            let needs = if self.is_informed { needs } else { needs + 1 };
            if needs > limit {
                run.tell(Event::Pruned(visit.id));
                run.meter.release(self.problem.heap_bytes());
                next_limit = Some(next_limit.map_or(needs, |lowest| lowest.min(needs)));
            } else if let Some(goal) = self.expand(visit, run)? {
                return self.reach(&goal, run);
            }
            entering = self.advance(run)?;
        }
        Ok(next_limit.map_or(DescentEnd::Over(Finish::Exhausted), DescentEnd::CutOff))
    }

    /// Returns a successor that is a goal, if those are tested when they are generated.
    fn expand(
        &mut self,
        visit: Visit<P::State>,
        run: &mut SearchRun<P>,
    ) -> Result<Option<Visit<P::State>>, Stop> {
        let (first_untried, first_stacked) = (self.untried.len(), self.stack.len());
        run.expand(visit.id, &visit.state, &mut self.untried)?;
        self.untried[first_untried..].reverse();
        self.remember(Duplicates::Expanded, &visit, run)?;
        self.path.push(visit, first_untried, &mut run.meter)?;
        if self.is_eager {
            while let Some(child) = self.next_successor(run)? {
                if self.goal_test == GoalTest::Generated && self.problem.is_goal(&child.state) {
                    return Ok(Some(child));
                }
                run.meter.push(&mut self.stack, child)?;
            }
            self.stack[first_stacked..].reverse();
        }
        run.note_frontier(self.untried.len() + self.stack.len());
        Ok(None)
    }

    /// The next node to enter, after backing up as far as needed.
    fn advance(&mut self, run: &mut SearchRun<P>) -> Result<Option<Visit<P::State>>, Stop> {
        while !self.path.ancestors().is_empty() {
            let depth = self.path.ancestors().len() as u32;
            if let Some(child) = self.stack.pop_if(|child| child.depth == depth) {
                if self.duplicates != Duplicates::Expanded || !self.is_repeat(&child.state, child.cost, run) {
                    return Ok(Some(child));
                }
                run.tell(Event::Skipped(child.id));
            } else if let Some(child) = self.next_successor(run)? {
                return Ok(Some(child));
            } else {
                self.path.pop();
            }
            run.meter.release(self.problem.heap_bytes());
        }
        Ok(None)
    }

    /// Makes the deepest ancestor's next successor that is no duplicate.
    fn next_successor(&mut self, run: &mut SearchRun<P>) -> Result<Option<Visit<P::State>>, Stop> {
        let [before @ .., top] = self.path.ancestors() else { return Ok(None) };
        let (parent, behind) = (&top.visit, before.last().map(|ancestor| &ancestor.visit.state));
        while self.untried.len() > top.first_untried
            && let Some(action) = self.untried.pop()
        {
            let Some((state, step)) = run.generate(&parent.state, parent.depth, behind, action)? else {
                continue;
            };
            let cost = parent.cost.saturating_add(step);
            if !self.is_repeat(&state, cost, run) {
                return self.keep(state, cost, run).map(Some);
            }
            run.tell(Event::Duplicate { parent: parent.id, state: &state, cost });
        }
        Ok(None)
    }

    /// Whether the rule drops this successor of the deepest ancestor.
    fn is_repeat(&self, state: &P::State, cost: Cost, run: &mut SearchRun<P>) -> bool {
        let rival = match self.duplicates {
            Duplicates::Parent => return false,
            Duplicates::Path => return self.path.contains(state),
            Duplicates::Generated | Duplicates::Expanded => self.seen.find(state),
        };
        let Some(rival) = rival.map(|id| &self.seen[id]) else { return false };
        let depth = self.path.ancestors().len() as u32;
        if self.is_informed && cost < rival.cost {
            run.cap_bound(f64::from(cost) + self.problem.estimate(state));
        } else if !self.is_informed && depth < rival.depth {
            run.cap_bound(depth.into());
        }
        true
    }

    /// Makes a node below the deepest ancestor.
    fn keep(&mut self, state: P::State, cost: Cost, run: &mut SearchRun<P>) -> Result<Visit<P::State>, Stop> {
        run.meter.charge(self.problem.heap_bytes())?;
        let (id, depth) = (self.nodes, self.path.ancestors().len() as u32);
        self.nodes += 1;
        let estimate = if self.is_informed { self.problem.estimate(&state) } else { 0.0 };
        let priority = if self.is_informed { f64::from(cost) + estimate } else { depth.into() };
        let parent = self.path.ancestors().last().map(|ancestor| ancestor.visit.id);
        let node = Node { state: &state, depth, cost, estimate };
        run.tell(Event::Generated { id, parent, node, priority });
        let visit = Visit { id, state, cost, depth, priority };
        self.remember(Duplicates::Generated, &visit, run)?;
        Ok(visit)
    }

    fn remember(
        &mut self,
        under: Duplicates,
        visit: &Visit<P::State>,
        run: &mut SearchRun<P>,
    ) -> Result<(), Stop> {
        if self.duplicates == under {
            let mut node = StoredNode::root(visit.state.clone());
            (node.cost, node.depth) = (visit.cost, visit.depth);
            self.seen.add(node, &mut run.meter)?;
        }
        Ok(())
    }

    fn reach(&self, goal: &Visit<P::State>, run: &mut SearchRun<P>) -> Result<DescentEnd<P::Action>, Stop> {
        let path = self.path.ancestors().iter().map(|ancestor| &ancestor.visit).chain([goal]);
        path.clone().for_each(|visit| run.tell(Event::OnPath(visit.id)));
        run.actions_along(path.map(|visit| &visit.state)).map(DescentEnd::Over)
    }
}
