//! The format of a cached table, read and written in pieces so that a limit can interrupt either.
//!
//! ```text
//! "slidewis"  version: u32  key length: u32  data length: u64  key  data  XXH3-128 of all before it
//! ```
//!
//! Numbers are little-endian. The key says in words what the data is, and its hash names the file.

use std::io::{self, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::platform::{StoredFile, file_length};

const MAGIC: &[u8; 8] = b"slidewis";
/// Rises whenever the same key would give other data.
const VERSION: u32 = 2;
const HEAD: usize = 24;
const CHECKSUM: usize = 16;
const LONGEST_KEY: u32 = 4096;
/// Small enough to be hashed while it is still in the processor's cache.
pub(crate) const PIECE: usize = 1 << 18;

const PREFIX: &str = "slidewise-";
const SUFFIX: &str = ".table";

pub(super) fn name_for(key: &str) -> String {
    format!("{PREFIX}{:032x}{SUFFIX}", xxh3_128(key.as_bytes()))
}

pub(super) fn is_table_name(name: &str) -> bool {
    let hash = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    hash.is_some_and(|hash| hash.len() == 32 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

pub(super) fn size_for(key: &str, data: u64) -> u64 {
    data.saturating_add((HEAD + key.len() + CHECKSUM) as u64)
}

fn fault(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what)
}

/// A file whose head is sound. Its data is trusted only after `finish`.
pub(crate) struct TableReader {
    file: StoredFile,
    pub key: String,
    pub length: u64,
    hasher: Box<Xxh3>,
}

impl TableReader {
    pub fn open(path: &Path) -> io::Result<Self> {
        let size = file_length(path)?;
        let mut reader =
            Self { file: StoredFile::open(path)?, key: String::new(), length: 0, hasher: Box::default() };
        if reader.field()? != *MAGIC {
            return Err(fault("it is not a slidewise table"));
        }
        if u32::from_le_bytes(reader.field()?) != VERSION {
            return Err(fault("it is in another version's format"));
        }
        let mut key = vec![0; u32::from_le_bytes(reader.field()?).min(LONGEST_KEY) as usize];
        reader.length = u64::from_le_bytes(reader.field()?);
        reader.read(&mut key)?;
        reader.key = String::from_utf8_lossy(&key).into_owned();
        if path.file_name() != Some(name_for(&reader.key).as_ref()) {
            return Err(fault("it holds another table than its name says"));
        }
        if size != size_for(&reader.key, reader.length) {
            return Err(fault("it has the wrong length"));
        }
        Ok(reader)
    }

    fn field<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read(&mut bytes).map(|()| bytes)
    }

    pub fn read(&mut self, piece: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(piece).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => fault("it is cut short"),
            _ => error,
        })?;
        self.hasher.update(piece);
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let expected = self.hasher.digest128();
        if u128::from_le_bytes(self.field()?) == expected {
            Ok(())
        } else {
            Err(fault("its checksum is wrong"))
        }
    }
}

pub(super) struct TableWriter<W> {
    target: W,
    hasher: Box<Xxh3>,
}

impl<W: Write> TableWriter<W> {
    pub fn new(target: W, key: &str, length: usize) -> io::Result<Self> {
        let mut writer = Self { target, hasher: Box::default() };
        let (key_length, length) = ((key.len() as u32).to_le_bytes(), (length as u64).to_le_bytes());
        writer.write(&[MAGIC, &VERSION.to_le_bytes()[..], &key_length, &length, key.as_bytes()].concat())?;
        Ok(writer)
    }

    pub fn write(&mut self, piece: &[u8]) -> io::Result<()> {
        self.hasher.update(piece);
        self.target.write_all(piece)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.target.write_all(&self.hasher.digest128().to_le_bytes())?;
        Ok(self.target)
    }
}
