//! Shares the memory limit among the trays that are searched at one time.

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use crate::platform::{Cores, sleep};
use crate::search::{Limits, Stop};

const MOST_WITHOUT_A_TURN: u64 = 16 << 20;

/// Each search may hold a little. One at a time may hold the rest, so whether a tray fits never depends on its
/// neighbours in a batch.
pub(crate) struct MemoryShare<'a> {
    turns: &'a Mutex<()>,
    turn: Option<MutexGuard<'a, ()>>,
    little: u64,
    most: u64,
}

impl<'a> MemoryShare<'a> {
    /// For one of at most `searches` that share `turns` and `bytes`.
    pub fn new(turns: &'a Mutex<()>, bytes: u64, searches: usize) -> Self {
        let little = (bytes / 8 / searches as u64).min(MOST_WITHOUT_A_TURN);
        Self { turns, turn: None, little, most: bytes - little * (searches as u64 - 1) }
    }

    /// The most that this search can ever hold.
    pub(super) fn most(&self) -> u64 {
        self.most
    }

    /// Waits until the search may hold `bytes`, and lends its core meanwhile.
    pub(super) fn reserve(&mut self, bytes: u64, limits: &Limits, cores: &Cores) -> Result<(), Stop> {
        if bytes > self.most {
            return Err(Stop::Memory);
        }
        while bytes > self.little && self.turn.is_none() {
            match self.turns.try_lock() {
                Ok(turn) => self.turn = Some(turn),
                Err(TryLockError::Poisoned(poisoned)) => self.turn = Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {
                    let _idle = cores.lend();
                    sleep(Duration::from_millis(20));
                    limits.check()?;
                }
            }
        }
        Ok(())
    }
}
