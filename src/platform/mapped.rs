//! Large zeroed buffers on huge pages.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// The system would not give the memory.
#[derive(Debug)]
pub(crate) struct OutOfMemory;

/// Zeroed bytes that go back to the system when dropped. Huge pages spare a random read its page walk.
pub(crate) struct MappedBytes {
    map: MmapMut,
    length: usize,
}

impl MappedBytes {
    pub fn zeroed(length: usize) -> Result<Self, OutOfMemory> {
        const HUGE_PAGE: usize = 2 << 20;
        let mapped = if length >= HUGE_PAGE { length.next_multiple_of(HUGE_PAGE) } else { length.max(1) };
        let map = MmapMut::map_anon(mapped).map_err(|_| OutOfMemory)?;
        // Without huge pages the table is only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, length })
    }
}

impl Deref for MappedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[..self.length]
    }
}

impl DerefMut for MappedBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.length]
    }
}

/// Zeroed words that many threads read and write.
pub(crate) struct SharedWords {
    map: memmap2::MmapRaw,
    length: usize,
}

impl SharedWords {
    pub fn zeroed(length: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { map: MappedBytes::zeroed(length * size_of::<u64>())?.map.into(), length })
    }
}

impl Deref for SharedWords {
    type Target = [std::sync::atomic::AtomicU64];

    #[inline]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the map begins on a page, is long enough, and is reached in no other way.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.length) }
    }
}
