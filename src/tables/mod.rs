//! Pattern databases: indexing, building, choosing partitions.

mod cores;

pub(crate) use cores::Cores;
