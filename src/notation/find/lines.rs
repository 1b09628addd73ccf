//! Bytes to numbered lines, in bounded memory.

use std::io::{ErrorKind, Read};

use crate::notation::error::ReadError;

/// The most text that one board may take.
pub(crate) const MAX_TEXT: usize = 1 << 20;
const READ_SIZE: usize = 16 << 10;

pub(super) fn too_much_text() -> ReadError {
    ReadError::new("the board takes more than 1 MiB of text, which is the limit")
}

/// How long to wait for the next line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// Take only what the writer has already sent.
    None,
    /// Until the source times out.
    UntilPause,
    UntilEnd,
}

pub(crate) struct LineReader<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    decoded: String,
    /// Where the next line starts in `decoded`.
    start: usize,
    /// How many bytes from `start` are known to hold no line end.
    searched: usize,
    after_return: bool,
    /// Whether the rest of an overlong line is being thrown away.
    skipping: bool,
    /// Whether the last read took all that the source had.
    drained: bool,
    paused: bool,
    /// Whether the lines given out are kept, to be given again.
    remembers: bool,
    pub ended: bool,
    /// Whether the decoder has met bytes that it could not read.
    pub garbled: bool,
    /// The number of the last line given out.
    pub number: usize,
    pub longest: usize,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            // This decoder follows a byte-order mark, so it also reads UTF-16.
            decoder: encoding_rs::UTF_8.new_decoder(),
            decoded: String::new(),
            start: 0,
            searched: 0,
            after_return: false,
            skipping: false,
            drained: false,
            paused: false,
            remembers: false,
            ended: false,
            garbled: false,
            number: 0,
            longest: MAX_TEXT,
        }
    }

    /// Keeps the lines from the first on, until [`Self::rewind`].
    pub fn remember(&mut self) {
        self.remembers = true;
    }

    pub fn rewind(&mut self) {
        (self.remembers, self.after_return, self.skipping) = (false, false, false);
        (self.start, self.searched, self.number) = (0, 0, 0);
    }

    /// Ignores the rest of the input.
    pub fn close(&mut self) {
        (self.ended, self.start, self.searched) = (true, self.decoded.len(), 0);
    }

    /// The next line, unless the input or the patience has ended.
    pub fn next(&mut self, patience: Patience) -> Option<Result<String, ReadError>> {
        loop {
            let rest = &self.decoded[self.start..];
            if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.start += 1;
                continue;
            }
            let line_end = rest.bytes().skip(self.searched).position(|byte| byte == b'\n' || byte == b'\r');
            let length = line_end.map_or(rest.len(), |end| self.searched + end);
            self.searched = length;
            if line_end.is_some() || length > self.longest || self.ended && length > 0 {
                let line = rest[..length].to_string();
                self.after_return = rest[length..].starts_with('\r');
                (self.start, self.searched) = (self.start + length + usize::from(line_end.is_some()), 0);
                if std::mem::replace(&mut self.skipping, line_end.is_none()) {
                    continue;
                }
                self.number += 1;
                return Some(if length > self.longest { Err(too_much_text()) } else { Ok(line) });
            }
            let gives_up = match patience {
                Patience::None => self.paused || self.drained && length == 0,
                Patience::UntilPause => self.paused,
                Patience::UntilEnd => false,
            };
            if self.ended || gives_up {
                return None;
            }
            match self.fill() {
                Ok(()) => self.paused = false,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::TimedOut => self.paused = true,
                // The failure will come again, after the lines before it.
                Err(_) if self.remembers => return None,
                Err(error) => {
                    self.close();
                    return Some(Err(ReadError::new(format!("the input cannot be read: {error}"))));
                }
            }
        }
    }

    fn fill(&mut self) -> std::io::Result<()> {
        let mut bytes = [0; READ_SIZE];
        let count = self.source.read(&mut bytes)?;
        if !self.remembers {
            self.decoded.drain(..std::mem::take(&mut self.start));
        }
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(count).unwrap_or(4 * READ_SIZE));
        (self.ended, self.drained) = (count == 0, count < READ_SIZE);
        self.garbled |= self.decoder.decode_to_string(&bytes[..count], &mut self.decoded, self.ended).2;
        Ok(())
    }
}
