//! The folder where tables are kept between runs. Nothing in it is trusted before it is verified.

mod file;
mod transfer;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::{fs, io};

#[cfg(feature = "cli")]
pub(super) use self::file::{PIECE, TableReader};
pub(super) use self::transfer::{Load, Save};
use crate::platform::{SystemTime, file_length};

pub(crate) struct Cache {
    /// `None` keeps tables in memory alone.
    folder: Option<PathBuf>,
    /// The most bytes that the tables may take, or why the setting cannot be read.
    cap: Result<u64, String>,
    has_warned: AtomicBool,
}

/// One of slidewise's files in the cache.
pub(crate) struct TableFile {
    pub path: PathBuf,
    pub bytes: u64,
    last_used: SystemTime,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>, cap: Result<u64, String>) -> Self {
        Self { folder, cap, has_warned: false.into() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn path_for(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(file::name_for(key)))
    }

    #[cfg(feature = "cli")]
    pub fn can_hold(&self, bytes: u64) -> bool {
        self.cap.as_ref().is_ok_and(|&cap| bytes <= cap)
    }

    /// Whether there is a file for `key`, sound or not.
    pub fn has(&self, key: &str) -> bool {
        self.path_for(key).is_some_and(|path| file_length(&path).is_ok())
    }

    /// The tables, least recently used first. Other files are never listed, so they are never removed.
    pub fn files(&self) -> io::Result<Vec<TableFile>> {
        let Some(folder) = self.folder().filter(|folder| folder.exists()) else { return Ok(Vec::new()) };
        let table = |entry: fs::DirEntry| {
            entry.file_name().to_str().filter(|name| file::is_table_name(name))?;
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let last_used = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            Some(TableFile { path: entry.path(), bytes: metadata.len(), last_used })
        };
        let mut files: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(table).collect();
        files.sort_by(|a, b| (a.last_used, &a.path).cmp(&(b.last_used, &b.path)));
        Ok(files)
    }

    /// Removes the least recently used tables until the rest take at most `bytes`, and returns the removed.
    pub fn shrink_to(&self, bytes: u64) -> io::Result<Vec<TableFile>> {
        self.folder().into_iter().for_each(crate::platform::sweep_drafts);
        let (files, mut removed) = (self.files()?, Vec::new());
        let mut total: u64 = files.iter().map(|file| file.bytes).sum();
        for file in files {
            if total <= bytes && bytes > 0 {
                break;
            }
            match fs::remove_file(&file.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => total -= file.bytes,
            }
            removed.push(file);
        }
        Ok(removed)
    }

    fn make_room(&self, bytes: u64) -> io::Result<()> {
        let cap = self.cap.clone().map_err(io::Error::other)?;
        let rest = cap
            .checked_sub(bytes)
            .ok_or_else(|| io::Error::other("a table is larger than the cache's limit"))?;
        self.shrink_to(rest).map(drop)
    }
}

#[cfg(feature = "cli")]
impl TableFile {
    /// What the file says that it holds.
    pub fn key(&self) -> io::Result<String> {
        Ok(file::TableReader::open(&self.path)?.key)
    }
}
