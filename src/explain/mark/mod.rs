//! Running a class's programs on a set of boards, and marking what they print.

mod answer_file;
mod assignment;
mod run;
mod sheet;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::check::Examiner;
use crate::bounds::Watch;
use crate::notation::ReadError;
use crate::options::Settings;
use crate::platform::{Cores, locked};
use crate::puzzle::Puzzle;
use crate::solver::Solver;
use answer_file::AnswerFile;
pub use assignment::Assignment;
use run::Exercise;
pub use sheet::{Mark, MarkSheet};

impl Solver {
    /// Runs the assignment's command in each of `folders` on each board, and marks the answers as
    /// [`check`](Self::check) does. `sink` gets the marks folder by folder, each in the order of `boards`.
    ///
    /// This is no sandbox: the programs run with the caller's rights. After a cancel, later marks are left out.
    pub fn mark(
        &self,
        boards: &[(String, Puzzle)],
        folders: &[PathBuf],
        assignment: &Assignment,
        settings: &Settings,
        watch: &Watch,
        sink: impl FnMut(Mark) + Send,
    ) -> Result<(), ReadError> {
        check_folders(folders)?;
        let Settings { options, notation, .. } = settings;
        let texts_for = |(id, puzzle): &'_ (String, Puzzle)| {
            assignment.texts_for(puzzle).map_err(|error| error.about(id))
        };
        let texts = boards.iter().map(texts_for).collect::<Result<Vec<_>, _>>()?;
        // The optima come first, so that their search takes no time from the programs.
        let exercises: Vec<Exercise> = (boards.iter().zip(texts))
            .map(|((id, puzzle), texts)| Exercise {
                id,
                texts,
                examiner: Examiner::new(self, puzzle, *notation, options, watch).for_a_class(),
            })
            .collect();

        // A folder has one answer file, so its runs take turns.
        let runs_a_turn = if assignment.output_file.is_some() { exercises.len().max(1) } else { 1 };
        let (runs, threads) = (folders.len() * exercises.len(), options.thread_count());
        let most_bytes = (options.working_memory() / 16 / threads as u64).min(64 << 20) as usize;
        let (next, in_order) = (AtomicUsize::new(0), Mutex::new((BTreeMap::new(), 0, sink)));
        Cores::new(threads).share(|| {
            while let first = next.fetch_add(runs_a_turn, Relaxed)
                && first < runs
            {
                let folder = &folders[first / exercises.len()];
                let file = assignment.output_file.as_ref().map(|name| AnswerFile::new(folder.join(name)));
                for run in first..first + runs_a_turn {
                    let Some(mark) = exercises[run % exercises.len()].mark(
                        assignment,
                        folder,
                        file.as_ref(),
                        most_bytes,
                        &watch.cancel,
                    ) else {
                        return;
                    };
                    let (waiting, given, sink) = &mut *locked(&in_order);
                    waiting.insert(run, mark);
                    while let Some(mark) = waiting.remove(given) {
                        *given += 1;
                        sink(mark);
                    }
                }
            }
        });
        Ok(())
    }
}

fn check_folders(folders: &[PathBuf]) -> Result<(), ReadError> {
    let mut seen = std::collections::HashSet::new();
    for folder in folders {
        let fault = match folder.canonicalize() {
            Ok(real) if !real.is_dir() => "is not a folder".into(),
            Ok(real) if seen.insert(real.clone()) => continue,
            Ok(_) => "is given twice".into(),
            Err(error) => format!("cannot be opened: {error}"),
        };
        return Err(ReadError::new(format!("the submission {} {fault}", folder.display())));
    }
    Ok(())
}
