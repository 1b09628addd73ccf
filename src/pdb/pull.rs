//! One depth of a table's build, for a run of cohorts: each takes from its neighbours the entries that it lacks.

use super::gather::{self, Gather, Word};
use super::orders::{Shift, WORD};
use super::{Encoding, Index, Links, cells_of};
use crate::platform::prefetch;

/// The first depth of a cohort that has nothing more to gain.
const NEVER: u16 = u16::MAX;

/// The cohorts from number `first` on that one thread writes.
pub(super) struct CohortRun<'a> {
    pub first: usize,
    pub first_depths: &'a mut [u16],
    pub words: &'a mut [Word],
    pub data: &'a mut [u8],
}

pub(super) struct Pull<'a> {
    pub index: &'a Index,
    pub links: &'a Links,
    /// What was reached before this depth, of the cohorts from number `first_source` on.
    pub sources: &'a [Word],
    pub first_source: usize,
    pub depth: usize,
}

/// A neighbour's words, and which of them each of a cohort's own words pulls.
type Reordered<'a> = (&'a [Word], &'a [Shift]);

impl Pull<'_> {
    /// Returns the number of new entries.
    pub fn fill(&self, run: CohortRun) -> u64 {
        #[cfg(target_arch = "x86_64")]
        match () {
            // SAFETY: the processor has the features, as was just checked.
            _ if crate::platform::has_avx512() => return unsafe { self.fill_avx512(run) },
            // SAFETY: the same.
            _ if crate::platform::has_fast_instructions() => return unsafe { self.fill_avx2(run) },
            _ => {}
        }
        self.fill_with(run, |neighbours, outer| gather::union(self.pulled(neighbours, outer)))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn fill_avx2(&self, run: CohortRun) -> u64 {
        self.fill_with(run, |neighbours, outer| gather::union_avx2(self.pulled(neighbours, outer)))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw,bmi1,bmi2,popcnt")]
    fn fill_avx512(&self, run: CohortRun) -> u64 {
        self.fill_with(run, |neighbours, outer| gather::union_avx512(self.pulled(neighbours, outer)))
    }

    /// The word that each neighbour brings to the `outer` one, and how its bits are shuffled on the way.
    #[inline(always)]
    fn pulled<'a>(
        &'a self,
        neighbours: &'a [Reordered],
        outer: usize,
    ) -> impl Iterator<Item = (&'a Word, &'a Gather)> {
        let gathers = &self.links.gathers[..];
        neighbours.iter().map(move |&(words, shifts)| {
            (&words[usize::from(shifts[outer].outer)], &gathers[usize::from(shifts[outer].row)])
        })
    }

    #[inline(always)]
    fn fill_with(&self, run: CohortRun, union: impl Fn(&[Reordered], usize) -> u128) -> u64 {
        match self.index.orders.outers {
            // A known number of words unrolls their loops, which matters for groups of up to six tiles.
            1 => self.fill_words(run, 1, union),
            6 => self.fill_words(run, 6, union),
            outers => self.fill_words(run, outers, union),
        }
    }

    #[inline(always)]
    fn fill_words(&self, run: CohortRun, outers: usize, union: impl Fn(&[Reordered], usize) -> u128) -> u64 {
        let (stride, full) = (self.index.stride_bytes(), u128::MAX >> (WORD - self.index.orders.inners));
        let words_of =
            |cohort: u32| &self.sources[(cohort as usize - self.first_source) * outers..][..outers];
        let (mut near, mut neighbours, mut found) = (vec![[0u64; 2]; outers], Vec::new(), 0);
        let near = &mut near[..outers];
        for (at, first_depth) in run.first_depths.iter_mut().enumerate() {
            if *first_depth == NEVER || usize::from(*first_depth) > self.depth {
                continue;
            }
            let (same_order, reordered) = self.links.of(run.first + at);
            neighbours.clear();
            neighbours.extend(reordered.iter().map(|&(target, reordering)| {
                (0..outers.min(48)).step_by(4).for_each(|outer| prefetch(words_of(target), outer));
                (words_of(target), &self.links.shifts[reordering as usize * outers..][..outers])
            }));
            near.fill([0; 2]);
            for &target in same_order {
                let halves =
                    near.as_flattened_mut().iter_mut().zip(words_of(target).as_flattened().as_chunks().0);
                halves.for_each(|(near, &theirs)| *near |= u64::from_le_bytes(theirs));
            }
            let mut in_all = full;
            for (outer, (word, &[low, high])) in
                run.words[at * outers..][..outers].iter_mut().zip(&*near).enumerate()
            {
                let had = u128::from_le_bytes(*word);
                if had != full {
                    let now = had | u128::from(high) << 64 | u128::from(low) | union(&neighbours, outer);
                    (*word, in_all) = (now.to_le_bytes(), in_all & now);
                    found += u64::from((now ^ had).count_ones());
                    self.write(&mut run.data[(at * outers + outer) * stride..], now ^ had);
                }
            }
            if in_all == full {
                *first_depth = NEVER;
            }
        }
        found
    }

    #[inline(always)]
    fn write(&self, data: &mut [u8], new: u128) {
        if self.index.encoding == Encoding::Byte {
            for (half, data) in [new as u64, (new >> 64) as u64].into_iter().zip(data.chunks_mut(64)) {
                cells_of(half).for_each(|inner| data[inner] = self.depth.min(255) as u8);
            }
        } else if let Some(word) = data.first_chunk_mut().filter(|_| self.depth & 2 != 0) {
            *word = (u128::from_le_bytes(*word) | new).to_le_bytes();
        }
    }
}
