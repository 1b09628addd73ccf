//! A finished table, and the index that it shares with others.

use std::sync::{Arc, OnceLock};

use super::cohorts::Cohorts;
use super::orders::{Orders, WORD};
use super::{Encoding, Layout, Pattern, count_before};
use crate::platform::{Cores, MappedBytes};
use crate::search::{Cost, Limits, Stop};

/// Numbers the placements of a group. A bit table has a row of cohorts for each order, `outer * inners + inner`.
/// A byte table is too large to be turned after its build, so it has a row of orders for each cohort.
pub(crate) struct Index {
    pub(super) cohorts: Cohorts,
    pub(super) orders: Orders,
    pub(super) encoding: Encoding,
    /// Each cell's neighbours, as masks.
    pub(super) touching: Vec<u64>,
    order_of_code: OnceLock<Vec<u32>>,
    #[cfg(target_arch = "x86_64")]
    pub(super) exits: OnceLock<super::exits::Exits>,
    counts: Vec<u8>,
}

impl Index {
    pub fn new(layout: &Layout, counts: &[u8]) -> Result<Self, Stop> {
        let orders = Orders::new(counts);
        let cohorts = Cohorts::new(layout, orders.tiles)?;
        Ok(Self {
            cohorts,
            orders,
            encoding: layout.encoding,
            touching: layout.touching(),
            order_of_code: OnceLock::new(),
            #[cfg(target_arch = "x86_64")]
            exits: OnceLock::new(),
            counts: counts.to_vec(),
        })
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
        let an_order = match self.encoding {
            Encoding::Bit => self.row_bytes(),
            Encoding::Byte => self.cohorts.count,
            Encoding::Wide => 2 * self.cohorts.count,
        };
        self.orders.outers * self.orders.inners * an_order
    }

    /// The number of each order, by the code that `entry` computes. There are as many as the tiles' factorial.
    pub(super) fn order_of_code(&self) -> &[u32] {
        self.order_of_code.get_or_init(|| {
            let labels = self
                .counts
                .iter()
                .zip(1..)
                .flat_map(|(&count, label)| std::iter::repeat_n(label, count.into()));
            let insert = |orders: Vec<Vec<u8>>, label: u8| {
                let at = |order: &[u8], place: usize| [&order[..place], &[label], &order[place..]].concat();
                orders.iter().flat_map(|order| (0..=order.len()).map(move |place| at(order, place))).collect()
            };
            let ranks = labels
                .fold(vec![Vec::new()], insert)
                .into_iter()
                .map(|order| self.orders.rank(order.into_iter()));
            ranks
                .map(|(outer, inner)| u32::from(outer) * self.orders.inners as u32 + u32::from(inner))
                .collect()
        })
    }

    /// The entry of a whole-number table for tiles in `cells`, which are listed by label.
    #[inline(always)]
    pub(super) fn entry(
        &self,
        order_of_code: &[u32],
        cells: impl Iterator<Item = usize>,
        blank: usize,
    ) -> usize {
        // Each tile's place among those before it is a digit of the code.
        let (mut mask, mut code, mut radix) = (0, 0, 1);
        for cell in cells {
            (code, radix) = (code * radix + count_before(mask, cell), radix + 1);
            mask |= 1 << (cell & 63);
        }
        self.cohorts.number(mask, blank) * self.orders.outers * self.orders.inners
            + order_of_code[code] as usize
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

    /// An entry of a table that is not of bits.
    #[inline(always)]
    pub(super) fn value(&self, entry: usize) -> Cost {
        match self.index.encoding {
            Encoding::Wide => u16::from_le_bytes(self.data.as_chunks().0[entry]).into(),
            _ => self.data[entry].into(),
        }
    }

    pub fn data(&self) -> &[u8] {
        &self.data
    }
}

/// A table on its way. It can stop at a limit and be run again.
pub(crate) trait TableBuild: Send {
    /// Builds until the table is whole or a limit comes, and tells `progress` the fraction done.
    fn run(&mut self, limits: &Limits, cores: &Cores, progress: &dyn Fn(f64)) -> Result<(), Stop>;

    fn finish(self: Box<Self>, cores: &Cores) -> Result<Table, Stop>;
}
