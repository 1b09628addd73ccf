//! Large zeroed buffers on huge pages, and hints to the processor's cache.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::search::Stop;

/// Zeroed bytes that go back to the system when dropped. Huge pages spare a random read its page walk.
pub(crate) struct Block {
    map: MmapMut,
    length: usize,
}

impl Block {
    pub fn zeroed(length: usize) -> Result<Self, Stop> {
        const HUGE_PAGE: usize = 2 << 20;
        let mapped = if length >= HUGE_PAGE { length.next_multiple_of(HUGE_PAGE) } else { length.max(1) };
        let map = MmapMut::map_anon(mapped).map_err(|_| Stop::Memory)?;
        // Without huge pages the table is only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, length })
    }
}

impl Deref for Block {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[..self.length]
    }
}

impl DerefMut for Block {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.length]
    }
}

/// Starts fetching `items[index]`, so that a later read need not wait.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that never faults, whatever the address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is a hint that never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    let _ = address;
}
