//! The terminal as the progress bar sees it.

use std::io;

use ::console::Term;
use indicatif::{ProgressDrawTarget, TermLike};

/// The bar pads its line to the full width. The terminal's echo of `^C` would then wrap to a new line, and that
/// line would be erased instead of the bar's. So the bar is told of fewer columns, enough for two echoes.
#[derive(Debug)]
pub(super) struct NarrowedTerminal(Term);

impl NarrowedTerminal {
    pub fn stderr() -> ProgressDrawTarget {
        match ::console::is_dumb() {
            true => ProgressDrawTarget::hidden(),
            false => ProgressDrawTarget::term_like_with_hz(Box::new(Self(Term::buffered_stderr())), 20),
        }
    }
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $kind:ty)?)),+) => {
        $(fn $method(&self, $($argument: $kind)?) -> io::Result<()> {
            self.0.$method($($argument)?)
        })+
    };
}

impl TermLike for NarrowedTerminal {
    fn width(&self) -> u16 {
        self.0.size().1.saturating_sub(5).max(1)
    }

    forward!(move_cursor_up(n: usize), move_cursor_down(n: usize), move_cursor_right(n: usize));
    forward!(move_cursor_left(n: usize), write_line(text: &str), write_str(text: &str), clear_line(), flush());
}
