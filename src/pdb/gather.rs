//! Shuffling the 128 bits of a word, which is most of the work of building a table.

use super::orders::WORD;

pub(super) type Word = [u8; WORD / 8];

/// A shuffle: bit `n` of the result is bit `sources[n]` of the input.
#[repr(C, align(64))]
pub(super) struct Gather {
    /// For each bit of the result, the input's byte and the bit in it.
    bytes: [u8; WORD],
    bits: [u8; WORD],
    /// The result for each value of each four bits of the input.
    by_nibble: Box<[[u128; 16]]>,
}

impl Gather {
    pub fn new(sources: &[u8]) -> Self {
        let mut by_nibble: Box<[[u128; 16]]> = vec![[0; 16]; WORD / 4].into();
        for (target, &source) in sources.iter().enumerate() {
            for (value, result) in by_nibble[usize::from(source / 4)].iter_mut().enumerate() {
                *result |= (value as u128 >> (source % 4) & 1) << target;
            }
        }
        let bytes = std::array::from_fn(|target| sources.get(target).map_or(0, |source| source / 8));
        let bits = std::array::from_fn(|target| sources.get(target).map_or(0, |source| 1 << (source % 8)));
        Self { bytes, bits, by_nibble }
    }
}

/// The union of the shuffled words, on any processor.
#[inline(always)]
pub(super) fn union<'a>(words: impl Iterator<Item = (&'a Word, &'a Gather)>) -> u128 {
    let mut union = 0;
    for (word, gather) in words {
        for (&byte, results) in word.iter().zip(gather.by_nibble.as_chunks::<2>().0) {
            union |= results[0][usize::from(byte & 15)] | results[1][usize::from(byte >> 4)];
        }
    }
    union
}

/// The same with AVX2, which spreads each word to a byte for each bit and packs only the union.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn union_avx2<'a>(words: impl Iterator<Item = (&'a Word, &'a Gather)>) -> u128 {
    use std::arch::x86_64::*;

    // SAFETY: the pointer comes from a reference to as many bytes as are loaded, and the load needs no alignment.
    let load = |bytes: &[u8; 32]| unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
    let mut spread = [_mm256_setzero_si256(); 4];
    for (word, gather) in words {
        // SAFETY: as above.
        let word = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(word.as_ptr().cast()) });
        let (bytes, bits) = (gather.bytes.as_chunks().0, gather.bits.as_chunks().0);
        for part in 0..4 {
            let picked = _mm256_and_si256(_mm256_shuffle_epi8(word, load(&bytes[part])), load(&bits[part]));
            spread[part] = _mm256_or_si256(spread[part], picked);
        }
    }
    let mut clear = 0;
    for part in spread.into_iter().rev() {
        clear = clear << 32
            | u128::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(part, _mm256_setzero_si256())) as u32);
    }
    !clear
}

/// The same with AVX-512, in half as many parts.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
#[inline]
pub(super) fn union_avx512<'a>(words: impl Iterator<Item = (&'a Word, &'a Gather)>) -> u128 {
    use std::arch::x86_64::*;

    // SAFETY: the pointer comes from a reference to as many bytes as are loaded, and the load needs no alignment.
    let load = |bytes: &[u8; 64]| unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) };
    let mut spread = [_mm512_setzero_si512(); 2];
    for (word, gather) in words {
        // SAFETY: as above.
        let word = _mm512_broadcast_i32x4(unsafe { _mm_loadu_si128(word.as_ptr().cast()) });
        let (bytes, bits) = (gather.bytes.as_chunks().0, gather.bits.as_chunks().0);
        for part in 0..2 {
            let picked = _mm512_and_si512(_mm512_shuffle_epi8(word, load(&bytes[part])), load(&bits[part]));
            spread[part] = _mm512_or_si512(spread[part], picked);
        }
    }
    u128::from(_mm512_test_epi8_mask(spread[1], spread[1])) << 64
        | u128::from(_mm512_test_epi8_mask(spread[0], spread[0]))
}
