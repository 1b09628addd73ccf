//! Turns any puzzle on a grid into one with distinct tiles and one blank, by giving each tile a goal cell.

use std::collections::BTreeMap;

use crate::puzzle::{BLANK, Puzzle, Shape, Step, Tile, is_odd};

/// The cells that the blank enters, in order.
pub(super) type BlankPath = Vec<u16>;

/// Adds a move to the route of a blank that began in `start`; a move straight back cancels the last one.
pub(super) fn extend_route(route: &mut BlankPath, start: usize, cell: usize) {
    let came_from = route.len().checked_sub(2).map_or(start, |index| route[index].into());
    if !route.is_empty() && came_from == cell {
        route.pop();
    } else {
        route.push(cell as u16);
    }
}

/// One blank does all the moving. The others count as tiles, which cost nothing to move.
pub(super) struct GoalAssignment {
    /// For each cell, the cell in which its tile belongs.
    pub goals: Vec<u16>,
    pub blank: usize,
    /// A step made beforehand, by another blank, to set the parity right.
    prelude: Option<Step>,
    tiles: Vec<Tile>,
}

impl GoalAssignment {
    /// `None` when no assignment with the right parity was found.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let (shape, tiles) = (puzzle.shape(), puzzle.start().tiles());
        let mut kinds = BTreeMap::<Tile, (Vec<usize>, Vec<usize>)>::new();
        for (cell, (&has, &wants)) in tiles.iter().zip(puzzle.goal_in_reach()?.tiles()).enumerate() {
            kinds.entry(has).or_default().0.push(cell);
            kinds.entry(wants).or_default().1.push(cell);
        }
        let mut goals = vec![0; tiles.len()];
        for (cells, homes) in kinds.values() {
            cells.iter().zip(homes).for_each(|(&cell, &home)| goals[cell] = home as u16);
            untangle(shape, cells, &mut goals);
        }
        let blank = puzzle.start().blank();
        let mut assignment = Self { goals, blank, prelude: None, tiles: tiles.to_vec() };
        if shape.is_bipartite() && !assignment.has_solvable_parity(shape) {
            let twins =
                kinds.values().flat_map(|(cells, _)| cells.windows(2)).filter(|pair| pair[0] != blank);
            if let Some(pair) = twins.min_by_key(|pair| swap_cost(shape, &assignment.goals, pair[0], pair[1]))
            {
                assignment.goals.swap(pair[0], pair[1]);
            } else {
                let other = *kinds.get(&BLANK)?.0.get(1)?;
                let from = *shape.neighbours(other).iter().find(|&&cell| cell != blank)?;
                assignment.goals.swap(from, other);
                assignment.tiles.swap(from, other);
                assignment.prelude = Some(Step::new(from, other));
            }
        }
        Some(assignment)
    }

    pub fn home(&self) -> usize {
        self.goals[self.blank].into()
    }

    fn has_solvable_parity(&self, shape: &Shape) -> bool {
        is_odd(&self.goals) == (squared_distance(shape, self.blank, self.home()) % 2 == 1)
    }

    /// The real steps of a route.
    pub fn steps(&self, route: &[u16]) -> Vec<Step> {
        let (mut tiles, mut blank) = (self.tiles.clone(), self.blank);
        let mut steps = Vec::with_capacity(route.len() + 1);
        steps.extend(self.prelude);
        for cell in route.iter().map(|&cell| usize::from(cell)) {
            if tiles[cell] != BLANK {
                steps.push(Step::new(cell, blank));
            }
            tiles.swap(cell, blank);
            blank = cell;
        }
        steps
    }

    /// The route of `steps`, if this assignment's blank makes them all and they take each tile to its own goal.
    pub fn route(&self, steps: &[Step]) -> Option<BlankPath> {
        let (mut goals, mut blank) = (self.goals.clone(), self.blank);
        let mut follow = |step: &Step| {
            goals.swap(step.from(), step.to());
            (std::mem::replace(&mut blank, step.from()) == step.to()).then_some(step.from() as u16)
        };
        let route = steps.iter().map(&mut follow).collect::<Option<BlankPath>>()?;
        goals.iter().zip(0..).all(|(&goal, cell)| goal == cell).then_some(route)
    }
}

fn squared_distance(shape: &Shape, from: usize, to: usize) -> i64 {
    let (from, to) = (shape.position(from), shape.position(to));
    (from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2)) as i64
}

fn swap_cost(shape: &Shape, goals: &[u16], a: usize, b: usize) -> i64 {
    let cost = |cell, owner: usize| squared_distance(shape, cell, goals[owner].into());
    cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b)
}

/// Swaps the goals of equal tiles where that shortens their ways. Squares make the ways even and uncrossed.
fn untangle(shape: &Shape, cells: &[usize], goals: &mut [u16]) {
    for _ in 0..4 {
        let mut gap = cells.len() - 1;
        while gap > 0 {
            for (&a, &b) in cells.iter().zip(&cells[gap..]) {
                if swap_cost(shape, goals, a, b) < 0 {
                    goals.swap(a, b);
                }
            }
            gap -= gap.div_ceil(12);
        }
    }
}
