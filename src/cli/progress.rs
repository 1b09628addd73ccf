//! The progress bar, shown at a terminal once work has gone on for a moment.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::narrowed::NarrowedTerminal;
use crate::Progress;
use crate::platform::locked;
use crate::search::Cost;

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// Does nothing unless stderr is a terminal.
pub(super) struct Bar(Option<Mutex<BarState>>);

#[derive(Default)]
struct BarState {
    drawn: Option<ProgressBar>,
    started: Option<Instant>,
    finished: u64,
    /// How many there are to finish, where that is known.
    total: Option<u64>,
    board: BoardProgress,
}

/// What is known about the board in hand.
#[derive(Default)]
struct BoardProgress {
    bound: Option<Cost>,
    best: Option<Cost>,
    expanded: u64,
    building: Option<f64>,
    /// The fraction of the iteration that is done, and the seconds left.
    iteration: Option<(f64, f64)>,
}

impl Bar {
    pub fn new() -> Self {
        Self(std::io::stderr().is_terminal().then(Mutex::default))
    }

    fn state(&self) -> Option<MutexGuard<'_, BarState>> {
        self.0.as_ref().map(locked)
    }

    pub fn show(&self, news: &Progress) {
        let Some(mut state) = self.state() else { return };
        let board = &mut state.board;
        match *news {
            Progress::Bound(cost) => (board.bound, board.iteration) = (Some(cost), None),
            Progress::Iteration { done, seconds_left } => {
                (board.iteration, board.building) = (Some((done, seconds_left)), None)
            }
            Progress::Best(cost) => board.best = Some(cost),
            Progress::Expanded(count) => board.expanded = count,
            Progress::Building(done) => board.building = Some(done).filter(|&done| done < 1.0),
            Progress::Notice(_) => {}
        }
        state.draw();
    }

    /// Lets the bar show the share of `total` that is finished.
    pub fn expect(&self, total: u64) {
        self.state().into_iter().for_each(|mut state| state.total = Some(total));
    }

    /// Counts a finished board of a batch, and forgets what was known about it.
    pub fn next_board(&self) {
        if let Some(mut state) = self.state() {
            (state.finished, state.board) = (state.finished + 1, BoardProgress::default());
            state.draw();
        }
    }

    /// Takes the bar off the screen to make room for `write`. It comes back if the work goes on.
    pub fn hide_for<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut state = self.state();
        state.iter_mut().for_each(|state| state.erase());
        write()
    }

    pub fn clear(&self) {
        self.hide_for(|| ());
    }

    /// Like `clear`, but does not wait for a writer that a full terminal has blocked.
    pub fn abandon(&self) {
        self.0.iter().flat_map(Mutex::try_lock).for_each(|mut state| state.erase());
    }
}

impl BarState {
    fn erase(&mut self) {
        self.started = None;
        self.drawn.take().inspect(|bar| bar.finish_and_clear());
    }

    fn draw(&mut self) {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if elapsed < PATIENCE {
            return;
        }
        let bar = self.drawn.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed:>3} [{bar:20}] {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            let bar = ProgressBar::with_draw_target(Some(STEPS), NarrowedTerminal::stderr());
            let bar = bar.with_style(style).with_elapsed(elapsed);
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        });
        let BoardProgress { bound, best, expanded, building, iteration } = self.board;
        let closed_in = bound.zip(best).map(|(bound, best)| f64::from(bound) / f64::from(best.max(1)));
        let share = self.total.filter(|_| self.finished > 0).map(|total| self.finished as f64 / total as f64);
        bar.set_position(
            (share.or(building).or(iteration.map(|(done, _)| done)).or(closed_in).unwrap_or(0.0)
                * STEPS as f64) as u64,
        );
        let parts = [
            (self.finished > 0).then(|| match self.total {
                Some(total) => format!("{} of {} done", HumanCount(self.finished), HumanCount(total)),
                None => format!("{} done", HumanCount(self.finished)),
            }),
            building.map(|done| format!("building tables {:.0}%", 100.0 * done)),
            best.map(|cost| format!("best {cost}")),
            bound.map(|cost| format!("at least {cost}")),
            iteration.map(|(done, left)| {
                format!(
                    "iteration about {:.0}% done, {:#} left",
                    100.0 * done,
                    HumanDuration(Duration::from_secs(left as u64))
                )
            }),
            (expanded > 0).then(|| format!("{} expanded", HumanCount(expanded))),
        ];
        bar.set_message(parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    }
}
