//! The JSON routes. Each is the command of the same name, and answers with that command's objects.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::answer::{Answer, Refusal};
use super::describe::describe;
use super::feed::Feed;
use super::path::{Texts, WrittenPath, texts};
use super::request::Request;
use crate::bounds::Watch;
use crate::explain::{AuditError, Comparison, Contender, Sampling};
use crate::explain::{Tree, TreeLayout};
use crate::generate::{GenerateError, Generation};
use crate::puzzle::{Puzzle, Replay, Step};
use crate::solver::{Outcome, Solver};

/// An answer is built in memory, so the boards in it may hold this many tiles between them.
const MOST_TILES: u64 = 2_000_000;
const MOST_TREE_NODES: u64 = 20_000;
const DEFAULT_TREE_NODES: u64 = 200;
const MOST_CONTENDERS: usize = 32;

pub(crate) struct Endpoint {
    pub name: &'static str,
    /// Whether it may take long. The others end at once.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub searches: bool,
    pub(super) work: fn(&Call, Request) -> Result<Answer, Refusal>,
}

pub(crate) const ROUTES: &[Endpoint] = &[
    Endpoint { name: "puzzle", searches: false, work: puzzle },
    Endpoint { name: "path", searches: false, work: path },
    Endpoint { name: "generate", searches: true, work: generate },
    Endpoint { name: "solve", searches: true, work: solve },
    Endpoint { name: "check", searches: true, work: check },
    Endpoint { name: "tree", searches: true, work: tree },
    Endpoint { name: "compare", searches: true, work: compare },
    Endpoint { name: "audit", searches: true, work: audit },
];

/// What a route works with.
pub(super) struct Call<'a> {
    pub solver: &'a Solver,
    pub watch: Watch,
    pub feed: &'a Arc<Feed>,
}

/// The fields of two objects as one.
#[derive(Serialize)]
struct Joined<A, B> {
    #[serde(flatten)]
    object: A,
    #[serde(flatten)]
    more: B,
}

fn take_steps(request: &mut Request) -> Result<Vec<Step>, Refusal> {
    let steps: Vec<(usize, usize)> = request.take("steps")?.unwrap_or_default();
    Ok(steps.into_iter().map(|(from, to)| Step::new(from, to)).collect())
}

fn legal_replay(puzzle: &Puzzle, steps: &[Step]) -> Result<Replay, Refusal> {
    let replay = puzzle.replay(steps);
    match replay.first_illegal {
        Some(index) => Err(Refusal::invalid(format!("step {} is not a legal move", index + 1))),
        None => Ok(replay),
    }
}

fn puzzle(_: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let steps = take_steps(&mut request)?;
    let (puzzle, assumed) = request.query()?.read()?;
    Ok(Answer::json(&describe(&puzzle, legal_replay(&puzzle, &steps)?, assumed)))
}

fn path(_: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let (steps, solution) = (take_steps(&mut request)?, request.take::<String>("solution")?);
    let query = request.query()?;
    let puzzle = query.puzzle()?;
    let steps = match solution {
        Some(_) if !steps.is_empty() => return Err(Refusal::invalid("give steps or a solution, not both")),
        Some(text) => query.settings.notation.read(&puzzle, &text)?,
        None => steps,
    };
    let replay = legal_replay(&puzzle, &steps)?;
    let more = json!({ "solves": puzzle.is_solved(&replay.tiles) });
    Ok(Answer::json(&Joined { object: WrittenPath::new(&puzzle, replay.cost, steps), more }))
}

fn generate(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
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
        Ok(boards) => Ok(Answer::json(&json!({ "boards": boards, "goal": puzzle.goal() }))),
        Err(error @ GenerateError::TooFew { .. }) => Err(Refusal::invalid(error)),
        Err(error @ GenerateError::Limit { .. }) => Err(Refusal::Limit(error.to_string())),
    }
}

fn solve(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let wants_paths = request.take("paths")?.unwrap_or(false);
    let query = request.query()?;
    let puzzle = match query.puzzle() {
        Ok(puzzle) => puzzle,
        Err(unreadable) => {
            return Ok(Answer::json(&Outcome::invalid("arg:1".into(), unreadable.to_string())));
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

fn check(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let solution: String = request.take("solution")?.unwrap_or_default();
    let query = request.query()?;
    let (puzzle, notation) = (query.puzzle()?, query.settings.notation);
    let mark = call.solver.check(&puzzle, &solution, notation, &query.options_to_solve(&puzzle), &call.watch);
    let steps = notation.read(&puzzle, &solution).unwrap_or_default();
    Ok(Answer::json(&Joined { object: mark, more: json!({ "steps": steps }) }))
}

fn tree(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let asked: Option<u64> = request.take("draw_nodes")?;
    let as_svg = match request.take::<String>("format")?.as_deref() {
        None | Some("json") => false,
        Some("svg") => true,
        Some(_) => return Err(Refusal::invalid("the format must be json or svg")),
    };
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
    let tree = call.solver.tree(&puzzle, &query.options(), nodes, query.settings.notation, &call.watch);
    Ok(if as_svg { Answer::Document("svg", tree.svg(layout).to_string()) } else { Answer::json(&tree) })
}

fn compare(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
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
        call.solver.compare("arg:1", &puzzle, &mut comparison, &options, &call.watch).collect();
    if outcomes.len() < names.len() {
        return Err(Refusal::Limit(
            "the searches together took longer than the server allows one request".into(),
        ));
    }
    Ok(Answer::json(&outcomes))
}

fn audit(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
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
