//! Reading a pipe or a terminal without going deaf to Ctrl-C.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::search::Cancel;

/// How long a writer must be silent before what it wrote is taken to be all for now.
const PAUSE: Duration = Duration::from_millis(200);

/// A source read on a thread of its own. It times out once at each pause, and ends when `stop` is raised.
pub(super) struct Stream {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    has_paused: bool,
    stop: Cancel,
}

impl Stream {
    pub fn stdin(stop: Cancel) -> Self {
        Self::new(|| Ok(io::stdin()), stop)
    }

    /// `open` runs on the thread too, since opening a named pipe waits for its writer.
    pub fn new<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static, stop: Cancel) -> Self {
        let (sender, blocks) = sync_channel(2);
        std::thread::spawn(move || {
            let pump = || {
                let (mut source, mut buffer) = (open()?, vec![0; 64 << 10]);
                loop {
                    match source.read(&mut buffer) {
                        Ok(count) if count == 0 || sender.send(Ok(buffer[..count].to_vec())).is_err() => {
                            return Ok(());
                        }
                        Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                        _ => {}
                    }
                }
            };
            pump().or_else(|error| sender.send(Err(error)))
        });
        Self { blocks, block: Cursor::default(), has_paused: true, stop }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.stop.is_cancelled() {
            if let count @ 1.. = self.block.read(buffer)? {
                return Ok(count);
            }
            match self.blocks.recv_timeout(PAUSE) {
                Ok(block) => (self.block, self.has_paused) = (Cursor::new(block?), false),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if self.has_paused => {}
                Err(RecvTimeoutError::Timeout) => {
                    self.has_paused = true;
                    return Err(ErrorKind::TimedOut.into());
                }
            }
        }
        Ok(0)
    }
}
