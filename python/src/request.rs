//! The options of one call, and the commands that run under them.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use slidewise::explain::{AuditError, Comparison, Sampling, Tree, TreeLayout};
use slidewise::{GenerateError, Generation, Notation, Outcome, Settings, Status};

use crate::board::Board;
use crate::functions::{Named, Search, own_heuristic, own_priority};
use crate::problem::Problem;
use crate::run::{Failure, SOLVER};
use crate::{LimitError, value_error};

#[pyclass(module = "slidewise._native", frozen)]
pub struct Request {
    pub settings: Settings,
    pub failure: Failure,
}

fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

fn refuse_invalid(outcome: &Outcome) -> PyResult<()> {
    match (outcome.status, &outcome.reason) {
        (Status::Invalid, Some(reason)) => Err(value_error(reason)),
        _ => Ok(()),
    }
}

impl Request {
    /// The outcome as JSON, with its `moves` in the notation that was asked for.
    pub fn result(&self, outcome: &Outcome) -> PyResult<String> {
        let notation = self.settings.notation;
        let path = outcome.puzzle.as_ref().zip(outcome.steps.as_ref());
        let Some((puzzle, steps)) = path.filter(|_| notation != Notation::Tile) else { return json(outcome) };
        let mut fields = serde_json::to_value(outcome).map_err(value_error)?;
        fields["moves"] = notation.write(puzzle, steps).to_string().into();
        json(&fields)
    }
}

impl Request {
    /// The puzzle of a board, or else the one that the settings describe.
    fn puzzle_of(&self, problem: Option<&Problem>) -> PyResult<slidewise::Puzzle> {
        problem.map_or_else(
            || self.settings.solved_puzzle().map_err(value_error),
            |problem| problem.puzzle().cloned(),
        )
    }
}

#[pymethods]
impl Request {
    #[new]
    fn new(
        options: Vec<(String, String)>,
        heuristic: Option<Named>,
        priority: Option<Named>,
    ) -> PyResult<Self> {
        let (mut settings, failure) = (Settings::default(), Failure::default());
        for (name, value) in options {
            settings.set(&name, &value).map_err(value_error)?;
        }
        let options = &mut settings.options;
        options.heuristic =
            heuristic.map(|named| own_heuristic(named, &failure)).or(options.heuristic.take());
        options.algorithm = priority.map(|named| own_priority(named, &failure)).or(options.algorithm.take());
        Ok(Self { settings, failure })
    }

    /// The boards in `text`. The first is called `id`, if that is given and it has none of its own.
    fn read(&self, py: Python<'_>, text: &[u8], name: &str, id: Option<&str>) -> Vec<Problem> {
        let mut entries: Vec<_> = py.detach(|| self.settings.reader(text, name).collect());
        if let (Some(first), Some(id)) = (entries.first_mut(), id)
            && first.id.strip_prefix(name).is_some_and(|line| line.starts_with(':'))
        {
            first.id = id.into();
        }
        entries.into_iter().map(Problem).collect()
    }

    fn solve(&self, py: Python<'_>, problem: &Problem) -> PyResult<String> {
        let puzzle = problem.puzzle()?;
        let mut outcome =
            self.failure.run(py, |watch| SOLVER.solve_watched(puzzle, &self.settings.options, watch))?;
        refuse_invalid(&outcome)?;
        outcome.id.clone_from(&problem.0.id);
        self.result(&outcome)
    }

