//! A file that appears under its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

const PREFIX: &str = "slidewise-";
const SUFFIX: &str = ".draft";

/// On Linux a draft has no name, so even a killed process leaves nothing. Elsewhere it is a locked temporary file,
/// which `sweep_drafts` removes once its lock is gone.
pub(crate) struct Draft {
    file: File,
    path: Option<TempPath>,
}

impl Draft {
    pub fn new(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if Path::new("/proc/self/fd").is_dir() {
            use rustix::fs::{Mode, OFlags, open};
            let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
            if let Ok(file) = open(folder, flags, Mode::from_raw_mode(0o666)) {
                return Ok(Self { file: file.into(), path: None });
            }
        }
        Self::named(folder)
    }

    fn named(folder: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, but a cache may be shared. The umask still applies.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let (file, path) = builder.prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?.into_parts();
        // Where locks do not work, no sweep can take one either.
        let _ = file.try_lock();
        Ok(Self { file, path: Some(path) })
    }

    pub fn publish(self, target: &Path) -> io::Result<()> {
        if let Some(path) = self.path {
            return Ok(path.persist(target)?);
        }
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
            let _ = fs::remove_file(target);
            match linkat(CWD, source, CWD, target, AtFlags::SYMLINK_FOLLOW) {
                // Another process has just published the same table.
                Err(rustix::io::Errno::EXIST) if target.is_file() => {}
                result => result?,
            }
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Removes the drafts of processes that have died.
pub(crate) fn sweep_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && is_file && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_removes_a_dead_draft_and_spares_a_live_one() {
        let folder = tempfile::tempdir().unwrap();
        let (dead, target) = (folder.path().join("slidewise-dead.draft"), folder.path().join("whole"));
        fs::write(&dead, "half").unwrap();
        let mut live = Draft::named(folder.path()).unwrap();
        live.write_all(b"whole").unwrap();
        sweep_drafts(folder.path());
        live.publish(&target).unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"whole");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        let ordinary = File::create(folder.path().join("ordinary")).unwrap().metadata().unwrap();
        assert_eq!(target.metadata().unwrap().permissions(), ordinary.permissions());
    }
}
