//! A finished table, and the index that it shares with others.

use std::sync::Arc;

use super::cohorts::Cohorts;
use super::orders::{Orders, WORD};
use super::{Encoding, Layout, Pattern};
use crate::platform::MappedBytes;
use crate::search::Stop;

/// Numbers the placements of a group. A bit table has a row of cohorts for each order, `outer * inners + inner`.
/// A byte table is too large to be turned after its build, so it has a row of orders for each cohort.
pub(crate) struct Index {
    pub(super) cohorts: Cohorts,
    pub(super) orders: Orders,
    pub(super) encoding: Encoding,
    /// Each cell's neighbours, as masks.
    pub(super) touching: Vec<u64>,
}

impl Index {
    pub fn new(layout: &Layout, counts: &[u8]) -> Result<Self, Stop> {
        let orders = Orders::new(counts);
        let cohorts = Cohorts::new(layout, orders.tiles)?;
        Ok(Self { cohorts, orders, encoding: layout.encoding, touching: layout.touching() })
    }

    /// The bytes of one cohort's outer order while a table is built.
    pub(super) fn stride_bytes(&self) -> usize {
        if self.encoding == Encoding::Bit { WORD / 8 } else { self.orders.inners }
    }

    /// The bytes of one order in a bit table.
    pub(super) fn row_bytes(&self) -> usize {
        self.cohorts.count.div_ceil(8)
    }

    pub fn table_bytes(&self) -> usize {
        let an_order = if self.encoding == Encoding::Bit { self.row_bytes() } else { self.cohorts.count };
        self.orders.outers * self.orders.inners * an_order
    }

    /// The placements that a table covers, padding not counted.
    pub fn entries(&self) -> u64 {
        self.cohorts.count as u64 * (self.orders.outers * self.orders.inners) as u64
    }

    pub fn bytes(&self) -> usize {
        self.cohorts.records.len() + size_of_val(&self.orders.shifts[..])
    }
}

pub(crate) struct Table {
    pub(super) index: Arc<Index>,
    pub(super) pattern: Pattern,
    pub(super) data: MappedBytes,
}

impl Table {
    pub fn new(index: Arc<Index>, pattern: Pattern, data: MappedBytes) -> Self {
        // Lookups rely on this, and skip their bounds checks.
        assert_eq!(data.len(), index.table_bytes());
        Self { index, pattern, data }
    }

    pub fn index(&self) -> &Arc<Index> {
        &self.index
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The outer and inner rank of the tiles' order at the goal.
    pub(super) fn home_order(&self) -> (u16, u8) {
        self.index.orders.rank(self.pattern.labels.iter().copied().filter(|&label| label != 0))
    }

    pub fn data(&self) -> &[u8] {
        &self.data
    }
}
