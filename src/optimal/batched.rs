//! IDA* over additive tables for one blank: what is searched in each iteration, and with which partitions.

use super::automaton::Automaton;
use super::deepen::{Halt, Search};
use super::engine::{self, Counting};
use super::probe::Census;
use crate::search::Stop;
use crate::tables::{Class, TableSet};

/// Until a trial has chosen better, a search uses this many of the partitions.
const FIRST_PARTITIONS: usize = 3;
/// A trial pays once an iteration has taken this many expansions.
const WORTH_A_TRIAL: u64 = 10_000;

/// `board` has the class of each of the puzzle's tiles.
pub(crate) fn batched(
    search: &Search,
    board: &[Class],
    tables: &TableSet,
    automaton: &Automaton,
) -> Result<(), Halt> {
    let engine_for = |partitions: &[usize]| engine::new(search, board, tables, partitions, automaton);
    let all: Vec<usize> = (0..tables.partitions.len()).collect();
    let mut engine = engine_for(&all[..all.len().min(FIRST_PARTITIONS)]);
    let (estimate, step) = (engine.estimate(), if search.puzzle.allows().parity { 2 } else { 1 });
    let mut before: Option<Census> = None;
    search.deepen(estimate.into(), |bound| {
        let bound = i16::try_from(bound).map_err(|_| Stop::Memory)? as u16;
        let census = match before.take() {
            Some(census) => census,
            // A search that resumes repeats the iteration before, whose census is worth more than it costs.
            None if bound >= estimate + 4 * step => engine.pass(bound - step, &[], Counting::Census)?.census,
            None => Census::default(),
        };
        for floors in census.probes((step * engine.partitions() as u16).div_ceil(2)) {
            if let Some(path) = engine.pass(bound, &floors, Counting::Nothing)?.path {
                return Ok(Some(path));
            }
        }
        if all.len() > FIRST_PARTITIONS && census.nodes() >= WORTH_A_TRIAL {
            let trial = engine_for(&all).pass(bound.saturating_sub(2 * step), &[], Counting::Trial)?.trial;
            if let chosen @ [_, ..] = &trial.best()[..] {
                engine = engine_for(chosen);
            }
        }
        let pass =
            engine.pass(bound, &[], if bound > estimate { Counting::Census } else { Counting::Nothing })?;
        before = Some(pass.census);
        Ok(pass.path)
    })
}
