//! Feeds any bytes to the readers of boards, goals, options and solutions. None may panic, hang or hoard memory,
//! and every board that is read must read back from its plain form.
//!
//!     mkdir -p fuzz/corpus && cargo +nightly fuzz run readers fuzz/corpus fuzz/seeds -- -max_total_time=600

#![no_main]

use std::io::{self, Read};

use slidewise::{Board, Goal, Notation, Settings, Solver, Watch};

const OPTIONS: [(&str, &str); 8] = [
    ("shape", "cross"),
    ("shape", "2x3"),
    ("shape", "hop:2+2"),
    ("goal", "snail"),
    ("goal", "1 1 2/2 0 0"),
    ("goal", "1 2 3 4 5 0"),
    ("metric", "slide"),
    ("metric", "tile"),
];
const SOLVED_FROM: [&str; 7] = [
    "1 2 3/4 0 5/7 8 6",
    "1 0/3 2",
    "EWBWBWB",
    "1 2 3/4 5 6 7/8 9 0 10 11/12 13 14 15/16 17 18",
    "0/",
    "HAAI/HAAI/JBBK/JNOK/P..Q",
    "4 1 3/7 2 6/0 5 8",
];

/// A writer that pauses after every few bytes.
struct Halting<'a> {
    rest: &'a [u8],
    pauses_next: bool,
}

impl Read for Halting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.pauses_next = !self.pauses_next;
        if self.pauses_next { self.rest.read(&mut buffer[..23]) } else { Err(io::ErrorKind::TimedOut.into()) }
    }
}

fn read_boards(settings: &Settings, source: impl Read) {
    for entry in settings.reader(source, "fuzz") {
        match entry.puzzle {
            Ok(puzzle) => {
                assert_eq!(puzzle.start().to_string().parse::<Board>().as_ref(), Ok(puzzle.start()))
            }
            Err(error) => assert!(!format!("{error:#}").is_empty()),
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that a seed is an ordinary input file.
    let (name, value) = OPTIONS[bytes.len() % OPTIONS.len()];
    let mut settings = Settings::default();
    read_boards(&settings, bytes);
    settings.set(name, value).unwrap();
    read_boards(&settings, Halting { rest: bytes, pauses_next: false });

    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Goal>();
    if let Ok(puzzle) = settings.puzzle(SOLVED_FROM[bytes.len() % SOLVED_FROM.len()]) {
        let _ = Notation::Tile.read(&puzzle, &text).map(|steps| puzzle.cost_of(&steps));
        let _ = Notation::Blank.undo(&puzzle, &text);
        // Marking tries more readings. The optimum does not matter here, so it gets no effort.
        settings.set("max-nodes", "1").unwrap();
        settings.set("algorithm", "bfs").unwrap();
        Solver::with_cache(None).check(&puzzle, &text, Notation::Tile, &settings.options, &Watch::default());
    }
    for name in Settings::NAMES {
        let _ = settings.set(name, &text);
    }
    let _ = settings.solved_puzzle();
});
