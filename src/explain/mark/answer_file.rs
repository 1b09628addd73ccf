//! The file in which a submission leaves its answer.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

/// Only what a run wrote may count, so a file that was handed in waits under another name until this is dropped.
pub(super) struct AnswerFile {
    path: PathBuf,
    handed_in: PathBuf,
    /// Why that file is still in the way.
    obstacle: Option<io::Error>,
}

impl AnswerFile {
    pub fn new(path: PathBuf) -> Self {
        let handed_in = path.with_added_extension("handed-in");
        // If a marking was killed, the file is already set aside, and what has its name now is that run's.
        let is_in_the_way = path.symlink_metadata().is_ok() && !handed_in.exists();
        let obstacle = is_in_the_way.then(|| fs::rename(&path, &handed_in).err()).flatten();
        Self { path, handed_in, obstacle }
    }

    /// Removes what the last run wrote.
    pub fn clear(&self) -> io::Result<()> {
        if let Some(error) = &self.obstacle {
            return Err(io::Error::new(
                error.kind(),
                format!("its old answer file cannot be moved: {error}"),
            ));
        }
        fs::remove_file(&self.path)
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }

    /// Its bytes, up to one past `most_bytes`. A link or a pipe is no answer.
    pub fn read(&self, most_bytes: usize) -> Option<Vec<u8>> {
        self.path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let mut bytes = Vec::new();
        File::open(&self.path).ok()?.take(most_bytes as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

impl Drop for AnswerFile {
    fn drop(&mut self) {
        // Most folders had no such file, and then there is nothing to put back.
        let _ = self.clear().and_then(|()| fs::rename(&self.handed_in, &self.path));
    }
}
