//! Reads the files that the page keeps, each under its path as a name.

use std::io::{self, Read};
use std::path::Path;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Negative if there is no such file.
    #[link_name = "file_length"]
    fn length_of(name: *const u8, name_length: usize) -> f64;
    fn read_file(name: *const u8, name_length: usize, offset: usize, target: *mut u8, count: usize) -> bool;
}

pub(crate) fn file_length(path: &Path) -> io::Result<u64> {
    let name = path.as_os_str().as_encoded_bytes();
    // SAFETY: the host only reads the name.
    let length = unsafe { length_of(name.as_ptr(), name.len()) };
    if length < 0.0 { Err(io::ErrorKind::NotFound.into()) } else { Ok(length as u64) }
}

pub(crate) fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) struct StoredFile {
    name: Vec<u8>,
    length: usize,
    offset: usize,
}

impl StoredFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self {
            name: path.as_os_str().as_encoded_bytes().into(),
            length: file_length(path)? as usize,
            offset: 0,
        })
    }
}

impl Read for StoredFile {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let (name, count) = (&self.name, target.len().min(self.length - self.offset));
        // SAFETY: the host only reads the name, and writes `count` bytes, for which `target` has room.
        if !unsafe { read_file(name.as_ptr(), name.len(), self.offset, target.as_mut_ptr(), count) } {
            return Err(io::Error::other("the browser no longer has it"));
        }
        self.offset += count;
        Ok(count)
    }
}
