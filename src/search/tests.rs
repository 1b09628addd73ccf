//! The searches on random weighted graphs, which have cycles, parallel edges and unreachable goals.

use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::*;

/// An undirected graph, searched from vertex 0 to the last.
struct WeightedGraph {
    size: usize,
    edges: Vec<(usize, usize, Cost)>,
}

impl WeightedGraph {
    fn random(seed: u64) -> Self {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        let size = random.random_range(1..12);
        let edge =
            |_| (random.random_range(0..size), random.random_range(0..size), random.random_range(1..9));
        Self { size, edges: (0..size * 4 / 3).map(edge).collect() }
    }

    /// Bellman-Ford, with each edge costing `weigh` of its own cost.
    fn distances(&self, weigh: fn(Cost) -> Cost) -> Vec<Option<Cost>> {
        let mut known = vec![None; self.size];
        known[self.size - 1] = Some(0);
        for &(a, b, cost) in self.edges.iter().cycle().take(self.size * self.edges.len()) {
            for (from, to) in [(a, b), (b, a)] {
                known[to] = known[from].map(|rest| rest + weigh(cost)).into_iter().chain(known[to]).min();
            }
        }
        known
    }
}

impl Problem for WeightedGraph {
    type State = usize;
    type Action = (usize, Cost);

    fn initial(&self) -> usize {
        0
    }

    fn is_goal(&self, &vertex: &usize) -> bool {
        vertex == self.size - 1
    }

    fn actions(&self, &vertex: &usize, actions: &mut Vec<(usize, Cost)>) {
        let both_ways = self.edges.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        actions.extend(both_ways.filter(|edge| edge.0 == vertex).map(|(_, to, cost)| (to, cost)));
    }

    fn result(&self, _: &usize, action: (usize, Cost)) -> (usize, Cost) {
        action
    }

    fn order_states(&self, one: &usize, other: &usize) -> std::cmp::Ordering {
        one.cmp(other)
    }
}

impl Reversible for WeightedGraph {
    fn goals(&self) -> impl Iterator<Item = usize> {
        [self.size - 1].into_iter()
    }
}

/// The whole numbers from 0, each leading to the next, up to a goal.
struct NumberLine(u64);

impl Problem for NumberLine {
    type State = u64;
    type Action = u64;

    fn initial(&self) -> u64 {
        0
    }

    fn is_goal(&self, &at: &u64) -> bool {
        at == self.0
    }

    fn actions(&self, &at: &u64, actions: &mut Vec<u64>) {
        actions.extend([at + 1].into_iter().chain(at.checked_sub(1)));
    }

    fn result(&self, _: &u64, to: u64) -> (u64, Cost) {
        (to, 1)
    }

    fn estimate(&self, &at: &u64) -> f64 {
        self.0.abs_diff(at) as f64
    }
}

impl Reversible for NumberLine {
    fn goals(&self) -> impl Iterator<Item = u64> {
        [self.0].into_iter()
    }
}

#[test]
fn optimal_searches_agree_with_bellman_ford() {
    for seed in 0..2000 {
        let graph = WeightedGraph::random(seed);
        let distances = graph.distances(|cost| cost);
        // Admissible, fractional and far from consistent, so A* must reopen states.
        let guided = graph.guided_by(|&at| f64::from(distances[at].unwrap_or(3)) * [1.0, 0.0, 0.7][at % 3]);
        let none = Limits::none;
        for tie_break in [TieBreak::LowH, TieBreak::Fifo, TieBreak::Lifo, TieBreak::State] {
            assert_eq!(
                BestFirst::new(&graph, UniformCost).tie_break(tie_break).run(none()).cost(),
                distances[0]
            );
            assert_eq!(BestFirst::new(&guided, AStar).tie_break(tie_break).run(none()).cost(), distances[0]);
            assert_eq!(Bidirectional::new(&graph).tie_break(tie_break).run(none()).cost(), distances[0]);
        }
        assert_eq!(IterativeDeepening::ida_star(&guided).run(none()).cost(), distances[0], "seed {seed}");

        let fewest = graph.distances(|_| 1)[0].map(|depth| depth as usize);
        assert_eq!(BestFirst::new(&graph, BreadthFirst).run(none()).actions().map(<[_]>::len), fewest);
        assert_eq!(IterativeDeepening::new(&graph).run(none()).actions().map(<[_]>::len), fewest);
    }
}

