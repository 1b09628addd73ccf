//! Moving one table between memory and the cache. A transfer that a limit stops can be resumed.
//!
//! No fault of the disk is an error here: the user gets a notice, and the table is built or kept in memory.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::Cache;
use super::file::{PIECE, TableReader, TableWriter, size_for};
use crate::bounds::{Progress, Watch};
use crate::platform::{Cores, Draft, MappedBytes, SystemTime, create_dir_all, file_length, locked};
use crate::search::{Limits, Stop};

pub(crate) struct Load {
    path: PathBuf,
    reader: TableReader,
    block: Option<MappedBytes>,
    done: usize,
}

pub(crate) struct Save {
    path: PathBuf,
    writer: Option<TableWriter<Draft>>,
    done: usize,
}

fn report_damage(path: &std::path::Path, error: &io::Error, watch: &Watch) {
    watch.report(Progress::Notice(format!("rebuilding the table {}, because {error}", path.display())));
}

impl Cache {
    /// Starts to load the table `key`, if the cache has it with a length that `is_right` accepts.
    pub(crate) fn load(&self, key: &str, is_right: impl Fn(u64) -> bool, watch: &Watch) -> Option<Load> {
        let path = self.path_for(key).filter(|path| file_length(path).is_ok())?;
        let checked = |reader: TableReader| match is_right(reader.length) {
            true => Ok(reader),
            false => Err(io::Error::other("it has the wrong length")),
        };
        let reader = TableReader::open(&path)
            .and_then(checked)
            .inspect_err(|error| report_damage(&path, error, watch))
            .ok()?;
        Some(Load { path, reader, block: None, done: 0 })
    }

    /// Starts to save `length` bytes as the table `key`, after making room for them.
    pub(crate) fn save(&self, key: &str, length: usize, watch: &Watch) -> Option<Save> {
        let (folder, path) = self.folder().zip(self.path_for(key))?;
        let start = || {
            create_dir_all(folder)?;
            self.make_room(size_for(key, length as u64))?;
            TableWriter::new(Draft::new(folder)?, key, length)
        };
        let writer = start().inspect_err(|error| self.report_unsaved(error, watch)).ok()?;
        Some(Save { path, writer: Some(writer), done: 0 })
    }

    fn report_unsaved(&self, error: &io::Error, watch: &Watch) {
        if let Some(folder) = self.folder().filter(|_| !self.has_warned.swap(true, Relaxed)) {
            let warning = format!("cannot save tables in {}: {error}; working from memory", folder.display());
            watch.report(Progress::Notice(warning));
        }
    }
}

impl Load {
    /// For data with a right checksum that contradicts what is known of it.
    pub fn reject(&self, watch: &Watch) {
        report_damage(&self.path, &io::Error::other("some of its entries are wrong"), watch);
    }

    /// The verified data, or `None` if the file turns out to be damaged.
    pub fn run(
        &mut self,
        limits: &Limits,
        cores: &Cores,
        watch: &Watch,
    ) -> Result<Option<MappedBytes>, Stop> {
        let block = match &mut self.block {
            Some(block) => block,
            none => {
                none.insert(MappedBytes::zeroed(self.reader.length.try_into().map_err(|_| Stop::Memory)?)?)
            }
        };
        if self.done == 0 {
            touch_pages(block, limits, cores);
        }
        let mut result = Ok(());
        for piece in block[self.done..].chunks_mut(PIECE) {
            limits.check()?;
            result = self.reader.read(piece);
            if result.is_err() {
                break;
            }
            self.done += piece.len();
        }
        if let Err(error) = result.and_then(|()| self.reader.finish()) {
            report_damage(&self.path, &error, watch);
            return Ok(None);
        }
        // Eviction goes by this time. A read-only cache evicts nothing, so a failure does not matter.
        let _ = std::fs::File::options()
            .append(true)
            .open(&self.path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        Ok(self.block.take())
    }
}

/// Most of a load's time is the system clearing fresh pages, and idle cores can share that.
fn touch_pages(bytes: &mut [u8], limits: &Limits, cores: &Cores) {
    const PAGE: usize = 4 << 10;
    const PORTION: usize = 4 << 20;
    if cores.available() > 1 && bytes.len() > 2 * PORTION {
        let portions = Mutex::new(bytes.chunks_mut(PORTION));
        let next = || locked(&portions).next().filter(|_| limits.check().is_ok());
        cores.share(|| {
            std::iter::from_fn(next)
                .for_each(|portion| portion.iter_mut().step_by(PAGE).for_each(|byte| *byte = 1))
        });
    }
}

impl Save {
    pub fn run(&mut self, data: &[u8], cache: &Cache, limits: &Limits, watch: &Watch) -> Result<(), Stop> {
        let mut result = Ok(());
        for piece in data[self.done..].chunks(PIECE) {
            limits.check()?;
            result = self.writer.as_mut().map_or(Ok(()), |writer| writer.write(piece));
            if result.is_err() {
                break;
            }
            self.done += piece.len();
        }
        let writer = self.writer.take();
        let publish = |()| writer.map_or(Ok(()), |writer| writer.finish()?.publish(&self.path));
        if let Err(error) = result.and_then(publish) {
            cache.report_unsaved(&error, watch);
        }
        Ok(())
    }
}
