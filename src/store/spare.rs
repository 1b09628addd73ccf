//! The memory that is set aside for the searches' memos of one set of tables.
//!
//! A memo outlives its search, since the next turn of a proof on a cluster wants the same one again.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, Weak};

use crate::pdb::TableSet;
use crate::platform::{Cores, SharedWords, locked};

pub(crate) struct Spare {
    pub bytes: u64,
    memos: Mutex<Vec<KeptMemo>>,
}

struct KeptMemo {
    /// Two sets may share their spare memory. This keeps the address from going to a third.
    tables: Weak<TableSet>,
    groups: Vec<usize>,
    /// The bytes that were wanted for it, which may be more than it got.
    wanted: u64,
    words: Arc<SharedWords>,
}

impl Spare {
    pub fn new(bytes: u64) -> Self {
        Self { bytes, memos: Mutex::default() }
    }

    /// As many `bytes` as can be had, out of the share of the cores that the caller can use. They are zero, or as
    /// other searches have filled them for just these `groups` of these `tables`.
    pub fn memo(
        &self,
        tables: &Arc<TableSet>,
        groups: &[usize],
        bytes: RangeInclusive<u64>,
        cores: &Cores,
    ) -> Option<Arc<SharedWords>> {
        let wanted = (self.bytes / cores.count() as u64 * cores.available() as u64).min(*bytes.end());
        let (tables, mut memos) = (Arc::downgrade(tables), locked(&self.memos));
        let serves =
            |memo: &&KeptMemo| memo.tables.ptr_eq(&tables) && memo.groups == groups && memo.wanted == wanted;
        if let Some(memo) = memos.iter().find(serves) {
            return Some(memo.words.clone());
        }
        memos.retain(KeptMemo::is_in_use);
        let taken: u64 = memos.iter().map(|memo| size_of_val(&memo.words[..]) as u64).sum();
        let granted = Some(wanted.min(self.bytes - taken)).filter(|granted| bytes.contains(granted))?;
        let words = Arc::new(SharedWords::zeroed(granted as usize / size_of::<u64>()).ok()?);
        memos.push(KeptMemo { tables, groups: groups.to_vec(), wanted, words: words.clone() });
        Some(words)
    }

    /// Frees the memos that no search is using.
    pub fn clear(&self) {
        locked(&self.memos).retain(KeptMemo::is_in_use);
    }
}

impl KeptMemo {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.words) > 1
    }
}
