//! Every item of `slidewise::search`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use slidewise::search::*;

use super::signatures::{Plain, any};

fn _types() {
    implements!(Cancel: Clone + Debug + Default + Plain);
    functions!(Cancel {
        fn new() -> Cancel;
        fn cancel(&Cancel);
        fn is_cancelled(&Cancel) -> bool;
    });

    implements!(Limits: Clone + Debug + Default + From<Duration> + Plain);
    functions!(Limits {
        fn none() -> Limits;
        fn time(Limits, Duration) -> Limits;
        fn nodes(Limits, u64) -> Limits;
        fn memory(Limits, u64) -> Limits;
        fn cancel(Limits, Cancel) -> Limits;
    });

    implements!(Stop: Copy + Debug + Eq + Display + Plain);
    variants!(Stop { Time, Nodes, Memory, Cancelled });

    implements!(AStar: Copy + Debug + Plain);

    implements!(BreadthFirst: Copy + Debug + Plain);

    implements!(Greedy: Copy + Debug + Plain);

    implements!(UniformCost: Copy + Debug + Plain);

    implements!(WeightedAStar: Copy + Debug + Plain);

    implements!(End: Copy + Debug + Eq + Plain);
    variants!(End { Found, Exhausted, Abandoned, Stopped(Stop) });

    implements!(Stats: Copy + Debug + Default + Eq + Plain);
    fields!(Stats { expanded: u64, generated: u64, max_depth: u32 });

    implements!(NameError: Clone + Eq + Error + Plain);

    implements!(TieBreak: Copy + Debug + Default + Eq + Hash + Display + FromStr<Err = NameError> + Plain);
    variants!(TieBreak { LowH, Fifo, Lifo });

    let _: (u32, u64) = (any::<Cost>(), any::<NodeId>());
    let _: (slidewise::TieBreak, slidewise::NameError) = (any::<TieBreak>(), any::<NameError>());
}

/// Being generic, this also fails when a search asks more of a problem than it did.
fn _searches<P: Problem, R: Reversible>(problem: &P, reversible: &R) {
    macro_rules! runs {
        ($problem:ty: $($search:expr),+) => {$(
            let _: Report<$problem> = $search.run(Duration::ZERO);
            let _: Report<$problem> = $search.observe(Limits::none(), |_: Event<$problem>| ());
        )+};
    }
    let best_first: BestFirst<P, BreadthFirst> = BestFirst::new(problem, BreadthFirst).tie_break(any());
    let weighted: BestFirst<P, WeightedAStar, f64> = BestFirst::new(problem, WeightedAStar(2.0f64));
    runs!(P: best_first, weighted, BestFirst::new(problem, UniformCost), BestFirst::new(problem, Greedy));
    runs!(P: BestFirst::new(problem, AStar), Beam::new(problem, 1usize).tie_break(TieBreak::Fifo));
    runs!(P: DepthFirst::new(problem), IterativeDeepening::new(problem), IterativeDeepening::ida_star(problem));
    runs!(R: Bidirectional::new(reversible).tie_break(TieBreak::Fifo));

    functions!(Report<P> {
        fn path(&Report<P>) -> Option<Vec<P::State>>;
        fn actions(&Report<P>) -> Option<&[P::Action]>;
        fn cost(&Report<P>) -> Option<Cost>;
        fn end(&Report<P>) -> End;
        fn stats(&Report<P>) -> Stats;
        fn bound(&Report<P>) -> f64;
    });
    functions!(Node<P> {
        fn state(&Node<P>) -> &P::State;
        fn depth(&Node<P>) -> u32;
        fn cost(&Node<P>) -> Cost;
        fn estimate(&Node<P>) -> f64;
    });
    match any::<Event<P>>() {
        Event::Generated { id, parent, node, priority, .. } => {
            let _: (NodeId, Option<NodeId>, Node<P>, f64) = (id, parent, node, priority);
        }
        Event::Duplicate { parent, state, cost, .. } => {
            let _: (NodeId, &P::State, Cost) = (parent, state, cost);
        }
        Event::Expanded(id) | Event::Replaced(id) | Event::Pruned(id) | Event::OnPath(id) => {
            let _: NodeId = id;
        }
        _ => {}
    }
    let _: [Event<P>; 2] = [Event::Round(any::<Cost>()), Event::Bound(any::<f64>())];
    let guided: Guided<P, fn(&P::State) -> f64> = problem.guided_by(any());
    let _: (P::State, f64, usize) = (guided.initial(), problem.estimate(any()), problem.heap_bytes());
    let _: bool = any::<&dyn Priority<P>>().reopens();
}

/// A user's own problem and priority, with only the items that the traits required.
struct CountDown;

impl Problem for CountDown {
    type State = u8;
    type Action = ();

    fn initial(&self) -> u8 {
        3
    }

    fn is_goal(&self, state: &u8) -> bool {
        *state == 0
    }

    fn actions(&self, _: &u8, actions: &mut Vec<()>) {
        actions.push(());
    }

    fn result(&self, state: &u8, (): ()) -> (u8, Cost) {
        (state - 1, 2)
    }
}

impl Reversible for CountDown {
    fn goals(&self) -> impl Iterator<Item = u8> {
        std::iter::once(0)
    }
}

struct Depth;

impl<P: Problem> Priority<P> for Depth {
    fn of(&self, _: &P, node: &Node<P>) -> Cost {
        node.depth()
    }
}

#[test]
fn a_users_own_problem_and_priority_run() {
    assert_eq!(BestFirst::new(&CountDown, Depth).run(Limits::none()).path(), Some(vec![3, 2, 1, 0]));
}
