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
#[cfg(target_arch = "x86_64")]
mod exits;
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
#[cfg(target_arch = "x86_64")]
mod slopes;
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
use masks::count_before;
pub(crate) use masks::{Mask, cells_of};
pub(crate) use partition::{FADING_ROUNDS, Partition, Partitioner};
pub(crate) use pattern::{Footprint, Pattern};
pub(crate) use plan::{Cover, Plan};
pub(crate) use set::TableSet;
#[cfg(target_arch = "x86_64")]
pub(crate) use slopes::{MOST_SLOPED_TILES, Slopes};
pub(crate) use table::{Index, Table, TableBuild};
pub(crate) use view::Cursor;
pub(crate) use weighted::WeightedBuild;
