//! Rectangles with at least two rows and two columns: which method gets the time, by the board's size.

mod blocks;
mod construct;
mod drift;
mod grid;
mod relief;
mod windows;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use blocks::Blocks;
use construct::construct;
use drift::drift;
use grid::{Area, Grid};
use windows::Windows;

use super::Work;
use super::beam::{Attempt, Frame, Searcher, Width};
use super::labelling::{Labelling, Route};
use crate::platform::{Instant, locked};
use crate::search::Stop;

/// The most cells on which a first solution waits for a narrow beam, and for a narrow drift.
const QUICK_BEAM_CELLS: usize = 100;
const QUICK_DRIFT_CELLS: usize = 1600;
const NARROW_DRIFT: usize = 4;
/// On more cells the beam needs the blank's goal near a corner, which a random start seldom gives it.
const TWO_WAY_CELLS: usize = 64;
/// Tiles that are on average this near to their goals gain nothing from a drift.
const NEAR: usize = 4;

/// One board, and the shortest route found for it.
struct Rectangle<'a> {
    labelling: &'a Labelling,
    start: Grid,
    /// Where the beam searches: on a large board, only where there is something to do.
    area: Area,
    blocks: Blocks,
    best: Mutex<Option<Route>>,
}

pub(super) fn first_solution(work: &Work, labelling: &Labelling) -> Result<(), Stop> {
    let rectangle = Rectangle::new(work, labelling);
    rectangle.finish(work, rectangle.start.clone(), "construction")?;
    let cells = rectangle.area.cells();
    if cells <= QUICK_BEAM_CELLS {
        rectangle.search_area(work, &rectangle.searcher(), Width::Fixed((4096 / cells).min(200)))?;
    } else if cells <= QUICK_DRIFT_CELLS || rectangle.start.is_within(NEAR) {
        rectangle.drift_and_construct(work, NARROW_DRIFT)?;
    }
    Ok(())
}

pub(super) fn improve(work: &Work, labelling: &Labelling) -> Result<(), Stop> {
    let rectangle = Rectangle::new(work, labelling);
    if rectangle.area.cells() <= Frame::MAX_CELLS && rectangle.widen_beams(work)? {
        return Ok(());
    }
    work.for_share(0.75, |work| rectangle.widen_drifts(work))?;
    rectangle.shorten_windows(work)
}

pub(super) fn scout(work: &Work, labelling: &Labelling, nodes: usize) -> Result<(), Stop> {
    let rectangle = Rectangle::new(work, labelling);
    if rectangle.area.cells() > TWO_WAY_CELLS {
        return Ok(());
    }
    let width = Width::Fixed(nodes / 2 / work.bounds.lower_bound().max(1) as usize);
    rectangle.search_area(work, &rectangle.searcher(), width)?;
    if work.bounds.is_closed() { Ok(()) } else { rectangle.search_backwards(work, width) }
}

impl<'a> Rectangle<'a> {
    fn new(work: &Work, labelling: &'a Labelling) -> Self {
        let best = work.bounds.best_steps().and_then(|steps| labelling.route(&steps));
        let start = Grid::new(work.puzzle.shape(), labelling);
        let area = if start.goals.len() > QUICK_BEAM_CELLS { start.disturbed() } else { start.whole() };
        Self { labelling, blocks: Blocks::new(&start), start, area, best: Mutex::new(best) }
    }

    fn searcher(&self) -> Searcher {
        Searcher::new(self.start.part(self.area).0)
    }

    fn best_length(&self) -> Option<usize> {
        locked(&self.best).as_ref().map(Vec::len)
    }

    fn offer(&self, work: &Work, route: Route, method: &str) {
        work.offer(self.labelling.steps(&route), method);
        let mut best = locked(&self.best);
        if best.as_ref().is_none_or(|best| route.len() < best.len()) {
            *best = Some(route);
        }
    }

    /// Constructs whatever is left to do on `grid`, and offers the route.
    fn finish(&self, work: &Work, mut grid: Grid, method: &str) -> Result<(), Stop> {
        construct(work, &mut grid)?;
        self.offer(work, grid.route, method);
        Ok(())
    }

    /// One beam over the area. If it does not arrive, construction takes over where it came nearest.
    fn search_area(&self, work: &Work, searcher: &Searcher, width: Width) -> Result<Attempt, Stop> {
        let mut grid = self.start.clone();
        let to_beat = self.best_length().unwrap_or_else(|| 6 * grid.manhattan() + 100);
        let attempt = searcher.search(work, &grid.part(self.area).1, to_beat, width);
        grid.follow(self.area, &attempt.route);
        let method = format!("beam(width={})", attempt.width);
        match attempt.is_solved {
            true => self.offer(work, grid.route, &method),
            false => self.finish(work, grid, &format!("{method}+construction"))?,
        }
        attempt.stop.map(|()| attempt)
    }