/// A rule may cost a search its best path, but never the truth of its bound or of "there is no path".
#[test]
fn no_rule_gives_a_false_bound_or_a_false_end() {
    use Duplicates::*;
    let mut missed_best = 0;
    for seed in 0..600 {
        let graph = WeightedGraph::random(seed);
        let (distances, fewest) = (graph.distances(|cost| cost), graph.distances(|_| 1)[0]);
        let guided = graph.guided_by(|&at| f64::from(distances[at].unwrap_or(3)) * [1.0, 0.0, 0.7][at % 3]);
        let mixes = [Generated, Expanded, Path, Parent]
            .into_iter()
            .flat_map(|rule| [(rule, GoalTest::Expanded), (rule, GoalTest::Generated)]);
        for (rule, test) in mixes {
            macro_rules! ended {
                ($search:expr) => {{
                    let report = $search.duplicates(rule).goal_test(test).run(Limits::none().nodes(300));
                    (report.end(), report.bound(), report.cost())
                }};
            }
            let astar = ended!(BestFirst::new(&guided, AStar).tie_break(TieBreak::State));
            missed_best += usize::from(astar.2 > distances[0]);
            if matches!((rule, test), (Path | Parent, GoalTest::Expanded)) && astar.0 == End::Found {
                assert_eq!(astar.2, distances[0]);
            }
            for ((end, bound, _), least) in [
                (astar, distances[0]),
                (ended!(BestFirst::new(&graph, UniformCost)), distances[0]),
                (ended!(IterativeDeepening::ida_star(&guided)), distances[0]),
                (ended!(BestFirst::new(&graph, BreadthFirst)), fewest),
                (ended!(IterativeDeepening::new(&graph)), fewest),
                (ended!(DepthFirst::new(&graph)), fewest),
                (ended!(DepthFirst::new(&graph).limit(2)), fewest),
            ] {
                let is_true = least
                    .map_or(end != End::Found, |least| end != End::Exhausted && round_up(bound) <= least);
                assert!(is_true, "seed {seed}, {rule}, {test}: {end:?} at {bound}, but {least:?}");
            }
        }
    }
    assert!(missed_best > 10, "the rules must be seen to lose the best path: {missed_best}");
}

#[test]
fn a_depth_limit_hides_only_deeper_goals() {
    for seed in 0..500 {
        let graph = WeightedGraph::random(seed);
        let found = DepthFirst::new(&graph).limit(3).run(Limits::none()).actions().map(<[_]>::len);
        assert_eq!(found.is_some(), graph.distances(|_| 1)[0].is_some_and(|fewest| fewest <= 3));
        assert!(found <= Some(3));
    }
}

#[test]
fn only_a_complete_search_says_that_there_is_no_path() {
    let mut abandoned = 0;
    for seed in 0..500 {
        let graph = WeightedGraph::random(seed);
        let truth = if graph.distances(|cost| cost)[0].is_some() { End::Found } else { End::Exhausted };
        assert!(every_end(&graph, &Limits::none()).iter().all(|&end| end == truth), "seed {seed}");
        let narrow = Beam::new(&graph, 1).run(Limits::none()).end();
        assert!(narrow == truth || narrow == End::Abandoned);
        abandoned += usize::from(narrow == End::Abandoned);
    }
    assert!(abandoned > 0);
}

fn every_end<P: Reversible>(problem: &P, limits: &Limits) -> [End; 6] {
    [
        BestFirst::new(problem, Greedy).run(limits.clone()).end(),
        DepthFirst::new(problem).run(limits.clone()).end(),
        IterativeDeepening::new(problem).run(limits.clone()).end(),
        IterativeDeepening::ida_star(problem).run(limits.clone()).end(),
        Bidirectional::new(problem).run(limits.clone()).end(),
        Beam::new(problem, 100).run(limits.clone()).end(),
    ]
}

#[test]
fn every_search_stops_at_every_limit() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, stop) in [
        (Limits::none().nodes(100), Stop::Nodes),
        (Limits::none().memory(50_000), Stop::Memory),
        (Limits::none().time(Duration::from_millis(1)), Stop::Time),
        (Limits::none().cancel(cancel), Stop::Cancelled),
    ] {
        assert_eq!(every_end(&NumberLine(1 << 31), &limits), [End::Stopped(stop); 6]);
    }
    assert_eq!(DepthFirst::new(&NumberLine(101)).run(Limits::none().nodes(100)).stats().expanded, 100);
    assert_eq!(DepthFirst::new(&NumberLine(100)).run(Limits::none().nodes(100)).end(), End::Found);
}

#[test]
fn a_deep_path_does_not_overflow_the_stack() {
    assert_eq!(DepthFirst::new(&NumberLine(200_000)).run(Limits::none()).cost(), Some(200_000));
    assert_eq!(IterativeDeepening::ida_star(&NumberLine(20_000)).run(Limits::none()).cost(), Some(20_000));
}

#[test]
fn the_observer_sees_what_is_counted() {
    for seed in 0..100 {
        let (graph, mut expanded, mut generated) = (WeightedGraph::random(seed), 0, 0);
        let report = BestFirst::new(&graph, UniformCost).observe(Limits::none(), |event| match event {
            Event::Expanded(_) => expanded += 1,
            Event::Generated { parent: Some(_), .. } | Event::Duplicate { .. } => generated += 1,
            _ => {}
        });
        assert_eq!((expanded, generated), (report.stats().expanded, report.stats().generated));
    }
}
