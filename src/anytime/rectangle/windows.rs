//! Shortens a long route by solving stretches of it again.
//!
//! While the blank stays in a small area, its moves solve a small puzzle. The beam looks for a shorter solution to
//! that one, and drops only boards that cannot give one until it is full, so a short window is solved exactly.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::area::Area;
use super::grid::Grid;
use crate::anytime::SearchContext;
use crate::anytime::assignment::{BlankPath, extend_route};
use crate::anytime::beam::{BeamWidth, FittedBeams, GridShape};
use crate::platform::locked;
use crate::search::Stop;

/// The side of a window's area, where the board is wide enough.
const SIDE: usize = 8;
const MOST_MOVES: usize = 200;

/// The moves `from..to` of a route, which stay inside `area`.
struct Window {
    from: usize,
    to: usize,
    area: Area,
    /// The moves beyond the Manhattan distance, which is the most that can be saved.
    slack: usize,
}

pub(super) struct Windows<'a> {
    grid: &'a Grid,
    beams: FittedBeams,
}

impl<'a> Windows<'a> {
    /// For routes that begin at `grid`.
    pub fn new(grid: &'a Grid) -> Self {
        let rows = grid.rows.min(SIDE * SIDE / grid.columns.min(SIDE));
        let columns = grid.columns.min(SIDE * SIDE / grid.rows.min(SIDE));
        Self { grid, beams: FittedBeams::new(grid.shape_of(rows, columns)) }
    }

    /// Goes over `route` once, the most wasteful windows first, and keeps what it has gained when stopped.
    /// Different values of `pass` cut the route in different places.
    pub fn shorten(
        &self,
        context: &SearchContext,
        route: &mut BlankPath,
        pass: usize,
        width: usize,
    ) -> Result<(), Stop> {
        let cells = [&[self.grid.blank() as u16], &route[..]].concat();
        let mut windows = self.cut(context, &cells, pass)?;
        windows.sort_by_key(|window| std::cmp::Reverse(window.slack * 256 / (window.to - window.from)));
        let (next, shortcuts) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let stop = context.on_all_threads(|context| {
            while let Some(window) = windows.get(next.fetch_add(1, Relaxed)) {
                let (goals, home) = self.puzzle_of(&cells[window.from..=window.to], window.area);
                let beam = self.beams.for_home(home);
                let result = beam.search(context, &goals, window.to - window.from, BeamWidth::Fixed(width));
                if result.is_solved {
                    locked(&shortcuts).push((window, result.route));
                }
                result.stop?;
            }
            Ok(())
        });
        let mut shortcuts = shortcuts.into_inner().unwrap_or_else(PoisonError::into_inner);
        shortcuts.sort_by_key(|(window, _)| window.from);
        route.clear();
        let (mut add, mut done) = (|cell| extend_route(route, self.grid.blank(), cell), 0);
        for (window, shortcut) in shortcuts {
            cells[done + 1..=window.from].iter().for_each(|&cell| add(cell.into()));
            shortcut.into_iter().for_each(|cell| add(window.area.global(cell.into(), self.grid.columns)));
            done = window.to;
        }
        cells[done + 1..].iter().for_each(|&cell| add(cell.into()));
        stop
    }

    fn cut(&self, context: &SearchContext, cells: &[u16], pass: usize) -> Result<Vec<Window>, Stop> {
        let (GridShape { rows, columns, .. }, longest) = (self.beams.shape, MOST_MOVES - pass * 37 % 64);
        let (mut windows, mut from) = (Vec::new(), pass * 23 % 61);
        while from + 1 < cells.len() {
            context.limits.check()?;
            let (mut low, mut to) = (self.grid.position(cells[from].into()), from);
            let mut high = low;
            while let Some(&cell) = cells.get(to + 1).filter(|_| to - from < longest) {
                let (row, column) = self.grid.position(cell.into());
                let wider = ((low.0.min(row), low.1.min(column)), (high.0.max(row), high.1.max(column)));
                if wider.1.0 - wider.0.0 >= rows || wider.1.1 - wider.0.1 >= columns {
                    break;
                }
                ((low, high), to) = (wider, to + 1);
            }
            let centred = |low: usize, high: usize, size: usize, whole: usize| {
                (low + high + 1).saturating_sub(size).div_ceil(2).min(whole - size)
            };
            let top = centred(low.0, high.0, rows, self.grid.rows);
            let area = Area { top, left: centred(low.1, high.1, columns, self.grid.columns), rows, columns };
            let (goals, home) = self.puzzle_of(&cells[from..=to], area);
            let tiles = goals.iter().enumerate().filter(|&(_, &goal)| usize::from(goal) != home);
            let manhattan: i32 =
                tiles.map(|(cell, &goal)| self.beams.shape.distance(cell, goal.into())).sum();
            if to - from > manhattan as usize {
                windows.push(Window { from, to, area, slack: to - from - manhattan as usize });
            }
            from = to;
        }
        Ok(windows)
    }

    /// The board that the blank solves by passing through `cells`, and the cell in which it ends.
    fn puzzle_of(&self, cells: &[u16], area: Area) -> (Vec<u8>, usize) {
        let local = |cell: u16| area.local(cell.into(), self.grid.columns);
        let mut goals: Vec<u8> = (0..area.cells()).map(|cell| cell as u8).collect();
        cells.windows(2).rev().for_each(|step| goals.swap(local(step[0]), local(step[1])));
        (goals, local(cells[cells.len() - 1]))
    }
}
