//! Checks every entry of a cached file, by working each out again from its neighbours.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::cache::{PIECE, TableReader};
use super::fetch::SharedIndex;
use super::key;
use crate::pdb::{Encoding, Footprint, Index, Layout, MOST_CELLS, Pattern};
use crate::platform::Cores;
use crate::pruning::{Automaton, AutomatonBuilder, Rivals};
use crate::puzzle::Shape;
use crate::search::{Limits, Stop};

/// No automaton is built from more routes than this.
const MOST_ROUTES: f64 = 1e8;

/// Fails with the reason if the file is not sound. The outer error says that a limit came first.
pub(crate) fn verify(path: &Path, limits: &Limits, cores: &Cores) -> Result<io::Result<()>, Stop> {
    let mut reader = match TableReader::open(path) {
        Ok(reader) => reader,
        Err(error) => return Ok(Err(error)),
    };
    let unknown = || Ok(Err(io::Error::other("its key names no table that this version builds")));
    let key = reader.key.clone();
    let Some((about, (shape, marks))) =
        key.split_once(": ").and_then(|(about, rows)| Some((about, read_outline(rows)?)))
    else {
        return unknown();
    };
    if let Some((depth, rivals)) = read_pruning(about, &shape)
        .filter(|&(depth, rivals)| key == key::for_automaton(&shape, depth, rivals))
    {
        let automaton = AutomatonBuilder::new(&shape, depth, rivals).run(limits, cores)?;
        return Ok(compare(&mut reader, automaton.data()));
    }
    let Some((layout, pattern)) =
        read_table(about, shape, &marks).filter(|(layout, pattern)| key == key::for_table(layout, pattern))
    else {
        return unknown();
    };
    let Some(Footprint { table, index, scratch, .. }) = Footprint::of(&layout, &pattern.counts) else {
        return unknown();
    };
    if limits.memory.is_some_and(|memory| table + index + scratch > memory as f64) {
        return Err(Stop::Memory);
    }
    let mut build =
        SharedIndex::new(Arc::new(Index::new(&layout, &pattern.counts)?)).build(&layout, pattern)?;
    build.run(limits, cores, &|_| ())?;
    Ok(compare(&mut reader, build.finish(cores)?.data()))
}

fn compare(reader: &mut TableReader, right: &[u8]) -> io::Result<()> {
    if reader.length != right.len() as u64 {
        return Err(io::Error::other("it has the wrong length"));
    }
    let (mut buffer, mut is_right) = (vec![0; PIECE], true);
    for piece in right.chunks(PIECE) {
        reader.read(&mut buffer[..piece.len()])?;
        is_right &= buffer[..piece.len()] == *piece;
    }
    reader.finish()?;
    if is_right { Ok(()) } else { Err(io::Error::other("some of its entries are wrong")) }
}

/// The shape that a key draws, and each cell's mark.
fn read_outline(rows: &str) -> Option<(Shape, Vec<u8>)> {
    let (rows, margin) = rows.strip_suffix(" (odd)").map_or((rows, 0), |rows| (rows, 1));
    let (mut spots, mut marks, mut next, mut rest) = (Vec::new(), Vec::new(), (margin, 0), rows.as_bytes());
    while let [mark, after @ ..] = rest {
        let counted = after.strip_prefix(b"(").and_then(|after| str::from_utf8(after).ok()?.split_once(')'));
        let length;
        (length, rest) = counted.map_or(Some((1, after)), |(count, after)| {
            Some((count.parse::<u16>().ok()?.into(), after.as_bytes()))
        })?;
        if mark.is_ascii_lowercase() || b"0-".contains(mark) {
            spots.push(next);
            marks.push(*mark);
        }
        next = if *mark == b'/' { (next.0 + length, 0) } else { (next.0, next.1 + length) };
    }
    let columns = spots.iter().map(|spot| spot.1 + 1).max()?;
    let shape = match rows.contains(' ') {
        true => Shape::hexagon(),
        false => Shape::grid(next.0 + 1, columns, |row, column| spots.contains(&(row, column))).ok()?,
    };
    (shape.cells() == marks.len() && marks.len() <= MOST_CELLS).then_some((shape, marks))
}

fn read_pruning(about: &str, shape: &Shape) -> Option<(usize, Rivals)> {
    let depth: u8 = about.strip_prefix("move pruning to depth ")?.split(',').next()?.parse().ok()?;
    let rivals =
        Rivals { are_shorter: about.contains("all solutions"), spare_each_tile: about.contains("costs") };
    (depth >= 2 && Automaton::routes_up_to(shape, depth.into()) <= MOST_ROUTES)
        .then_some((depth.into(), rivals))
}

fn read_table(about: &str, shape: Shape, marks: &[u8]) -> Option<(Layout, Pattern)> {
    let (moves, entries) = about.strip_prefix("distances, ")?.split_once(", ")?;
    let movement = key::MOVEMENTS.iter().find(|named| named.1 == moves)?.0;
    let costs = entries.split(' ').skip(1).map(|cost| cost.parse().ok()).collect::<Option<Vec<_>>>()?;
    let encoding = match entries {
        "bits" => Encoding::Bit,
        "bytes" => Encoding::Byte,
        _ => Encoding::Wide,
    };
    let labels: Vec<u8> = marks.iter().map(|&mark| mark.saturating_sub(b'a' - 1)).collect();
    let count = |label| labels.iter().filter(|&&other| other == label).count() as u8;
    let counts: Vec<u8> = (1..=*labels.iter().max()?).map(count).collect();
    let blanks = marks.iter().enumerate().map(|(cell, &mark)| u64::from(mark == b'0') << cell).sum();
    let has_costs = encoding != Encoding::Wide || costs.len() == counts.len();
    let layout = Layout { shape, homes: Vec::new(), open: 0, costs: Vec::new(), movement, encoding };
    (has_costs && blanks != 0 && !counts.is_empty() && !counts.contains(&0))
        .then_some((layout, Pattern { counts, labels, blanks, costs }))
}
