//! Rectangles with at least two rows and two columns: which method gets the time, by the board's size.

mod construct;
mod drift;
mod grid;
mod windows;

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use construct::construct;
use drift::drift;
use grid::Grid;
use windows::Windows;

use super::Work;
use super::beam::{Searcher, Width};
use super::labelling::{Labelling, Route};
use crate::search::Stop;

/// The most cells that the beam takes whole for a first solution, and when it has time.
const QUICK_CORE: usize = 100;
const WHOLE_CELLS: usize = 256;

/// One board, and the shortest route found for it.
struct Rectangle<'a> {
    labelling: &'a Labelling,
    start: Grid,
    best: Mutex<Option<Route>>,
}

pub(super) fn first_solution(work: &Work, labelling: &Labelling) -> Result<(), Stop> {
    let rectangle = Rectangle::new(work, labelling);
    let cells = rectangle.start.goals.len();
    if cells <= QUICK_CORE {
        rectangle.finish(work, rectangle.start.clone(), "construction")?;
        let (frame, _) = rectangle.start.part(rectangle.start.whole());
        rectangle.search_whole(work, &Searcher::new(frame), Width::Fixed((4096 / cells).min(200))).map(drop)
    } else {
        rectangle.drift_and_construct(work, drift::env("QW", 4.) as usize)
    }
}

pub(super) fn improve(work: &Work, labelling: &Labelling) -> Result<(), Stop> {
    let rectangle = Rectangle::new(work, labelling);
    if rectangle.start.goals.len() <= drift::env("WHOLE", WHOLE_CELLS as f32) as usize {
        rectangle.widen_beams(work)
    } else {
        work.for_share(drift::env("DS", 0.5) as f64, |work| rectangle.widen_drifts(work))?;
        rectangle.shorten_windows(work)
    }
}

impl<'a> Rectangle<'a> {
    fn new(work: &Work, labelling: &'a Labelling) -> Self {
        let best = work.bracket.best_steps().and_then(|steps| labelling.route(&steps));
        Self { labelling, start: Grid::new(work.puzzle.shape(), labelling), best: Mutex::new(best) }
    }

    fn best_length(&self) -> Option<usize> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(Vec::len)
    }

    fn offer(&self, work: &Work, route: Route, method: &str) {
        work.offer(self.labelling.steps(&route), method);
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| route.len() < best.len()) {
            *best = Some(route);
        }
    }

    /// Constructs whatever is left to do on `grid`, and offers the route.
    fn finish(&self, work: &Work, mut grid: Grid, method: &str) -> Result<(), Stop> {
        construct(work, &mut grid, 0)?;
        self.offer(work, grid.route, method);
        Ok(())
    }

    /// One beam over the whole board. Returns whether a wider one is possible.
    fn search_whole(&self, work: &Work, searcher: &Searcher, width: Width) -> Result<bool, Stop> {
        let (mut grid, area) = (self.start.clone(), self.start.whole());
        let to_beat = self.best_length().unwrap_or(6 * grid.manhattan() + 100);
        let attempt = searcher.search(work, &grid.part(area).1, to_beat, width);
        grid.follow(area, &attempt.route);
        let method = format!("beam(width={})", attempt.width);
        if drift::env("V", 0.) > 0. {
            eprintln!("{method} {} md {} left {:?}", grid.route.len(), grid.manhattan(), work.time_left());
        }
        if attempt.is_solved {
            self.offer(work, grid.route, &method);
        } else {
            self.finish(work, grid, &method)?;
        }
        attempt.stop.map(|()| !attempt.is_widest)
    }

    fn widen_beams(&self, work: &Work) -> Result<(), Stop> {
        let searcher = Searcher::new(self.start.part(self.start.whole()).0);
        // The short runs give early answers and tell the long one how many layers to divide its time among.
        let mut width = 256;
        loop {
            let started = Instant::now();
            if !self.search_whole(work, &searcher, Width::Fixed(width))? {
                return Ok(());
            }
            if 60 * started.elapsed() > work.time_left() {
                break;
            }
            width *= 8;
        }
        while self.search_whole(work, &searcher, Width::Paced)? {}
        Ok(())
    }

    /// Drifts, constructs the outside, and gives the rest to the beam.
    fn drift_and_construct(&self, work: &Work, width: usize) -> Result<(), Stop> {
        let mut grid = self.start.clone();
        // A drift that is cut short has still done some good, and construction needs none of the node limit.
        match work.for_share(0.8, |work| drift(work, &mut grid, width)) {
            Ok(()) | Err(Stop::Nodes) => {}
            Err(stop) => return Err(stop),
        }
        let core = construct(work, &mut grid, 64)?;
        let (frame, goals) = grid.part(core);
        if work.time_left().as_millis() > 50 {
            let attempt = Searcher::new(frame).search(work, &goals, 1000, Width::Fixed(width.clamp(32, 256)));
            grid.follow(core, &attempt.route);
        }
        if drift::env("V", 0.) > 0. {
            eprintln!("built {} {:?}", grid.route.len(), work.time_left());
        }
        self.finish(work, grid, "construction")
    }

    /// Each thread widens its drifts until one takes the rest of the time.
    fn widen_drifts(&self, work: &Work) -> Result<(), Stop> {
        let turn = std::sync::atomic::AtomicUsize::new(0);
        work.on_all_threads(|work| {
            let mut width = 8 + turn.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            loop {
                let started = Instant::now();
                self.drift_and_construct(work, width)?;
                let growth = 0.7 * work.time_left().as_secs_f64() / started.elapsed().as_secs_f64();
                width = (width as f64 * if growth > 64.0 { 8.0 } else { growth }) as usize;
                if growth < 1.2 || width > (work.memory() / 2 / drift::BYTES_A_NODE).min(1 << 16) {
                    return Ok(());
                }
            }
        })
    }

    fn shorten_windows(&self, work: &Work) -> Result<(), Stop> {
        let Some(mut route) = self.best.lock().unwrap_or_else(PoisonError::into_inner).clone() else {
            return Ok(());
        };
        let (windows, mut width) = (Windows::new(&self.start), drift::env("WW", 16.) as usize);
        // Copying and replaying a long route takes a while, and has to fit in the time too.
        let reserve = std::time::Duration::from_nanos(30 * route.len() as u64);
        let work = &Work {
            limits: work.limits.clone().time(work.time_left().saturating_sub(reserve)),
            ..work.clone()
        };
        for pass in 0..40 {
            let before = route.len();
            let stop = windows.shorten(work, &mut route, pass, width);
            if drift::env("V", 0.) > 0. {
                eprintln!("windows w{width} {} {:?}", route.len(), work.time_left());
            }
            if route.len() < before {
                self.offer(work, route.clone(), "construction+windows");
            }
            stop?;
            if 100 * (before - route.len()) < before {
                width = (2 * width).min(1 << 17);
            }
        }
        Ok(())
    }
}
