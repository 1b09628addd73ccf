//! A file that the page gathers piece by piece, and keeps once it is whole.

use std::io::{self, Write};
use std::path::Path;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn start_draft() -> u32;
    fn write_draft(draft: u32, bytes: *const u8, length: usize);
    /// Keeps the draft under the name, or without a name forgets it.
    fn end_draft(draft: u32, name: *const u8, name_length: usize);
}

pub(crate) struct Draft {
    number: u32,
    name: Vec<u8>,
}

impl Draft {
    pub fn new(_: &Path) -> io::Result<Self> {
        Ok(Self { number: start_draft(), name: Vec::new() })
    }

    pub fn publish(mut self, target: &Path) -> io::Result<()> {
        self.name = target.as_os_str().as_encoded_bytes().into();
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the host only reads the bytes.
        unsafe { write_draft(self.number, bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // SAFETY: the host only reads the name.
        unsafe { end_draft(self.number, self.name.as_ptr(), self.name.len()) };
    }
}

/// Drafts end with their worker.
pub(crate) fn sweep_drafts(_: &Path) {}
