//! The JSON routes. Each is the command of the same name, and answers with that command's objects.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use serde_json::json;

use super::App;
use super::describe::describe;
use super::jobs::{self, Answer, Lane, Work};
use super::refusal::Refusal;
use super::request::Request;
use crate::bounds::Watch;
use crate::explain::{AuditError, Comparison, Contender, Sampling};
use crate::generate::{GenerateError, Generation};
use crate::notation::Notation;
use crate::options::Effort;
use crate::puzzle::Step;
use crate::solver::Outcome;

/// An answer is built in memory, so the boards in it may hold this many tiles between them.
const MOST_TILES: u64 = 2_000_000;
const MOST_TREE_NODES: u64 = 20_000;
const DEFAULT_TREE_NODES: u64 = 200;
const MOST_CONTENDERS: usize = 32;
/// The time that `solve` gives by default to a board that it is not expected to prove.
const BEST_EFFORT_TIME: Duration = Duration::from_secs(10);

pub(super) fn router() -> Router<Arc<App>> {
    let routes: [(&str, Lane, Work); _] = [
        ("/api/puzzle", Lane::Lookup, puzzle),
        ("/api/generate", Lane::Search, generate),
        ("/api/solve", Lane::Search, solve),
        ("/api/tree", Lane::Search, tree),
        ("/api/compare", Lane::Search, compare),
        ("/api/audit", Lane::Search, audit),
    ];
    routes.into_iter().fold(Router::new(), |router, (path, lane, work)| {
        router.route(path, post(move |State(app), http| jobs::answer(app, lane, work, http)))
    })
}

fn puzzle(app: &App, mut request: Request, _: &Watch) -> Result<Answer, Refusal> {
    let steps: Vec<(usize, usize)> = request.take("steps")?.unwrap_or_default();
    let steps: Vec<Step> = steps.into_iter().map(|(from, to)| Step::new(from, to)).collect();
    Ok(Answer::json(&describe(&request.order(&app.caps)?.puzzle()?, &steps)?))
}

fn generate(app: &App, mut request: Request, watch: &Watch) -> Result<Answer, Refusal> {
    let wanted = Generation {
        count: request.take("count")?.unwrap_or(1),
        seed: request.take("seed")?.unwrap_or(0),
        distance: request.take("distance")?,
    };
    let order = request.order(&app.caps)?;
    let (puzzle, options) = (order.puzzle()?, order.options());
    let most = MOST_TILES / puzzle.shape().cells() as u64;
    if wanted.count > most {
        return Err(Refusal::invalid(format!("one request makes at most {most} boards of this shape")));
    }
    let boards = app.solver.generate(&puzzle, &wanted, &options, watch);
    match boards.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(boards) => Ok(Answer::json(&json!({ "boards": boards, "goal": puzzle.goal() }))),
        Err(error @ GenerateError::TooFew { .. }) => Err(Refusal::invalid(error)),
        Err(error @ GenerateError::Limit { .. }) => Err(Refusal::limit(error)),
    }
}

fn solve(app: &App, request: Request, watch: &Watch) -> Result<Answer, Refusal> {
    let order = request.order(&app.caps)?;
    let puzzle = match order.puzzle() {
        Ok(puzzle) => puzzle,
        Err(unreadable) => return Ok(Answer::json(&Outcome::invalid("arg:1".into(), unreadable.message))),
    };
    let mut options = order.options();
    let seeks_proof =
        options.effort == Effort::Optimal || options.is_textbook() || puzzle.shape().is_proven_by_default();
    if !order.has_time_limit() && !seeks_proof {
        options.time_limit = options.time_limit.min(Some(BEST_EFFORT_TIME));
    }
    Ok(Answer::json(&app.solver.solve_watched(&puzzle, &options, watch)))
}

fn tree(app: &App, mut request: Request, watch: &Watch) -> Result<Answer, Refusal> {
    let asked: Option<u64> = request.take("draw_nodes")?;
    let as_svg = match request.take::<String>("format")?.as_deref() {
        None | Some("json") => false,
        Some("svg") => true,
        Some(_) => return Err(Refusal::invalid("the format must be json or svg")),
    };
    let order = request.order(&app.caps)?;
    let puzzle = order.puzzle()?;
    let nodes =
        Some(asked.unwrap_or(DEFAULT_TREE_NODES)).filter(|nodes| (1..=MOST_TREE_NODES).contains(nodes));
    let nodes =
        nodes.ok_or_else(|| Refusal::invalid(format!("draw_nodes must be from 1 to {MOST_TREE_NODES}")))?;
    // A tree of large boards is cut sooner, and says so like any other cut tree.
    let nodes = nodes.min(MOST_TILES / puzzle.shape().cells() as u64) as usize;
    let tree = app.solver.tree(&puzzle, &order.options(), nodes, Notation::Tile, watch);
    Ok(if as_svg { Answer::Svg(tree.to_svg()) } else { Answer::json(&tree) })
}

fn compare(app: &App, mut request: Request, watch: &Watch) -> Result<Answer, Refusal> {
    let names: Vec<String> = request.take("with")?.unwrap_or_default();
    if !(1..=MOST_CONTENDERS).contains(&names.len()) {
        let message = format!("`with` must list 1 to {MOST_CONTENDERS} searches, such as astar:manhattan");
        return Err(Refusal::invalid(message));
    }
    let contenders: Result<Vec<Contender>, _> = names.iter().map(|name| name.parse()).collect();
    let mut comparison = Comparison::new(contenders.map_err(Refusal::invalid)?);
    let order = request.order(&app.caps)?;
    let (puzzle, options) = (order.puzzle()?, order.options());
    let outcomes: Vec<_> = app.solver.compare("arg:1", &puzzle, &mut comparison, &options, watch).collect();
    if outcomes.len() < names.len() {
        return Err(Refusal::limit("the searches together took longer than the server allows one request"));
    }
    Ok(Answer::json(&outcomes))
}

fn audit(app: &App, mut request: Request, watch: &Watch) -> Result<Answer, Refusal> {
    let usual = Sampling::default();
    let sampling = Sampling {
        samples: request.take("samples")?.unwrap_or(usual.samples),
        seed: request.take("seed")?.unwrap_or(usual.seed),
    };
    let order = request.order(&app.caps)?;
    match app.solver.audit(&order.puzzle()?, &order.options(), sampling, watch) {
        Ok(audit) => Ok(Answer::json(&audit)),
        Err(AuditError::Invalid(reason)) => Err(Refusal::invalid(reason)),
        Err(AuditError::Limit(reason)) => Err(Refusal::limit(reason)),
    }
}
