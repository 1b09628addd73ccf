//! Builds a table by breadth-first search from the goal, a word of entries at a time.
//!
//! At each depth a cohort *pulls*: its new entries are those of its neighbours, reordered, that it lacks. A thread
//! so writes only to its own cohorts and needs no lock, and a build can stop between any two chunks and resume.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::gather::Word;
use super::orders::WORD;
use super::pull::{CohortRun, Pull};
use super::transpose::transposed;
use super::{Encoding, Index, Links, Pattern, Table, TableBuild};
use crate::platform::{Cores, MappedBytes, locked};
use crate::search::{Limits, Stop};

/// The words that a thread takes at a time.
const CHUNK_WORDS: usize = 1 << 12;

pub(crate) struct BreadthFirstBuild {
    index: Arc<Index>,
    links: Arc<Links>,
    pattern: Pattern,
    data: MappedBytes,
    reached: MappedBytes,
    /// The depth at which each cohort gets its first entry. Until then, and once it is full, it is passed over.
    first_depths: Vec<u16>,
    /// What was reached before this depth. The bit encoding does without: its odd and even cohorts take turns.
    earlier: Option<MappedBytes>,
    depth: usize,
    chunks_done: usize,
    found_before: u64,
    found: AtomicU64,
}

impl BreadthFirstBuild {
    pub fn new(index: Arc<Index>, links: Arc<Links>, pattern: Pattern) -> Result<Self, Stop> {
        let (cohorts, orders) = (&index.cohorts, &index.orders);
        let marks = || MappedBytes::zeroed(cohorts.count * orders.outers * size_of::<Word>());
        let (mut reached, earlier) = (marks()?, (index.encoding == Encoding::Byte).then(marks).transpose()?);
        let (outer, inner) = orders.rank(pattern.labels.iter().copied().filter(|&label| label != 0));
        let goals: Vec<_> = super::cells_of(pattern.blanks)
            .map(|blank| cohorts.number(pattern.mask(), blank) as u32)
            .collect();
        for &goal in &goals {
            let entry = (goal as usize * orders.outers + usize::from(outer)) * WORD + usize::from(inner);
            reached[entry / 8] = 1 << (entry % 8);
        }
        let first_depths = links.distances_from(goals);
        let data = MappedBytes::zeroed(cohorts.count * orders.outers * index.stride_bytes())?;
        Ok(Self {
            index,
            links,
            pattern,
            data,
            reached,
            first_depths,
            earlier,
            depth: 1,
            chunks_done: 0,
            found_before: 0,
            found: 0.into(),
        })
    }
}

impl TableBuild for BreadthFirstBuild {
    fn run(&mut self, limits: &Limits, cores: &Cores, progress: &dyn Fn(f64)) -> Result<(), Stop> {
        loop {
            self.run_depth(limits, cores)?;
            let found = *self.found.get_mut();
            if found == self.found_before {
                return Ok(());
            }
            progress(found as f64 / self.index.entries() as f64);
            (self.depth, self.chunks_done, self.found_before) = (self.depth + 1, 0, found);
        }
    }

    fn finish(self: Box<Self>, cores: &Cores) -> Result<Table, Stop> {
        let Self { index, pattern, mut data, reached, .. } = *self;
        drop(reached);
        if index.encoding == Encoding::Bit {
            data = transposed(&index, data.as_chunks().0, cores)?;
        }
        Ok(Table::new(index, pattern, data))
    }
}

impl BreadthFirstBuild {
    fn run_depth(&mut self, limits: &Limits, cores: &Cores) -> Result<(), Stop> {
        let (cohorts, outers) = (&self.index.cohorts, self.index.orders.outers);
        let words: &mut [Word] = self.reached.as_chunks_mut().0;
        let ((first_source, sources), (first, words)) = if let Some(earlier) = &mut self.earlier {
            if self.chunks_done == 0 {
                earlier.copy_from_slice(words.as_flattened());
            }
            ((0, earlier.as_chunks().0), (0, words))
        } else {
            let (even, odd) = words.split_at_mut(cohorts.first_odd * outers);
            match cohorts.is_odd(self.pattern.mask()) == (self.depth % 2 == 1) {
                true => ((cohorts.first_odd, &*odd), (0, even)),
                false => ((0, &*even), (cohorts.first_odd, odd)),
            }
        };
        let (size, cohort_bytes) = (CHUNK_WORDS.div_ceil(outers), outers * self.index.stride_bytes());
        let first_depths = &mut self.first_depths[first..][..words.len() / outers];
        let count = first_depths.len().div_ceil(size);
        let parts = first_depths.chunks_mut(size).zip(words.chunks_mut(size * outers));
        let parts = parts.zip(self.data[first * cohort_bytes..].chunks_mut(size * cohort_bytes)).enumerate();
        let chunks = parts.map(|(n, ((first_depths, words), data))| CohortRun {
            first: first + n * size,
            first_depths,
            words,
            data,
        });
        let queue = Mutex::new((chunks.skip(self.chunks_done), &mut self.chunks_done, Ok(())));

        let pull = Pull { index: &self.index, links: &self.links, sources, first_source, depth: self.depth };
        let next = || {
            let (chunks, taken, stop) = &mut *locked(&queue);
            *stop = stop.and_then(|()| limits.check());
            stop.ok().and_then(|()| chunks.next()).inspect(|_| **taken += 1)
        };
        let work =
            || std::iter::from_fn(next).for_each(|chunk| _ = self.found.fetch_add(pull.fill(chunk), Relaxed));
        if count > 2 {
            cores.share(work)
        } else {
            work()
        }
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).2
    }
}
