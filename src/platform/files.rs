//! The files of the table cache, as far as a browser can stand in for them.

pub(crate) use std::fs::{File as StoredFile, create_dir_all};
use std::io;
use std::path::Path;

/// The length of a plain file. Anything else is an error, since opening a pipe would wait for ever.
pub(crate) fn file_length(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    metadata.is_file().then_some(metadata.len()).ok_or_else(|| io::Error::other("it is not a file"))
}
