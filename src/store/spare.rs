//! The memory that is set aside for the searches on one set of tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::platform::Cores;

pub(crate) struct Spare {
    pub bytes: u64,
    left: AtomicU64,
}

/// Gives its bytes back when dropped.
pub(crate) struct Lease<'a> {
    pub bytes: u64,
    spare: &'a Spare,
}

impl Spare {
    pub(super) fn new(bytes: u64) -> Self {
        Self { bytes, left: bytes.into() }
    }

    /// Up to `wanted` bytes, out of the share of the cores that the caller can use.
    pub fn lease(&self, wanted: u64, cores: &Cores) -> Lease<'_> {
        let wanted = wanted.min(self.bytes / cores.count() as u64 * cores.available() as u64);
        let left = self.left.update(Relaxed, Relaxed, |left| left.saturating_sub(wanted));
        Lease { bytes: wanted.min(left), spare: self }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.spare.left.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_keep_to_their_share_and_never_exceed_the_whole() {
        let (spare, batch) = (Spare::new(900), Cores::busy(3));
        let (small, shared) = (spare.lease(100, &batch), spare.lease(u64::MAX, &batch));
        let rest = spare.lease(u64::MAX, &Cores::new(3));
        assert_eq!([small.bytes, shared.bytes, rest.bytes], [100, 300, 500]);
        drop((small, rest));
        assert_eq!(spare.lease(u64::MAX, &Cores::new(1)).bytes, 600);
    }
}
