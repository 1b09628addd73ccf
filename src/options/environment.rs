//! The options that come from the environment: where tables are cached, and how many.

use std::ffi::OsString;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::units;
use crate::store::Cache;

const DEFAULT_CAP: u64 = 16 << 30;

fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// `SLIDEWISE_CACHE`, or else the platform's cache folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    let platform =
        || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("slidewise"));
    variable("SLIDEWISE_CACHE").map(PathBuf::from).or_else(platform)
}

/// The cache in `folder`, as large as `SLIDEWISE_CACHE_LIMIT` allows.
pub(crate) fn cache_in(folder: Option<PathBuf>) -> Cache {
    let cap = variable("SLIDEWISE_CACHE_LIMIT").map_or(Ok(DEFAULT_CAP), |text| {
        units::bytes(&text.to_string_lossy()).map_err(|error| format!("SLIDEWISE_CACHE_LIMIT: {error}"))
    });
    Cache::new(folder, cap)
}
