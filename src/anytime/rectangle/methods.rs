//! The methods for one rectangle, each run until it ends or its time does.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::area::Area;
use super::construct::construct;
use super::grid::Grid;
use super::lookahead::{self, look_ahead};
use super::patches::Patches;
use super::windows::Windows;
use crate::anytime::SearchContext;
use crate::anytime::assignment::{BlankPath, GoalAssignment};
use crate::anytime::beam::{BeamResult, BeamWidth, FittedBeam, GridShape};
use crate::platform::{Instant, locked};
use crate::search::Stop;

/// On more cells, only the area that holds the misplaced tiles is searched.
const WHOLE_BOARD_CELLS: usize = 100;
pub(super) const NARROW_LOOKAHEAD: usize = 4;
/// On more cells the beam needs the blank's goal near a corner, which a random start seldom gives it.
pub(super) const TWO_WAY_CELLS: usize = 64;
/// Tiles that are on average this near to their goals gain nothing from a lookahead.
pub(super) const NEAR: usize = 4;

/// One board, and the shortest route found for it.
pub(super) struct RectangleSolver<'a> {
    assignment: &'a GoalAssignment,
    pub start: Grid,
    /// Where the beam searches: on a large board, only where there is something to do.
    pub area: Area,
    patches: Patches,
    best: Mutex<Option<BlankPath>>,
}

impl<'a> RectangleSolver<'a> {
    pub fn new(context: &SearchContext, assignment: &'a GoalAssignment) -> Self {
        let best = context.bounds.best_steps().and_then(|steps| assignment.route(&steps));
        let start = Grid::new(context.puzzle, assignment);
        let area = if start.goals.len() > WHOLE_BOARD_CELLS { start.disturbed() } else { start.whole() };
        Self { assignment, patches: Patches::new(&start), start, area, best: Mutex::new(best) }
    }

    pub fn beam(&self) -> FittedBeam {
        FittedBeam::new(self.start.part(self.area).0)
    }

    fn best_cost(&self) -> Option<usize> {
        locked(&self.best).as_ref().map(|route| self.start.cost(route))
    }

    fn offer(&self, context: &SearchContext, route: BlankPath, method: &str) {
        context.offer(self.assignment.steps(&route), method);
        let mut best = locked(&self.best);
        if best.as_ref().is_none_or(|best| self.start.cost(&route) < self.start.cost(best)) {
            *best = Some(route);
        }
    }

    /// Constructs whatever is left to do on `grid`, and offers the route.
    pub fn finish(&self, context: &SearchContext, mut grid: Grid, method: &str) -> Result<(), Stop> {
        construct(context, &mut grid)?;
        self.offer(context, grid.route, method);
        Ok(())
    }

    /// One beam over the area. If it does not arrive, construction takes over where it came nearest.
    pub fn search_area(
        &self,
        context: &SearchContext,
        beam: &FittedBeam,
        width: BeamWidth,
    ) -> Result<BeamResult, Stop> {
        let mut grid = self.start.clone();
        let to_beat = self.best_cost().unwrap_or_else(|| 6 * grid.manhattan() + 100);
        let result = beam.search(context, &grid.part(self.area).1, to_beat, width);
        grid.follow(self.area, &result.route);
        let method = format!("beam(width={})", result.width);
        match result.is_solved {
            true => self.offer(context, grid.route, &method),
            false => self.finish(context, grid, &format!("{method}+construction"))?,
        }
        result.stop.map(|()| result)
    }

    /// One beam from the goal to the start. The ranking errs differently from that end, so two beams that go
    /// opposite ways find more than one of twice the width.
    pub fn search_backwards(&self, context: &SearchContext, width: BeamWidth) -> Result<(), Stop> {
        let ((shape, goals), Some(to_beat)) = (self.start.part(self.area), self.best_cost()) else {
            return Ok(());
        };
        let mut inverse = vec![0; goals.len()];
        goals.iter().enumerate().for_each(|(cell, &goal)| inverse[usize::from(goal)] = cell as u8);
        let beam = FittedBeam::new(GridShape { home: inverse[shape.home].into(), ..shape });
        let result = beam.search(context, &inverse, to_beat, width);
        if result.is_solved {
            let route: BlankPath =
                [shape.home as u16].into_iter().chain(result.route).rev().skip(1).collect();
            let mut grid = self.start.clone();
            grid.follow(self.area, &route);
            self.offer(context, grid.route, &format!("beam(width={})", result.width));
        }
        result.stop
    }

