//! What every search does in the same way: counting, keeping to the limits and telling the observer.

use super::node_store::{NodeStore, StoredNode};
use super::{Cost, End, Event, Limits, Meter, Node, NodeId, Problem, Report, Stats, Stop};

/// How a search that no limit stopped came out.
pub(super) enum Finish<A> {
    Found(Vec<A>),
    Exhausted,
    Abandoned,
}

pub(super) type Observer<'o, P> = &'o mut dyn FnMut(Event<'_, P>);

/// One run of a search.
pub(super) struct SearchRun<'a, 'o, P: Problem> {
    pub problem: &'a P,
    pub meter: Meter,
    stats: Stats,
    bound: f64,
    /// The lowest priority of a node that was dropped in favour of a worse one.
    bound_cap: f64,
    observer: Option<Observer<'o, P>>,
}

impl<'a, 'o, P: Problem> SearchRun<'a, 'o, P> {
    pub fn new(problem: &'a P, limits: Limits, observer: Option<Observer<'o, P>>) -> Self {
        let (meter, stats) = (Meter::new(limits), Stats::default());
        Self { problem, meter, stats, bound: 0.0, bound_cap: f64::INFINITY, observer }
    }

    #[inline]
    pub fn tell(&mut self, event: Event<'_, P>) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }

    pub fn raise_bound(&mut self, bound: f64) {
        let bound = bound.min(self.bound_cap);
        if bound > self.bound {
            self.bound = bound;
            self.tell(Event::Bound(bound));
        }
    }

    /// Notes that a node was dropped in favour of a worse one. The best path may have led through it, so the search
    /// proves nothing past its `priority`.
    pub fn cap_bound(&mut self, priority: f64) {
        self.bound_cap = self.bound_cap.min(priority);
    }

    #[inline]
    pub fn note_frontier(&mut self, waiting: usize) {
        self.stats.max_frontier = self.stats.max_frontier.max(waiting as u64);
    }

    /// Counts an expansion and appends the state's actions.
    #[inline]
    pub fn expand(&mut self, id: NodeId, state: &P::State, actions: &mut Vec<P::Action>) -> Result<(), Stop> {
        self.meter.allow_expansion(self.stats.expanded)?;
        self.stats.expanded += 1;
        self.tell(Event::Expanded(id));
        let capacity = actions.capacity();
        self.problem.actions(state, actions);
        self.meter.charge((actions.capacity() - capacity) * size_of::<P::Action>())
    }

    /// Makes and counts the successor of a state at `depth`, unless it is the state `behind` that one.
    #[inline]
    pub fn generate(
        &mut self,
        state: &P::State,
        depth: u32,
        behind: Option<&P::State>,
        action: P::Action,
    ) -> Result<Option<(P::State, Cost)>, Stop> {
        self.meter.tick()?;
        let (next, cost) = self.problem.result(state, action);
        if behind == Some(&next) {
            return Ok(None);
        }
        self.stats.generated += 1;
        self.stats.max_depth = self.stats.max_depth.max(depth + 1);
        Ok(Some((next, cost)))
    }

    /// [`Self::generate`] for a node in `store`.
    #[inline]
    pub fn child(
        &mut self,
        store: &NodeStore<P::State>,
        parent: u32,
        action: P::Action,
    ) -> Result<Option<StoredNode<P::State>>, Stop> {
        let from = &store[parent];
        let behind = from.parent().map(|grandparent| &store[grandparent].state);
        let made = self.generate(&from.state, from.depth, behind, action)?;
        Ok(made.map(|(state, cost)| StoredNode::child(state, parent, from, cost)))
    }

    pub fn tell_generated(&mut self, id: u32, stored: &StoredNode<P::State>, estimate: f64, priority: f64) {
        let parent = stored.parent().map(NodeId::from);
        self.tell(Event::Generated { id: id.into(), parent, node: node(stored, estimate), priority });
    }

    pub fn tell_duplicate(&mut self, parent: NodeId, stored: &StoredNode<P::State>) {
        self.tell(Event::Duplicate { parent, state: &stored.state, cost: stored.cost });
    }

    /// The actions that lead through `states`. Nodes do not store theirs, which keeps them small.
    pub fn actions_along<'s>(
        &mut self,
        states: impl Iterator<Item = &'s P::State> + Clone,
    ) -> Result<Finish<P::Action>, Stop>
    where
        P::State: 's,
    {
        let (mut path, mut open) = (Vec::new(), Vec::new());
        for (from, to) in states.clone().zip(states.skip(1)) {
            self.meter.tick()?;
            self.problem.actions(from, &mut open);
            let cheapest = open.drain(..).filter_map(|action| {
                let (next, cost) = self.problem.result(from, action);
                (next == *to).then_some((action, cost))
            });
            // Only a problem that breaks the promise of `Reversible` can lack the action.
            let Some((action, _)) = cheapest.min_by_key(|&(_, cost)| cost) else {
                return Ok(Finish::Abandoned);
            };
            self.meter.push(&mut path, action)?;
        }
        Ok(Finish::Found(path))
    }

    /// Ends the search at `goal`.
    pub fn reach(&mut self, store: &NodeStore<P::State>, goal: u32) -> Result<Finish<P::Action>, Stop> {
        let line: Vec<u32> = store.lineage(goal).collect();
        line.iter().for_each(|&id| self.tell(Event::OnPath(id.into())));
        self.actions_along(line.iter().rev().map(|&id| &store[id].state))
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn report(self, finish: Result<Finish<P::Action>, Stop>) -> Report<'a, P> {
        let (end, actions) = match finish {
            Ok(Finish::Found(actions)) => (End::Found, actions),
            Ok(Finish::Exhausted) => (End::Exhausted, Vec::new()),
            Ok(Finish::Abandoned) => (End::Abandoned, Vec::new()),
            Err(stop) => (End::Stopped(stop), Vec::new()),
        };
        Report { problem: self.problem, end, actions, stats: self.stats, bound: self.bound }
    }
}

pub(super) fn node<P: Problem>(stored: &StoredNode<P::State>, estimate: f64) -> Node<'_, P> {
    Node { state: &stored.state, depth: stored.depth, cost: stored.cost, estimate }
}

/// Gives a search that has a `problem` field and a `search` method its two public ways to run.
macro_rules! ways_to_run {
    ($lifetime:lifetime, $problem:ty) => {
        /// Searches until a goal is reached, no state is left, or a limit comes.
        pub fn run(&self, limits: impl Into<super::Limits>) -> super::Report<$lifetime, $problem> {
            let mut run = SearchRun::new(self.problem, limits.into(), None);
            let finish = self.search(&mut run);
            run.report(finish)
        }

        /// Like [`run`](Self::run), and tells `observer` of each thing that the search does.
        pub fn observe(
            &self,
            limits: impl Into<super::Limits>,
            mut observer: impl FnMut(super::Event<'_, $problem>),
        ) -> super::Report<$lifetime, $problem> {
            let mut run = SearchRun::new(self.problem, limits.into(), Some(&mut observer));
            let finish = self.search(&mut run);
            run.report(finish)
        }
    };
}
pub(super) use ways_to_run;
