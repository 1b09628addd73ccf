//! Bytes to numbered lines, in bounded memory.

use std::io::{ErrorKind, Read};

use super::ReadError;

/// The most text that one board may take.
pub(crate) const MAX_TEXT: usize = 1 << 20;
const READ_SIZE: usize = 16 << 10;

pub(super) fn too_much_text() -> ReadError {
    ReadError::new("the board takes more than 1 MiB of text, which is the limit")
}

/// What the input has next.
pub(super) enum Next<T> {
    Item(T),
    /// The source timed out: there may be more, but not soon.
    Paused,
    Failed(ReadError),
    End,
}

pub(super) struct Lines<R> {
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
    ended: bool,
    /// The number of the last line given out.
    pub number: usize,
}

impl<R: Read> Lines<R> {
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
            ended: false,
            number: 0,
        }
    }

    /// Ignores the rest of the input.
    pub fn close(&mut self) {
        (self.ended, self.start, self.searched) = (true, self.decoded.len(), 0);
    }

    pub fn next(&mut self) -> Next<String> {
        loop {
            let rest = &self.decoded[self.start..];
            if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.start += 1;
                continue;
            }
            let line_end = rest.bytes().skip(self.searched).position(|byte| byte == b'\n' || byte == b'\r');
            let length = line_end.map_or(rest.len(), |end| self.searched + end);
            self.searched = length;
            if line_end.is_some() || length > MAX_TEXT || self.ended && length > 0 {
                let line = rest[..length].to_string();
                self.after_return = rest[length..].starts_with('\r');
                (self.start, self.searched) = (self.start + length + usize::from(line_end.is_some()), 0);
                if std::mem::replace(&mut self.skipping, line_end.is_none()) {
                    continue;
                }
                self.number += 1;
                return if length > MAX_TEXT { Next::Failed(too_much_text()) } else { Next::Item(line) };
            }
            if self.ended {
                return Next::End;
            }
            match self.fill() {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::TimedOut => return Next::Paused,
                Err(error) => {
                    self.close();
                    return Next::Failed(ReadError::new(format!("the input cannot be read: {error}")));
                }
            }
        }
    }

    fn fill(&mut self) -> std::io::Result<()> {
        let mut bytes = [0; READ_SIZE];
        let count = self.source.read(&mut bytes)?;
        self.decoded.drain(..std::mem::take(&mut self.start));
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(count).unwrap_or(4 * READ_SIZE));
        self.ended = count == 0;
        let _all_read = self.decoder.decode_to_string(&bytes[..count], &mut self.decoded, self.ended);
        Ok(())
    }
}
