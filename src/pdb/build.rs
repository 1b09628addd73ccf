//! Builds a table by breadth-first search from the goal, a word of entries at a time.
//!
//! At each depth a cohort *pulls*: its new entries are those of its neighbours, reordered, that it lacks. A thread
//! so writes only to its own cohorts and needs no lock, and a build can stop between any two chunks and resume.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::gather::{self, Gather, Word};
use super::links::SAME_ORDER;
use super::orders::{Shift, WORD};
use super::transpose::transposed;
use super::{Encoding, Index, Links, Pattern, Table, TableBuild};
use crate::platform::{Cores, MappedBytes, locked, prefetch};
use crate::search::{Limits, Stop};

/// The words that a thread takes at a time.
const CHUNK_WORDS: usize = 1 << 14;

pub(crate) struct BreadthFirstBuild {
    index: Arc<Index>,
    links: Arc<Links>,
    pattern: Pattern,
    data: MappedBytes,
    reached: Marks,
    /// What was reached before this depth. The bit encoding does without: its odd and even cohorts take turns.
    earlier: Option<Marks>,
    depth: usize,
    chunks_done: usize,
    found_before: u64,
    found: AtomicU64,
}

struct Marks {
    entries: MappedBytes,
    /// The cohorts that gained entries when it was last their turn.
    fresh: Vec<bool>,
}

impl BreadthFirstBuild {
    pub fn new(index: Arc<Index>, links: Arc<Links>, pattern: Pattern) -> Result<Self, Stop> {
        let (cohorts, orders) = (&index.cohorts, &index.orders);
        let marks = || {
            let entries = MappedBytes::zeroed(cohorts.count * orders.outers * size_of::<Word>())?;
            Ok::<_, Stop>(Marks { entries, fresh: vec![false; cohorts.count] })
        };
        let (mut reached, earlier) = (marks()?, (index.encoding == Encoding::Byte).then(marks).transpose()?);
        let (outer, inner) = orders.rank(pattern.labels.iter().copied().filter(|&label| label != 0));
        for goal in super::cells_of(pattern.blanks).map(|blank| cohorts.number(pattern.mask(), blank)) {
            let entry = (goal * orders.outers + usize::from(outer)) * WORD + usize::from(inner);
            reached.entries[entry / 8] = 1 << (entry % 8);
            reached.fresh[goal] = true;
        }
        let data = MappedBytes::zeroed(cohorts.count * orders.outers * index.stride_bytes())?;
        Ok(Self {
            index,
            links,
            pattern,
            data,
            reached,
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
        let (words, fresh) = (self.reached.entries.as_chunks_mut().0, &mut self.reached.fresh[..]);
        let (source, first, words, fresh) = if let Some(earlier) = &mut self.earlier {
            if self.chunks_done == 0 {
                earlier.entries.copy_from_slice(words.as_flattened());
                earlier.fresh.copy_from_slice(fresh);
            }
            (
                Neighbours { first: 0, words: earlier.entries.as_chunks().0, fresh: &earlier.fresh },
                0,
                words,
                fresh,
            )
        } else {
            let (even_words, odd_words) = words.split_at_mut(cohorts.first_odd * outers);
            let (even_fresh, odd_fresh) = fresh.split_at_mut(cohorts.first_odd);
            match cohorts.is_odd(self.pattern.mask()) == (self.depth % 2 == 1) {
                true => (
                    Neighbours { first: cohorts.first_odd, words: odd_words, fresh: odd_fresh },
                    0,
                    even_words,
                    even_fresh,
                ),
                false => (
                    Neighbours { first: 0, words: even_words, fresh: even_fresh },
                    cohorts.first_odd,
                    odd_words,
                    odd_fresh,
                ),
            }
        };
        let (size, cohort_bytes) = (CHUNK_WORDS.div_ceil(outers), outers * self.index.stride_bytes());
        let count = fresh.len().div_ceil(size);
        let parts = fresh.chunks_mut(size).zip(words.chunks_mut(size * outers));
        let parts = parts.zip(self.data[first * cohort_bytes..].chunks_mut(size * cohort_bytes)).enumerate();
        let chunks = parts.map(|(n, ((fresh, words), data))| CohortRun {
            first: first + n * size,
            fresh,
            words,
            data,
        });
        let queue = Mutex::new((chunks.skip(self.chunks_done), &mut self.chunks_done, Ok(())));

        let pull = Pull { index: &self.index, links: &self.links, source, depth: self.depth };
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

/// The cohorts from number `first` on that are read at this depth.
struct Neighbours<'a> {
    first: usize,
    words: &'a [Word],
    fresh: &'a [bool],
}

/// The cohorts from number `first` on that one thread writes.
struct CohortRun<'a> {
    first: usize,
    fresh: &'a mut [bool],
    words: &'a mut [Word],
    data: &'a mut [u8],
}

struct Pull<'a> {
    index: &'a Index,
    links: &'a Links,
    source: Neighbours<'a>,
    depth: usize,
}

/// A neighbour's words, and which of them each of a cohort's own words pulls.
type Reordered<'a> = (&'a [Word], &'a [Shift]);

impl<'a> Pull<'a> {
    /// Returns the number of new entries.
    fn fill(&self, chunk: CohortRun) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if crate::platform::has_fast_instructions() {
            // SAFETY: the processor has the features, as was just checked.
            return unsafe { self.fill_avx2(chunk) };
        }
        self.fill_with(chunk, |neighbours, outer| gather::union(self.pulled(neighbours, outer)))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn fill_avx2(&self, chunk: CohortRun) -> u64 {
        self.fill_with(chunk, |neighbours, outer| gather::union_avx2(self.pulled(neighbours, outer)))
    }

