//! The routes that search. Each is the command of the same name, and answers with that command's objects.

use serde_json::json;

use super::answer::{Answer, Joined, Refusal};
use super::call::Call;
use super::path::{Texts, texts};
use super::request::Request;
use crate::explain::{AuditError, Comparison, Contender, Sampling, Tree, TreeLayout};
use crate::generate::{GenerateError, Generation};
use crate::solver::{LONE_ID, Outcome};

/// An answer is built in memory, so the boards in it may hold this many tiles between them.
const MOST_TILES: u64 = 2_000_000;
const MOST_TREE_NODES: u64 = 20_000;
/// Each row of a trace lists the nodes so far, so it grows with their square.
const MOST_TRACE_NODES: usize = 1000;
const DEFAULT_TREE_NODES: u64 = 200;
const MOST_CONTENDERS: usize = 32;

pub(super) fn generate(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let mut wanted = Generation {
        count: request.take("count")?.unwrap_or(1),
        seed: request.take("seed")?.unwrap_or(0),
        ..Generation::default()
    };
    if let Some(distance) = request.take::<serde_json::Value>("distance")? {
        let text = distance.as_str().map_or_else(|| distance.to_string(), String::from);
        wanted.set_distance(&text).map_err(Refusal::invalid)?;
    }
    let query = request.query()?;
    let (puzzle, options) = (query.puzzle()?, query.options());
    let most = MOST_TILES / puzzle.shape().cells() as u64;
    if wanted.count > most {
        return Err(Refusal::invalid(format!("one request makes at most {most} boards of this shape")));
    }
    let boards = call.solver.generate(&puzzle, &wanted, &options, &call.watch);
    match boards.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(boards) => Ok(Answer::json(&json!({ "boards": boards, "goal": puzzle.goal_text() }))),
        Err(error @ GenerateError::TooFew { .. }) => Err(Refusal::invalid(error)),
        Err(error @ GenerateError::Limit { .. }) => Err(Refusal::Limit(error.to_string())),
    }
}

pub(super) fn solve(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let wants_paths = request.take("paths")?.unwrap_or(false);
    let query = request.query()?;
    let puzzle = match query.puzzle() {
        Ok(puzzle) => puzzle,
        Err(unreadable) => {
            return Ok(Answer::json(&Outcome::invalid(unreadable)));
        }
    };
    let options = query.options_to_solve(&puzzle);
    if !wants_paths {
        return Ok(Answer::json(&call.solver.solve_watched(&puzzle, &options, &call.watch)));
    }
    let watch = call.feed.with_paths(call.watch.clone(), &puzzle);
    let outcome = call.solver.solve_watched(&puzzle, &options, &watch);
    let written: Option<Texts> = outcome.steps.as_ref().map(|steps| texts(&puzzle, steps));
    Ok(Answer::json(&Joined { object: outcome, more: json!({ "written": written }) }))
}

pub(super) fn check(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let solution: String = request.take("solution")?.unwrap_or_default();
    let query = request.query()?;
    let (puzzle, notation) = (query.puzzle()?, query.settings.notation);
    let mark = call.solver.check(&puzzle, &solution, notation, &query.options_to_solve(&puzzle), &call.watch);
    Ok(Answer::json(&Joined { object: &mark, more: json!({ "steps": mark.steps }) }))
}

pub(super) fn tree(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let asked: Option<u64> = request.take("draw_nodes")?;
    let format: Option<String> = request.take("format")?;
    let layout = request.take::<String>("layout")?.map(|name| name.parse::<TreeLayout>());
    let layout = layout.transpose().map_err(Refusal::invalid)?.unwrap_or_default();
    let query = request.query()?;
    let puzzle = query.puzzle()?;
    let nodes =
        Some(asked.unwrap_or(DEFAULT_TREE_NODES)).filter(|nodes| (1..=MOST_TREE_NODES).contains(nodes));
    let nodes =
        nodes.ok_or_else(|| Refusal::invalid(format!("draw_nodes must be from 1 to {MOST_TREE_NODES}")))?;
    // A tree of large boards is cut sooner, and says so like any other cut tree.
    let nodes = nodes.min(MOST_TILES / puzzle.shape().cells() as u64) as usize;
    let nodes = nodes.min(Tree::most_nodes_as_text(&puzzle, &query.options()));
    let tree = || call.solver.tree(&puzzle, &query.options(), nodes, query.settings.notation, &call.watch);
    match format.as_deref() {
        None | Some("json") => Ok(Answer::json(&tree())),
        Some("svg") => Ok(Answer::Document("svg", tree().svg(layout).to_string())),
        Some("trace") => {
            let trace =
                call.solver.trace(&puzzle, &query.options(), nodes.min(MOST_TRACE_NODES), &call.watch);
            Ok(Answer::Document("trace", trace.to_string()))
        }
        Some(_) => Err(Refusal::invalid("the format must be json, svg or trace")),
    }
}

pub(super) fn compare(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let names: Vec<String> = request.take("with")?.unwrap_or_default();
    if !(1..=MOST_CONTENDERS).contains(&names.len()) {
        let message = format!("`with` must list 1 to {MOST_CONTENDERS} searches, such as astar:manhattan");
        return Err(Refusal::invalid(message));
    }
    let contenders: Result<Vec<Contender>, _> = names.iter().map(|name| name.parse()).collect();
    let mut comparison = Comparison::new(contenders.map_err(Refusal::invalid)?);
    let query = request.query()?;
    let (puzzle, options) = (query.puzzle()?, query.options());
    let outcomes: Vec<_> =
        call.solver.compare(LONE_ID, &puzzle, &mut comparison, &options, &call.watch).collect();
    if outcomes.len() < names.len() {
        return Err(Refusal::Limit(
            "the searches together took longer than the server allows one request".into(),
        ));
    }
    Ok(Answer::json(&outcomes))
}

pub(super) fn audit(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let usual = Sampling::default();
    let sampling = Sampling {
        samples: request.take("samples")?.unwrap_or(usual.samples),
        seed: request.take("seed")?.unwrap_or(usual.seed),
    };
    let query = request.query()?;
    match call.solver.audit(&query.puzzle()?, &query.options(), sampling, &call.watch) {
        Ok(audit) => Ok(Answer::json(&audit)),
        Err(AuditError::Invalid(reason)) => Err(Refusal::invalid(reason)),
        Err(AuditError::Limit(reason)) => Err(Refusal::Limit(reason)),
    }
}
