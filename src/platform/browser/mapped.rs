//! Large zeroed buffers, on the heap, since WebAssembly cannot map memory.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

/// The browser would not give the memory.
#[derive(Debug)]
pub(crate) struct OutOfMemory;

pub(crate) struct MappedBytes(Vec<u8>);

impl MappedBytes {
    pub fn zeroed(length: usize) -> Result<Self, OutOfMemory> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
        bytes.resize(length, 0);
        Ok(Self(bytes))
    }
}

impl Deref for MappedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for MappedBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Zeroed words that many threads read and write.
pub(crate) struct SharedWords(Vec<AtomicU64>);

impl SharedWords {
    pub fn zeroed(length: usize) -> Result<Self, OutOfMemory> {
        let mut words = Vec::new();
        words.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
        words.resize_with(length, AtomicU64::default);
        Ok(Self(words))
    }
}

impl Deref for SharedWords {
    type Target = [AtomicU64];

    fn deref(&self) -> &[AtomicU64] {
        &self.0
    }
}