    #[inline(always)]
    fn pulled<'b>(
        &'b self,
        neighbours: &'b [Reordered],
        outer: usize,
    ) -> impl Iterator<Item = (&'b Word, &'b Gather)> {
        let gathers = &self.links.gathers[..];
        neighbours.iter().map(move |&(words, shifts)| {
            (&words[usize::from(shifts[outer].outer)], &gathers[usize::from(shifts[outer].row)])
        })
    }

    /// The words of each neighbour of `cohort` that gained entries at the depth before, with its reordering.
    #[inline(always)]
    fn fresh_neighbours(&self, cohort: usize) -> impl Iterator<Item = (&'a [Word], u16)> {
        let (source, outers) = (&self.source, self.index.orders.outers);
        let fresh = self.links.of(cohort).filter(|&(target, _)| source.fresh[target - source.first]);
        fresh.map(move |(target, how)| (&source.words[(target - source.first) * outers..][..outers], how))
    }

    #[inline(always)]
    fn fill_with(&self, chunk: CohortRun, union: impl Fn(&[Reordered], usize) -> u128) -> u64 {
        let (outers, stride) = (self.index.orders.outers, self.index.stride_bytes());
        let full = u128::MAX >> (WORD - self.index.orders.inners);
        let (mut same, mut reordered, mut found) = (Vec::new(), Vec::new(), 0);
        let cohorts = chunk.words.chunks_mut(outers).zip(chunk.data.chunks_mut(outers * stride));
        for ((cohort, fresh), (words, data)) in (chunk.first..).zip(chunk.fresh).zip(cohorts) {
            same.clear();
            reordered.clear();
            for (theirs, how) in self.fresh_neighbours(cohort) {
                (0..outers.min(48)).step_by(4).for_each(|word| prefetch(theirs, word));
                match how {
                    SAME_ORDER => same.push(theirs),
                    _ => reordered.push((theirs, &self.links.shifts[usize::from(how)][..])),
                }
            }
            let found_before = found;
            if same.len() + reordered.len() > 0 {
                for (outer, (word, data)) in words.iter_mut().zip(data.chunks_exact_mut(stride)).enumerate() {
                    let had = u128::from_le_bytes(*word);
                    if had != full {
                        let near =
                            same.iter().fold(0, |near, theirs| near | u128::from_le_bytes(theirs[outer]));
                        let new = (near | union(&reordered, outer)) & !had;
                        *word = (had | new).to_le_bytes();
                        found += u64::from(new.count_ones());
                        self.write(data, new);
                    }
                }
            }
            *fresh = found > found_before;
        }
        found
    }

    #[inline(always)]
    fn write(&self, data: &mut [u8], new: u128) {
        if self.index.encoding == Encoding::Byte {
            for (half, data) in [new as u64, (new >> 64) as u64].into_iter().zip(data.chunks_mut(64)) {
                super::cells_of(half).for_each(|inner| data[inner] = self.depth.min(255) as u8);
            }
        } else if let Some(word) = data.first_chunk_mut().filter(|_| self.depth & 2 != 0) {
            *word = (u128::from_le_bytes(*word) | new).to_le_bytes();
        }
    }
}
