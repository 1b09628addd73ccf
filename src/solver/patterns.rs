//! Pattern databases by name: the textbook heuristic `pdb`, and building a puzzle's strongest tables.

use super::Solver;
use super::job::Job;
use crate::bounds::Watch;
use crate::heuristic::{Estimator, Fault, IncrementalEstimate, PdbEstimate, TermEstimate, unfit};
use crate::options::Options;
use crate::pdb::{Layout, MOST_CELLS, Partition, shown_tiles};
use crate::platform::{Cores, Instant};
use crate::puzzle::{BLANK, Puzzle, Tile};
use crate::search::{Cost, Limits, Stop};
use crate::store::Loaded;

impl Solver {
    /// The heuristic `pdb` for `groups` of tiles, or for a default partition, and the bytes that it holds.
    pub(super) fn pdb_term(
        &self,
        puzzle: &Puzzle,
        groups: Option<&[Vec<Tile>]>,
        options: &Options,
        limits: &Limits,
        watch: &Watch,
    ) -> Result<(TermEstimate<'static>, u64), Fault> {
        let (layout, goal) = layout_and_goal(puzzle)?;
        let partition = groups.map(|groups| classes_of(groups, &goal)).transpose()?;
        let (layout, cores) = (layout.in_whole_numbers(), Cores::new(options.thread_count()));
        match self.store.fixed(layout, partition, limits, &cores, watch) {
            Ok(loaded) => Ok((term(puzzle, &loaded), loaded.bytes())),
            Err(Stop::Memory) => Err(Fault::Stopped(
                Stop::Memory,
                "the tables for pdb do not fit the memory limit; try smaller groups".into(),
            )),
            Err(stop) => Err(stop.into()),
        }
    }

    /// For the project's benchmark, and no part of the interface: the tables' entries, their bytes, and their reads.
    #[doc(hidden)]
    pub fn table_meters(&self) -> (u64, u64, u64) {
        let held = self.store.held();
        let entries =
            held.iter().flat_map(|held| &held.tables.tables).map(|table| table.index().entries()).sum();
        let lookups = self.store.lookups.load(std::sync::atomic::Ordering::Relaxed);
        (entries, held.iter().map(|held| held.bytes()).sum(), lookups)
    }

    /// Builds or loads the strongest tables for the puzzle's shape and goal that fit, and names their first partitions.
    #[cfg(feature = "cli")]
    pub(crate) fn build_tables(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
    ) -> Result<(String, u64), Fault> {
        let (layout, goal) = layout_and_goal(puzzle)?;
        if layout.tile_count() == 0 {
            return Err(Fault::Invalid("a board without tiles has no tables".into()));
        }
        let limits = table_limits(puzzle, &options.limits(watch));
        let slot = self.store.slot(layout, false, limits.memory.unwrap_or(u64::MAX));
        let cores = Cores::new(options.thread_count());
        self.store.upgrade(&slot, true, &limits, &cores, watch)?;
        let too_large =
            || Fault::Stopped(Stop::Memory, "no tables for this puzzle fit the memory limit".into());
        let loaded = slot.loaded().0.ok_or_else(too_large)?;
        // Smaller boards are seldom worth a second search.
        if slot.layout.is_incremental() && slot.layout.tile_count() >= 24 {
            self.store.build_backward(
                &slot,
                inverse_layouts(puzzle, &slot.layout),
                &limits,
                &cores,
                watch,
            )?;
        }
        let leading = loaded.tables.covers.iter().take(crate::pdb::LEADING_COVERS);
        Ok((loaded.tables.describe(leading, &goal), loaded.bytes()))
    }
}

impl Job<'_> {
    /// Additive tables for the beam, unless a limit comes first.
    pub fn small_tables(&self, partition: Partition, limits: &Limits, cores: &Cores) -> Option<PdbEstimate> {
        let (started, layout) = (Instant::now(), Layout::of(self.puzzle)?);
        let layout = layout.in_whole_numbers();
        let loaded = self.store.fixed(layout, Some(partition), limits, cores, self.watch);
        self.methods().table_time += started.elapsed();
        Some(PdbEstimate::new(loaded.ok()?.tables.clone(), self.puzzle))
    }
}

/// The layouts for searching from the goal, towards starts with the blank in each kind of cell.
#[cfg(feature = "cli")]
fn inverse_layouts(puzzle: &Puzzle, layout: &Layout) -> Vec<Layout> {
    let towards = |cell: usize| {
        let mut tiles = puzzle.goal()?.tiles().to_vec();
        tiles.swap(cell, puzzle.goal()?.blank());
        Layout::of(&puzzle.starting_from(tiles).inverse()?)
    };
    layout.unlike_cells().filter_map(towards).collect()
}

fn layout_and_goal(puzzle: &Puzzle) -> Result<(Layout, Vec<Tile>), Fault> {
    Layout::of(puzzle).map(|layout| (layout, shown_tiles(puzzle))).ok_or_else(|| match unfit("pdb", puzzle) {
        _ if puzzle.partial_goal().is_some() && puzzle.shape().cells() <= MOST_CELLS => Fault::Invalid(
            "under a goal with ?, tables need one blank, and a tile or more shown with all its copies".into(),
        ),
        Fault::Invalid(reason) if puzzle.allows().distances => {
            Fault::Invalid(format!("tables are for grids of up to {MOST_CELLS} cells: {reason}"))
        }
        fault => fault,
    })
}

/// The part of `limits` that tables get. Several blanks are searched with A*, which needs memory of its own.
pub(super) fn table_limits(puzzle: &Puzzle, limits: &Limits) -> Limits {
    let shares = if puzzle.start().count(BLANK) > 1 { 2 } else { 1 };
    Limits { memory: limits.memory.map(|memory| memory / shares), ..limits.clone() }
}

fn classes_of(groups: &[Vec<Tile>], goal: &[Tile]) -> Result<Partition, Fault> {
    let mut named = Vec::new();
    let mut class = |&tile: &Tile| match Layout::class_of(goal, tile) {
        None if tile == BLANK => {
            Err(Fault::Invalid("pdb never counts the blank; leave 0 out of its groups".into()))
        }
        None => Err(Fault::Invalid(format!("pdb names tile {tile}, which the goal does not show"))),
        Some(class) if named.contains(&class) => Err(Fault::Invalid(format!("pdb names tile {tile} twice"))),
        Some(class) => {
            named.push(class);
            Ok(class)
        }
    };
    groups
        .iter()
        .filter(|group| !group.is_empty())
        .map(|group| group.iter().map(&mut class).collect())
        .collect()
}

fn term(puzzle: &Puzzle, loaded: &Loaded) -> TermEstimate<'static> {
    let tables = PdbEstimate::new(loaded.tables.clone(), puzzle);
    TermEstimate::new(tables.to_string(), true, move |tiles: &[Tile]| {
        Ok(tables.estimate(tiles, Cost::MAX).into())
    })
}

/// Tables of whole numbers as a heuristic for the textbook searches.
pub(super) fn estimator<'a>(puzzle: &'a Puzzle, loaded: &Loaded) -> Estimator<'a> {
    let tables =
        "pdb".parse().ok().and_then(|pdb| Estimator::new(&pdb, puzzle, |_| Ok(term(puzzle, loaded))).ok());
    tables.unwrap_or_else(|| Estimator::strongest(puzzle))
}
