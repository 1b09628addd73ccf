//! Spending against the limits.

use std::time::Duration;

use super::{Limits, Stop};

/// The clock is read about this often while steps are quick, and at every step while they are slow.
const CLOCK_INTERVAL: Duration = Duration::from_micros(200);
const LONGEST_STRIDE: u32 = 32;

/// Watches the clock and the switch, and keeps account of the memory that a search holds.
pub(crate) struct Meter {
    limits: Limits,
    bytes: u64,
    stride: u32,
    until_check: u32,
    time_left: Option<Duration>,
}

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { time_left: limits.time_left(), limits, bytes: 0, stride: 1, until_check: 1 }
    }

    /// Notes one small step of work.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        self.until_check -= 1;
        if self.until_check > 0 { Ok(()) } else { self.check() }
    }

    fn check(&mut self) -> Result<(), Stop> {
        let before = std::mem::replace(&mut self.time_left, self.limits.time_left());
        let is_quick = before.zip(self.time_left).is_some_and(|(was, is)| was < is + CLOCK_INTERVAL);
        // Without a deadline only the switch is read, which is cheap enough for every step.
        self.stride = if is_quick { (self.stride * 2).min(LONGEST_STRIDE) } else { 1 };
        self.until_check = self.stride;
        self.limits.check()
    }

    /// Whether one more expansion is allowed after `expanded` of them.
    pub(crate) fn allow_expansion(&self, expanded: u64) -> Result<(), Stop> {
        if self.limits.nodes.is_some_and(|most| expanded >= most) { Err(Stop::Nodes) } else { Ok(()) }
    }

    /// Asks for `bytes` before they are allocated.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes + bytes as u64;
        if self.limits.memory.is_some_and(|most| total > most) {
            return Err(Stop::Memory);
        }
        self.bytes = total;
        Ok(())
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes as u64);
    }

    /// How many more `T` a buffer must reserve before a push; 0 while it has room.
    ///
    /// The old and the new buffer must both fit, since the allocator may copy one to the other.
    #[inline]
    pub(crate) fn growth<T>(&mut self, len: usize, capacity: usize) -> Result<usize, Stop> {
        if len < capacity {
            return Ok(0);
        }
        let more = (capacity / 2).max(8);
        self.charge((capacity + more) * size_of::<T>())?;
        self.release(capacity * size_of::<T>());
        Ok(more)
    }

    /// Pushes `item`, paying for any growth of `list`.
    #[inline]
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        list.reserve_exact(self.growth::<T>(list.len(), list.capacity())?);
        list.push(item);
        Ok(())
    }
}
