//! The routes that only apply the rules, and so end at once.

use serde_json::json;

use super::answer::{Answer, Joined, Refusal};
use super::call::Call;
use super::describe::describe;
use super::path::WrittenPath;
use super::request::{Query, Request};
use crate::puzzle::{Puzzle, Replay, Step};

pub(super) fn puzzle(_: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let steps = take_steps(&mut request)?;
    let (puzzle, remarks) = request.query()?.read()?;
    Ok(Answer::json(&describe(&puzzle, legal_replay(&puzzle, &steps)?, remarks)))
}

pub(super) fn path(call: &Call, mut request: Request) -> Result<Answer, Refusal> {
    let (steps, solution) = (take_steps(&mut request)?, request.take::<String>("solution")?);
    let query = request.query()?;
    let puzzle = query.puzzle()?;
    let steps = match solution {
        Some(_) if !steps.is_empty() => return Err(Refusal::invalid("give steps or a solution, not both")),
        Some(text) => read_moves(call, &query, &puzzle, &text)?,
        None => steps,
    };
    let replay = legal_replay(&puzzle, &steps)?;
    let more = json!({ "solves": puzzle.is_solved(&replay.tiles) });
    Ok(Answer::json(&Joined { object: WrittenPath::new(&puzzle, replay.cost, steps), more }))
}

/// Run lengths let a short text stand for more steps than the limits allow, so it is first read within them.
fn read_moves(call: &Call, query: &Query, puzzle: &Puzzle, text: &str) -> Result<Vec<Step>, Refusal> {
    let (notation, limits) = (query.settings.notation, query.options().limits_for(puzzle, &call.watch));
    match notation.find_path(puzzle, text, &limits).ok().and_then(|path| path.stop) {
        Some(stop) => Err(Refusal::Limit(format!("{stop} before all the moves were read"))),
        None => Ok(notation.read(puzzle, text)?),
    }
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
