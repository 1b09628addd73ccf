//! Pattern databases: indexing, building, choosing partitions.
//!
//! A table holds, for every placement of a group of tiles and every region that the blank may be in, the fewest
//! moves of those tiles that bring them home. The index follows Clausecker and Reinefeld (2019).

mod build;
mod check;
mod classes;
mod cohorts;
mod covers;
mod direct;
mod gather;
mod layout;
mod links;
mod lookup;
mod masks;
mod orders;
mod partition;
mod pattern;
mod plan;
mod pull;
mod set;
mod symmetry;
mod table;
mod transpose;
mod view;
mod weighted;

pub(crate) use build::BreadthFirstBuild;
pub(crate) use check::is_plausible;
pub(crate) use classes::Classes;
#[cfg(any(feature = "cli", test))]
pub(crate) use covers::LEADING_COVERS;
pub(crate) use covers::recombine;
pub(crate) use direct::{DirectLookup, MOST_DIRECT_TILES};
pub(crate) use layout::{Class, Encoding, Layout, MOST_CELLS, Movement, shown_tiles};
pub(crate) use links::Links;
pub(crate) use lookup::{Lookup, PendingEntry, Shifted};
pub(crate) use masks::Mask;
use masks::{cells_of, count_before};
pub(crate) use partition::{FADING_ROUNDS, Partition, Partitioner};
pub(crate) use pattern::{Footprint, Pattern};
pub(crate) use plan::{Cover, Plan};
pub(crate) use set::TableSet;
pub(crate) use table::{Index, Table, TableBuild};
pub(crate) use view::Cursor;
pub(crate) use weighted::WeightedBuild;