    /// One beam from the goal to the start. The ranking errs differently from that end, so two beams that go
    /// opposite ways find more than one of twice the width.
    fn search_backwards(&self, work: &Work, width: Width) -> Result<(), Stop> {
        let ((frame, goals), Some(to_beat)) = (self.start.part(self.area), self.best_length()) else {
            return Ok(());
        };
        let mut inverse = vec![0; goals.len()];
        goals.iter().enumerate().for_each(|(cell, &goal)| inverse[usize::from(goal)] = cell as u8);
        let searcher = Searcher::new(Frame { home: inverse[frame.home].into(), ..frame });
        let attempt = searcher.search(work, &inverse, to_beat, width);
        if attempt.is_solved {
            let route: Route = [frame.home as u16].into_iter().chain(attempt.route).rev().skip(1).collect();
            let mut grid = self.start.clone();
            grid.follow(self.area, &route);
            self.offer(work, grid.route, &format!("beam(width={})", attempt.width));
        }
        attempt.stop
    }

    /// Returns false if the beam does not suit the board, as on a long and thin one.
    fn widen_beams(&self, work: &Work) -> Result<bool, Stop> {
        const NARROWEST: usize = 256;
        // The short runs give early answers and tell the long ones how many layers to divide their time among.
        let (searcher, mut width) = (self.searcher(), Width::Fixed(NARROWEST));
        loop {
            let (started, before) = (Instant::now(), self.best_length());
            if matches!(width, Width::Paced) && self.area.cells() <= TWO_WAY_CELLS {
                work.for_share(0.5, |work| self.search_backwards(work, width))?;
            }
            let attempt = self.search_area(work, &searcher, width)?;
            let is_useless = attempt.is_lost && self.best_length() == before && attempt.width == NARROWEST;
            if attempt.is_widest || is_useless {
                return Ok(!is_useless);
            }
            width = match width {
                Width::Fixed(width) if 60 * started.elapsed() < work.time_left() => Width::Fixed(8 * width),
                _ => Width::Paced,
            };
        }
    }

    /// Drifts while the tiles are far from home, solves blocks once they are near, and constructs what is left.
    fn drift_and_construct(&self, work: &Work, width: usize) -> Result<(), Stop> {
        // A stage that is cut short has still done some good, and construction needs none of the node limit.
        let stage = |share, task: &mut dyn FnMut(&Work) -> Result<(), Stop>| match work.for_share(share, task)
        {
            Err(Stop::Nodes) => Ok(()),
            end => end,
        };
        let (mut grid, mut methods) = (self.start.clone(), Vec::new());
        if !grid.is_within(NEAR) {
            stage(0.75, &mut |work| drift(work, &mut grid, width))?;
            methods.push(format!("drift(width={width})"));
        }
        if grid.is_within(2 * NEAR) {
            // After a drift, its width matters far more than this one.
            let width = if methods.is_empty() { 8 * width } else { 24 + 2 * width };
            stage(0.8, &mut |work| self.blocks.solve(work, &mut grid, width))?;
            methods.push(format!("blocks(width={width})"));
        }
        if grid.manhattan() > 0 {
            methods.push("construction".into());
        }
        self.finish(work, grid, &methods.join("+"))
    }

    /// Each thread widens its drifts until one takes the rest of the time. Their luck differs by a few per cent.
    fn widen_drifts(&self, work: &Work) -> Result<(), Stop> {
        let turn = AtomicUsize::new(1);
        work.on_all_threads(|work| {
            let widest = (work.memory() / 2 / drift::BYTES_A_NODE).min(1 << 16);
            let mut width = NARROW_DRIFT * turn.fetch_add(1, Relaxed);
            while width <= widest && work.counters.left() > 1000 * width as u64 {
                let started = Instant::now();
                self.drift_and_construct(work, width)?;
                let growth = 0.75 * work.time_left().as_secs_f64() / started.elapsed().as_secs_f64();
                if growth < 1.25 {
                    break;
                }
                width = (width as f64 * if growth > 64.0 { 8.0 } else { growth }) as usize;
            }
            Ok(())
        })
    }

    fn shorten_windows(&self, work: &Work) -> Result<(), Stop> {
        let Some(mut route) = locked(&self.best).clone() else {
            return Ok(());
        };
        // Copying and replaying a long route takes a while, and has to fit in the time too.
        let time = work.time_left().saturating_sub(Duration::from_nanos(30 * route.len() as u64));
        let work = &Work { limits: work.limits.clone().time(time), ..work.clone() };
        let (windows, mut width, mut pass) = (Windows::new(&self.start), 16, 0);
        while width <= 1 << 17 && !route.is_empty() {
            let before = route.len();
            let stop = windows.shorten(work, &mut route, pass, width);
            if route.len() < before {
                self.offer(work, route.clone(), "construction+windows");
            }
            stop?;
            // Other cuts at the same width are cheaper than a wider beam, for as long as they gain.
            width *= if 100 * (before - route.len()) < before { 2 } else { 1 };
            pass += 1;
        }
        Ok(())
    }
}
