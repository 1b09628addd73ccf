//! What one table is a table of, in a form that groups of the same outline share.

use super::cohorts::{RECORD_HEAD, choose};
use super::orders::{self, MOST_LABELS, MOST_TILES, WORD};
use super::symmetry::Symmetry;
use super::{Class, Encoding, Layout, MOST_CELLS, cells_of};
use crate::puzzle::Dice;
use crate::search::Cost;

/// A weighted table is built from placements of a byte a tile, and one for the blank, in a `u64`.
pub(super) const MOST_WEIGHTED_TILES: usize = 7;

/// A group's goal, turned by one of the shape's symmetries.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    /// How many tiles have each label. Patterns that agree in this share an index.
    pub counts: Vec<u8>,
    /// The label at home in each cell, from 1 in order of appearance; 0 for a cell outside the group.
    pub labels: Vec<u8>,
    /// The first cell of each region where the blank may end.
    pub blanks: u64,
    /// What a move of each label costs; empty where every move costs 1.
    pub costs: Vec<Cost>,
}

/// How a group of a layout is read in a pattern's table.
#[derive(Clone)]
pub(super) struct Placement {
    /// Where each of the layout's cells lies in the pattern.
    pub cells: [u8; MOST_CELLS],
    /// The layout's cell for each of the pattern's.
    pub sources: Vec<u8>,
    /// Each class's label, or 0.
    pub labels: [u8; MOST_CELLS + 1],
}

impl Pattern {
    /// The least of the group's images, so that groups which are images of each other get one table.
    pub(super) fn of(layout: &Layout, symmetries: &[Symmetry], group: &[Class]) -> (Self, Placement) {
        let occupied: u64 = group.iter().map(|&class| layout.cells_for(Some(class))).sum();
        let touching = layout.touching();
        let regions: Vec<u64> =
            layout.regions(&touching, occupied).filter(|region| region & layout.blank_ends() != 0).collect();
        let image = |symmetry: &Symmetry| {
            let mut sources: Vec<u8> = (0..symmetry.len() as u8).collect();
            sources.sort_by_key(|&cell| symmetry[usize::from(cell)]);
            let (mut label_of, mut counts, mut costs) = ([0; MOST_CELLS + 1], Vec::new(), Vec::new());
            let label = |&source: &u8| {
                let Some(class) = layout.homes[usize::from(source)].filter(|class| group.contains(class))
                else {
                    return 0;
                };
                let label = &mut label_of[usize::from(class)];
                if *label == 0 {
                    counts.push(0);
                    costs.extend(layout.costs.get(usize::from(class)));
                    *label = counts.len() as u8;
                }
                counts[usize::from(*label) - 1] += 1;
                *label
            };
            let labels = sources.iter().map(label).collect();
            let first_cell = |&region: &u64| cells_of(region).map(|cell| 1 << symmetry[cell]).min();
            let blanks = regions.iter().filter_map(first_cell).sum();
            let cells = std::array::from_fn(|cell| symmetry.get(cell).copied().unwrap_or(0));
            (Self { counts, labels, blanks, costs }, Placement { cells, sources, labels: label_of })
        };
        symmetries.iter().map(image).min_by(|a, b| a.0.cmp(&b.0)).expect("the identity is a symmetry")
    }

    pub(super) fn mask(&self) -> u64 {
        self.labels.iter().enumerate().map(|(cell, &label)| u64::from(label != 0) << cell).sum()
    }
}

/// What a table will take, known before anything is built. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub masks: f64,
    pub entries: f64,
    pub table: f64,
    /// Shared by the tables with the same counts.
    pub index: f64,
    /// Needed only while building.
    pub scratch: f64,
}

impl Footprint {
    /// `None` if the group has too many tiles to be indexed at all.
    pub fn of(layout: &Layout, counts: &[u8]) -> Option<Self> {
        let (cells, tiles) = (layout.shape.cells(), counts.iter().map(|&count| usize::from(count)).sum());
        let most = if layout.encoding == Encoding::Wide { MOST_WEIGHTED_TILES } else { MOST_TILES };
        if tiles > most || counts.len() > MOST_LABELS {
            return None;
        }
        let (_, outers, inners) = orders::split(counts);
        let masks = choose(cells, tiles);
        let cohorts = masks * mean_regions(layout, tiles);
        let words = cohorts * outers * (WORD / 8) as f64;
        let links = 6.0 * (masks * 3.0 * tiles as f64 + cohorts * 4.0);
        let (table, marks) = match layout.encoding {
            Encoding::Bit => {
                // The marks make way for the turned table, and then the table as it was built is the scratch.
                let rows = (cohorts / 8.0 + 1.0) * outers * inners;
                (rows, words + (words - rows).max(0.0))
            }
            Encoding::Byte => (cohorts * outers * inners, 2.0 * words),
            // The queue takes the place of marks.
            Encoding::Wide => (2.0 * cohorts * outers * inners, 8.0 * cohorts * outers * inners),
        };
        let index = masks * (RECORD_HEAD + cells) as f64 + outers * (4 * tiles * tiles + 64) as f64;
        let entries = cohorts * outers * inners;
        let can_be_numbered = outers <= u16::MAX.into() && index.max(links / 4.0) <= u32::MAX.into();
        can_be_numbered.then_some(Self { masks, entries, table, index, scratch: marks + links })
    }
}

/// The regions that `tiles` tiles leave on average: a sample's mean with two standard errors on top.
fn mean_regions(layout: &Layout, tiles: usize) -> f64 {
    const SAMPLES: f64 = 400.0;
    let (touching, mut dice) = (layout.touching(), Dice::new(1));
    let (mut sum, mut squares) = (0.0, 0.0);
    for _ in 0..SAMPLES as usize {
        let mut occupied = 0u64;
        while (occupied.count_ones() as usize) < tiles {
            occupied |= 1 << dice.below(touching.len());
        }
        let regions = layout.regions(&touching, occupied).count() as f64;
        sum += regions;
        squares += regions * regions;
    }
    let mean = sum / SAMPLES;
    mean + 2.0 * ((squares / SAMPLES - mean * mean).max(0.0) / SAMPLES).sqrt()
}
