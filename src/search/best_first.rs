//! The one best-first loop.

use std::marker::PhantomData;

use super::node_store::{NodeStatus, NodeStore, StoredNode};
use super::open_list::OpenList;
use super::run::{Finish, SearchRun, node, ways_to_run};
use super::{Cost, Duplicates, Event, GoalTest, Priority, Problem, Stop, TieBreak};

/// Expands the node with the lowest [`Priority`]. By default it tests for the goal on removal, and remembers every
/// state.
///
/// ```
/// use std::time::Duration;
/// use slidewise::Puzzle;
/// use slidewise::search::{BestFirst, BreadthFirst};
///
/// let puzzle = Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?)?;
/// let boards = BestFirst::new(&puzzle, BreadthFirst).run(Duration::from_secs(60)).path();
/// assert_eq!(boards.map(|boards| boards.len()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BestFirst<'a, P, R, Key = Cost> {
    problem: &'a P,
    priority: R,
    tie_break: TieBreak,
    duplicates: Option<Duplicates>,
    goal_test: GoalTest,
    key: PhantomData<Key>,
}

/// The tree so far.
struct SearchTree<'a, P: Problem> {
    nodes: NodeStore<P::State>,
    open: OpenList<'a, P>,
    /// The nodes in `open` that have not been replaced.
    waiting: usize,
}

impl<'a, P: Problem, R: Priority<P, Key>, Key: Into<f64>> BestFirst<'a, P, R, Key> {
    /// A search of `problem` in the order of `priority`.
    pub fn new(problem: &'a P, priority: R) -> Self {
        let (tie_break, goal_test) = Default::default();
        Self { problem, priority, tie_break, duplicates: None, goal_test, key: PhantomData }
    }

    /// Sets which of two nodes of equal priority goes first.
    #[must_use]
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    /// Sets which successors are dropped. By default they are those whose state was generated before, except that a
    /// cheaper one replaces the old node if the priority [reopens](Priority::reopens).
    #[must_use]
    pub fn duplicates(self, rule: impl Into<Option<Duplicates>>) -> Self {
        Self { duplicates: rule.into(), ..self }
    }

    /// Sets when a node is tested for the goal.
    #[must_use]
    pub fn goal_test(self, goal_test: GoalTest) -> Self {
        Self { goal_test, ..self }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut SearchRun<P>) -> Result<Finish<P::Action>, Stop> {
        let (nodes, open) =
            (NodeStore::new(self.problem.heap_bytes()), OpenList::new(self.problem, self.tie_break));
        let tree = &mut SearchTree { nodes, open, waiting: 0 };
        let mut actions = Vec::new();
        if let Some(goal) = self.open(StoredNode::root(self.problem.initial()), tree, run)? {
            return run.reach(&tree.nodes, goal);
        }
        while let Some((id, priority)) = self.next(tree, run) {
            run.raise_bound(priority);
            if self.goal_test == GoalTest::Expanded && self.problem.is_goal(&tree.nodes[id].state) {
                return run.reach(&tree.nodes, id);
            }
            run.expand(id.into(), &tree.nodes[id].state, &mut actions)?;
            tree.nodes[id].status = NodeStatus::Expanded;
            if self.duplicates == Some(Duplicates::Expanded) {
                tree.nodes.make_findable(id, &mut run.meter)?;
            }
            for action in actions.drain(..) {
                let Some(child) = run.child(&tree.nodes, id, action)? else { continue };
                if !self.admits(&child, tree, run) {
                    run.tell_duplicate(id.into(), &child);
                } else if let Some(goal) = self.open(child, tree, run)? {
                    return run.reach(&tree.nodes, goal);
                }
            }
        }
        Ok(Finish::Exhausted)
    }

    /// Takes the next node that is still worth expanding.
    fn next(&self, tree: &mut SearchTree<P>, run: &mut SearchRun<P>) -> Option<(u32, f64)> {
        loop {
            let (id, priority) = tree.open.pop(&mut run.meter)?;
            let next = &tree.nodes[id];
            if next.status == NodeStatus::Dropped {
                continue;
            }
            tree.waiting -= 1;
            if self.duplicates == Some(Duplicates::Expanded)
                && let Some(rival) = tree.nodes.find(&next.state)
            {
                self.note_loss(next, &tree.nodes[rival], run);
                run.tell(Event::Skipped(id.into()));
                continue;
            }
            return Some((id, priority));
        }
    }

    /// Whether `child` is kept. If it takes another node's place, that one is dropped.
    fn admits(&self, child: &StoredNode<P::State>, tree: &mut SearchTree<P>, run: &mut SearchRun<P>) -> bool {
        let nodes = &mut tree.nodes;
        let rival = match self.duplicates {
            Some(Duplicates::Parent) => None,
            Some(Duplicates::Path) => child
                .parent()
                .and_then(|parent| nodes.lineage(parent).find(|&id| nodes[id].state == child.state)),
            Some(Duplicates::Generated | Duplicates::Expanded) | None => nodes.find(&child.state),
        };
        let Some(rival) = rival else { return true };
        if self.duplicates.is_some() {
            self.note_loss(child, &nodes[rival], run);
            return false;
        }
        let replaces = child.cost < nodes[rival].cost && self.priority.reopens();
        if replaces {
            tree.waiting -= usize::from(nodes[rival].status == NodeStatus::Waiting);
            nodes[rival].status = NodeStatus::Dropped;
            run.tell(Event::Replaced(rival.into()));
        }
        replaces
    }

    /// Keeps the bound true when a node is dropped in favour of a worse one.
    fn note_loss(&self, dropped: &StoredNode<P::State>, kept: &StoredNode<P::State>, run: &mut SearchRun<P>) {
        if dropped.cost < kept.cost {
            let estimate = self.problem.estimate(&kept.state);
            let [lost, won] = [dropped, kept].map(|stored| self.priority_of(stored, estimate));
            if lost < won {
                run.cap_bound(lost);
            }
        }
    }

    /// Puts a node on the frontier, or returns it if it is a goal and those are tested when they are generated.
    fn open(
        &self,
        new: StoredNode<P::State>,
        tree: &mut SearchTree<P>,
        run: &mut SearchRun<P>,
    ) -> Result<Option<u32>, Stop> {
        let estimate = self.problem.estimate(&new.state);
        let priority = self.priority_of(&new, estimate);
        let id = tree.nodes.push(new, &mut run.meter)?;
        if matches!(self.duplicates, None | Some(Duplicates::Generated)) {
            tree.nodes.make_findable(id, &mut run.meter)?;
        }
        let new = &tree.nodes[id];
        run.tell_generated(id, new, estimate, priority);
        if self.goal_test == GoalTest::Generated && self.problem.is_goal(&new.state) {
            return Ok(Some(id));
        }
        tree.open.push((id, &new.state), priority, estimate, &mut run.meter)?;
        tree.waiting += 1;
        run.note_frontier(tree.waiting);
        Ok(None)
    }

    fn priority_of(&self, stored: &StoredNode<P::State>, estimate: f64) -> f64 {
        self.priority.of(self.problem, &node(stored, estimate)).into()
    }
}