    /// Returns false if the beam does not suit the board, as on a long and thin one.
    pub fn widen_beams(&self, context: &SearchContext) -> Result<bool, Stop> {
        const NARROWEST: usize = 256;
        // The short runs give early answers and tell the long ones how many layers to divide their time among.
        let (beam, mut width) = (self.beam(), BeamWidth::Fixed(NARROWEST));
        loop {
            let (started, before) = (Instant::now(), self.best_cost());
            if matches!(width, BeamWidth::Paced) && self.area.cells() <= TWO_WAY_CELLS {
                context.for_share(0.5, |context| self.search_backwards(context, width))?;
            }
            let result = self.search_area(context, &beam, width)?;
            let is_useless = result.is_lost && self.best_cost() == before && result.width == NARROWEST;
            if result.is_widest || is_useless {
                return Ok(!is_useless);
            }
            width = match width {
                BeamWidth::Fixed(width) if 60 * started.elapsed() < context.time_left() => {
                    BeamWidth::Fixed(8 * width)
                }
                _ => BeamWidth::Paced,
            };
        }
    }

    /// Looks ahead while the tiles are far from home, solves patches once they are near, and constructs what is left.
    pub fn approach_and_finish(&self, context: &SearchContext, width: usize) -> Result<(), Stop> {
        let (mut grid, mut methods) = (self.start.clone(), Vec::new());
        if !grid.is_within(NEAR) {
            context.stage(0.75, |context| look_ahead(context, &mut grid, width))?;
            methods.push(format!("lookahead(width={width})"));
        }
        if grid.is_within(2 * NEAR) {
            // After a lookahead, its width matters far more than this one.
            let width = if methods.is_empty() { 8 * width } else { 24 + 2 * width };
            context.stage(0.8, |context| self.patches.solve(context, &mut grid, width))?;
            methods.push(format!("patches(width={width})"));
        }
        if grid.manhattan() > 0 {
            methods.push("construction".into());
        }
        self.finish(context, grid, &methods.join("+"))
    }

    /// Each thread widens its lookaheads until one takes the rest of the time. Their luck differs by a few per cent.
    pub fn widen_lookaheads(&self, context: &SearchContext) -> Result<(), Stop> {
        let turn = AtomicUsize::new(1);
        context.on_all_threads(|context| {
            let widest = (context.memory() / 2 / lookahead::BYTES_A_NODE).min(1 << 16);
            let mut width = NARROW_LOOKAHEAD * turn.fetch_add(1, Relaxed);
            while width <= widest && context.counters.left() > 1000 * width as u64 {
                let started = Instant::now();
                self.approach_and_finish(context, width)?;
                let expansion = 0.75 * context.time_left().as_secs_f64() / started.elapsed().as_secs_f64();
                if expansion < 1.25 {
                    break;
                }
                width = (width as f64 * if expansion > 64.0 { 8.0 } else { expansion }) as usize;
            }
            Ok(())
        })
    }

    pub fn shorten_windows(&self, context: &SearchContext) -> Result<(), Stop> {
        let Some(mut route) = locked(&self.best).clone() else {
            return Ok(());
        };
        // Copying and replaying a long route takes a while, and has to fit in the time too.
        let time = context.time_left().saturating_sub(Duration::from_nanos(30 * route.len() as u64));
        let context = &SearchContext { limits: context.limits.clone().time(time), ..context.clone() };
        let (windows, mut width, mut pass) = (Windows::new(&self.start), 16, 0);
        while width <= 1 << 17 && !route.is_empty() {
            let before = route.len();
            let stop = windows.shorten(context, &mut route, pass, width);
            if route.len() < before {
                self.offer(context, route.clone(), "construction+windows");
            }
            stop?;
            // Other cuts at the same width are cheaper than a wider beam, for as long as they gain.
            width *= if 100 * (before - route.len()) < before { 2 } else { 1 };
            pass += 1;
        }
        Ok(())
    }
}
