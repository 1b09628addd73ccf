//! What a worker may assume of the machine, which may be a phone.

pub(crate) fn core_count() -> usize {
    1
}

/// Half of this is used by default. Phones end a tab that takes much more.
pub(crate) fn machine_memory() -> u64 {
    512 << 20
}

pub(crate) fn address_space() -> Option<u64> {
    None
}

/// WebAssembly memory never shrinks.
pub(crate) fn release_free_memory() {}
