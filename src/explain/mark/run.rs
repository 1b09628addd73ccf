//! One run of one submission.

use std::io;
use std::path::Path;

use super::answer_file::AnswerFile;
use super::assignment::{Assignment, GivenTexts};
use super::sheet::Mark;
use crate::explain::check::{Check, Examiner, Verdict};
use crate::platform::{Captured, Ending, Instant, ShellCommand, run_command, with_variables};
use crate::search::Cancel;

/// The values travel in the environment, so that no character of theirs means anything to the shell.
const PLACEHOLDERS: [(&str, &str); 4] = [
    ("{board}", "SLIDEWISE_BOARD"),
    ("{file}", "SLIDEWISE_BOARD_FILE"),
    ("{goal}", "SLIDEWISE_GOAL"),
    ("{goal_file}", "SLIDEWISE_GOAL_FILE"),
];

/// One board of the assignment.
pub(super) struct Exercise<'a> {
    pub id: &'a str,
    pub texts: GivenTexts,
    pub examiner: Examiner<'a>,
}

impl Exercise<'_> {
    /// `None` if the marking was cancelled.
    pub fn mark(
        &self,
        assignment: &Assignment,
        folder: &Path,
        file: Option<&AnswerFile>,
        most_bytes: usize,
        cancel: &Cancel,
    ) -> Option<Mark> {
        let started = Instant::now();
        let go_on = || started.elapsed() < assignment.run_limit && !cancel.is_cancelled();
        let cleared = file.map_or(Ok(()), AnswerFile::clear);
        let ran = cleared.and_then(|()| self.run(assignment, folder, most_bytes, go_on));
        let seconds = started.elapsed().as_secs_f64();
        let check = match ran {
            Ok(ran) => self.judge(assignment, ran, file, most_bytes),
            Err(error) => Check::without_path(Verdict::Crashed, format!("it could not be run: {error}")),
        };
        let check = Check { id: self.id.into(), steps: Vec::new(), ..check };
        (!cancel.is_cancelled()).then(|| Mark { submission: folder.display().to_string(), check, seconds })
    }

    fn run(
        &self,
        assignment: &Assignment,
        folder: &Path,
        most_bytes: usize,
        go_on: impl Fn() -> bool,
    ) -> io::Result<Captured> {
        // Each run has files of its own, since a program may write over them.
        let scratch =
            (assignment.uses("file") || assignment.uses("goal_file")).then(tempfile::tempdir).transpose()?;
        let save = |name, text| {
            let path = scratch.as_ref().map(|scratch| scratch.path().join(name));
            path.map_or(Ok(String::new()), |path| {
                std::fs::write(&path, format!("{text}\n")).map(|()| path.display().to_string())
            })
        };
        let GivenTexts { board, goal } = &self.texts;
        let values = [board, &save("board.txt", board)?, goal, &save("goal.txt", goal)?];
        let used = PLACEHOLDERS
            .iter()
            .zip(values)
            .filter(|((placeholder, _), _)| assignment.command.contains(placeholder));
        let variables: Vec<_> = used.map(|(&(_, variable), value)| (variable, value.as_str())).collect();
        let input = if assignment.uses("board") || assignment.uses("file") {
            String::new()
        } else {
            format!("{board}\n")
        };
        let line = with_variables(&assignment.command, &PLACEHOLDERS);
        run_command(
            ShellCommand { line: &line, folder, variables: &variables },
            input.into(),
            most_bytes,
            go_on,
        )
    }

    fn judge(
        &self,
        assignment: &Assignment,
        ran: Captured,
        file: Option<&AnswerFile>,
        most_bytes: usize,
    ) -> Check {
        let endless = || {
            Check::without_path(
                Verdict::Timeout,
                format!("it wrote more than {} KiB, and was stopped", most_bytes >> 10),
            )
        };
        let status = match ran.ending {
            Ending::Exited(status) => status,
            Ending::TooMuchOutput => return endless(),
            Ending::Stopped => {
                return Check::without_path(
                    Verdict::Timeout,
                    format!("it was still running after {:?}", assignment.run_limit),
                );
            }
        };
        let answer = file.map_or(Some(ran.stdout), |file| file.read(most_bytes));
        let text = answer.as_ref().map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
        let check = match (&text, &assignment.output_file) {
            _ if answer.as_ref().is_some_and(|bytes| bytes.len() > most_bytes) => return endless(),
            (None, Some(name)) => Check::unreadable(format!("it did not write {}", name.display())),
            (text, _) => self.examiner.check(text.as_deref().unwrap_or_default()),
        };
        let is_empty = text.is_none_or(|text| text.trim().is_empty());
        if status.success()
            || !is_empty
                && check.verdict != Verdict::Unreadable
                && (check.verdict != Verdict::Incomplete || !check.steps.is_empty())
        {
            return check;
        }
        let stderr = String::from_utf8_lossy(&ran.stderr);
        let last_words =
            stderr.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with(['\t', ' ']));
        let last_words =
            last_words.map_or(String::new(), |line| format!(": {}", &line[..line.floor_char_boundary(200)]));
        Check::without_path(Verdict::Crashed, format!("it ended with {status} and no answer{last_words}"))
    }
}