    fn solve_many(
        &self,
        py: Python<'_>,
        problems: Vec<Py<Problem>>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Vec<String>> {
        let boards = problems.iter().map(|problem| &problem.get().0);
        let boards =
            boards.map(|entry| (entry.id.clone(), entry.puzzle.clone().map_err(|error| error.to_string())));
        let mut results = Vec::new();
        let sink = |outcome| {
            results.push(self.result(&outcome));
            ControlFlow::Continue(())
        };
        let options = &self.settings.options;
        let solved = self.failure.run(py, |watch| match &checkpoint {
            Some(file) => SOLVER.solve_with_checkpoint(boards, options, file, watch, sink),
            None => {
                SOLVER.solve_many(boards, options, watch, sink);
                Ok(())
            }
        })?;
        solved.map_err(value_error)?;
        results.into_iter().collect()
    }

    /// The tree as JSON, text, SVG and DOT.
    fn tree(
        &self,
        py: Python<'_>,
        problem: &Problem,
        draw_nodes: usize,
        layout: &str,
    ) -> PyResult<[String; 4]> {
        let (puzzle, Settings { options, notation, .. }) = (problem.puzzle()?, &self.settings);
        let layout: TreeLayout = layout.parse().map_err(value_error)?;
        let draw_nodes = draw_nodes.min(Tree::most_nodes_as_text(puzzle, options));
        let tree =
            self.failure.run(py, |watch| SOLVER.tree(puzzle, options, draw_nodes, *notation, watch))?;
        refuse_invalid(&tree.outcome)?;
        py.detach(|| Ok([json(&tree)?, tree.to_string(), tree.svg(layout).to_string(), tree.to_dot()]))
    }

    fn trace(&self, py: Python<'_>, problem: &Problem, draw_nodes: usize) -> PyResult<String> {
        let (puzzle, options) = (problem.puzzle()?, &self.settings.options);
        let draw_nodes = draw_nodes.min(Tree::most_nodes_as_text(puzzle, options));
        let trace = self.failure.run(py, |watch| SOLVER.trace(puzzle, options, draw_nodes, watch))?;
        refuse_invalid(trace.outcome())?;
        Ok(py.detach(|| trace.to_string()))
    }

    /// The audit as JSON and text.
    fn audit(
        &self,
        py: Python<'_>,
        problem: Option<&Problem>,
        samples: Option<u32>,
        seed: u64,
    ) -> PyResult<[String; 2]> {
        let puzzle = self.puzzle_of(problem)?;
        let mut sampling = Sampling::default();
        (sampling.samples, sampling.seed) = (samples.unwrap_or(sampling.samples), seed);
        match self.failure.run(py, |watch| SOLVER.audit(&puzzle, &self.settings.options, sampling, watch))? {
            Ok(audit) => Ok([json(&audit)?, audit.text(self.settings.notation).to_string()]),
            Err(AuditError::Limit(reason)) => Err(LimitError::new_err(reason)),
            Err(error) => Err(value_error(error)),
        }
    }

    fn check(&self, py: Python<'_>, problem: &Problem, solution: &str) -> PyResult<String> {
        let (puzzle, Settings { options, notation, .. }) = (problem.puzzle()?, &self.settings);
        let mut check =
            self.failure.run(py, |watch| SOLVER.check(puzzle, solution, *notation, options, watch))?;
        check.id.clone_from(&problem.0.id);
        json(&check)
    }

    /// The results as JSON, and the comparison as its means in JSON, text, CSV and SVG.
    fn compare(
        &self,
        py: Python<'_>,
        problems: Vec<Py<Problem>>,
        searches: Vec<Search>,
    ) -> PyResult<(Vec<String>, [String; 4])> {
        let contenders = searches.into_iter().map(|search| search.contender(&self.failure));
        let mut comparison = Comparison::new(contenders.collect::<PyResult<Vec<_>>>()?);
        let boards = problems.iter().map(Py::get).map(|problem| Ok((&problem.0.id, problem.puzzle()?)));
        let boards = boards.collect::<PyResult<Vec<_>>>()?;
        let mut outcomes = Vec::new();
        self.failure.run(py, |watch| {
            for (id, puzzle) in boards {
                outcomes.extend(SOLVER.compare(id, puzzle, &mut comparison, &self.settings.options, watch));
            }
        })?;
        let forms = [
            json(&comparison.summaries())?,
            comparison.to_string(),
            comparison.to_csv(),
            comparison.to_svg(),
        ];
        Ok((outcomes.iter().map(|outcome| self.result(outcome)).collect::<PyResult<_>>()?, forms))
    }

    fn generate(
        &self,
        py: Python<'_>,
        problem: Option<&Problem>,
        count: u64,
        seed: u64,
        distance: Option<&str>,
    ) -> PyResult<Vec<Board>> {
        let solved = self.puzzle_of(problem)?;
        let mut wanted = Generation::default();
        (wanted.count, wanted.seed) = (count, seed);
        distance.map_or(Ok(()), |text| wanted.set_distance(text)).map_err(value_error)?;
        let boards = self.failure.run(py, |watch| {
            let boards = SOLVER.generate(&solved, &wanted, &self.settings.options, watch)?;
            boards.map(|board| board.map(Board)).collect::<Result<_, _>>()
        })?;
        boards.map_err(|error| match error {
            GenerateError::Limit { .. } => LimitError::new_err(error.to_string()),
            _ => value_error(error),
        })
    }
}
