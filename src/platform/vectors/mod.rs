//! Vectors of 32-bit numbers, so that code is written once for AVX2 and AVX-512.

mod avx2;
mod avx512;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

pub(crate) use avx2::Avx2;
pub(crate) use avx512::Avx512;

/// An instruction set. A value of it proves that the processor has it, and no vector can be made without one.
pub(crate) trait Vectors: Copy + Sync {
    type Vector: Vector;
    const LANES: usize;

    fn detect() -> Option<Self>;

    /// Runs `work`, compiled for these instructions. That holds only for what is inlined into it.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    fn splat(self, value: u32) -> Self::Vector;

    /// The first `LANES` numbers.
    fn load(self, from: &[u32]) -> Self::Vector;

    /// The order that brings the lanes of the set `lanes` to the front.
    fn packing(self, lanes: u32) -> Self::Vector;

    /// Each lane's own number.
    #[inline(always)]
    fn numbers(self) -> Self::Vector {
        self.packing((1 << Self::LANES) - 1)
    }
}

/// Arithmetic wraps, and works lane by lane.
pub(crate) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// A yes or no for each lane.
    type Test: Copy;

    fn equals(self, other: Self) -> Self::Test;

    /// The lanes that passed, as the bits of a number.
    fn passed(test: Self::Test) -> u32;

    /// With `other` in the lanes that passed.
    fn or_where(self, test: Self::Test, other: Self) -> Self;

    fn reordered(self, order: Self) -> Self;

    /// The lanes that this one names, of two vectors side by side.
    fn pick_lanes(self, first: Self, second: Self) -> Self;

    /// The entries of `table` that the lowest five bits name.
    fn pick(self, table: &[u32; 32]) -> Self;

    fn lanes(&self) -> &[u32];

    fn lanes_mut(&mut self) -> &mut [u32];

    /// Overwrites the first `LANES` numbers.
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..self.lanes().len()].copy_from_slice(self.lanes());
    }
}

/// Gives a vector its operators, each one instruction.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $instruction:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the processor has its instructions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )*};
}
use operators;
