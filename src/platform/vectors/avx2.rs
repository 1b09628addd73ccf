//! Eight lanes. Every instruction here is safe because an `Avx2` was detected before any vector was made.

#![expect(clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;

use super::{Vector, Vectors, operators};
use crate::platform::has_fast_instructions;

/// For each set of lanes, their numbers in a byte each.
static PACKINGS: [u64; 256] = {
    let (mut packings, mut lanes) = ([0; 256], 1usize);
    while lanes < 256 {
        packings[lanes] = packings[lanes & (lanes - 1)] << 8 | lanes.trailing_zeros() as u64;
        lanes += 1;
    }
    packings
};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Eight(__m256i);

impl Vectors for Avx2 {
    type Vector = Eight;
    const LANES: usize = 8;

    fn detect() -> Option<Self> {
        has_fast_instructions().then_some(Self(()))
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn fast<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { fast(work) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Eight {
        Eight(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Eight {
        Eight(unsafe { _mm256_loadu_si256(from[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn packing(self, lanes: u32) -> Eight {
        Eight(unsafe { _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(PACKINGS[lanes as usize % 256] as i64)) })
    }
}

operators!(Eight:
    Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32, Shr shr _mm256_srlv_epi32
);

impl Vector for Eight {
    /// The highest bit of each lane.
    type Test = __m256;

    #[inline(always)]
    fn equals(self, other: Self) -> __m256 {
        unsafe { _mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn passed(test: __m256) -> u32 {
        unsafe { _mm256_movemask_ps(test) as u32 }
    }

    #[inline(always)]
    fn or_where(self, test: __m256, other: Self) -> Self {
        Self(unsafe {
            _mm256_castps_si256(_mm256_blendv_ps(
                _mm256_castsi256_ps(self.0),
                _mm256_castsi256_ps(other.0),
                test,
            ))
        })
    }

    #[inline(always)]
    fn reordered(self, order: Self) -> Self {
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, order.0) })
    }

    #[inline(always)]
    fn pick_lanes(self, first: Self, second: Self) -> Self {
        let is_second = unsafe { _mm256_castsi256_ps(_mm256_slli_epi32::<28>(self.0)) };
        first.reordered(self).or_where(is_second, second.reordered(self))
    }

    #[inline(always)]
    fn pick(self, table: &[u32; 32]) -> Self {
        let is_late = unsafe { _mm256_castsi256_ps(_mm256_slli_epi32::<27>(self.0)) };
        let early = self.pick_lanes(Avx2(()).load(table), Avx2(()).load(&table[8..]));
        early.or_where(is_late, self.pick_lanes(Avx2(()).load(&table[16..]), Avx2(()).load(&table[24..])))
    }

    #[inline(always)]
    fn lanes(&self) -> &[u32] {
        unsafe { &*(&raw const self.0).cast::<[u32; 8]>() }
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u32] {
        unsafe { &mut *(&raw mut self.0).cast::<[u32; 8]>() }
    }
}
