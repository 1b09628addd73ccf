//! What an outcome comes to, and what it took, in a line each.

use indicatif::HumanCount;

use crate::puzzle::counted;
use crate::{Metric, Outcome, Status};

/// A longer name of a heuristic lists its partitions.
const LONGEST_NAME: usize = 80;

/// The answer in one sentence, such as `112 moves; the shortest has at least 104`.
pub(super) fn verdict(outcome: &Outcome) -> String {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    let counts_moves = outcome.puzzle.as_ref().is_none_or(|puzzle| puzzle.allows().counting_moves);
    let (best, takes) = if counts_moves { ("shortest", "has") } else { ("cheapest", "costs") };
    let bound =
        outcome.lower_bound.map(|bound| format!("; the {best} {takes} at least {bound}")).unwrap_or_default();
    let (Some(cost), Some(steps), Some(puzzle)) = (outcome.cost, &outcome.steps, &outcome.puzzle) else {
        return match outcome.status {
            Status::Unsolvable => format!("Unsolvable: {reason}"),
            _ => format!("No answer: {reason}{bound}"),
        };
    };
    let moves = |count: usize| counted(count, "move");
    let size = match puzzle.rules().metric {
        _ if !counts_moves => format!("Cost {cost} in {}", moves(steps.len())),
        Metric::Tile => moves(cost as usize),
        metric => {
            let of = if puzzle.allows().rigid_pieces { "one cell" } else { "single tiles" };
            format!("{} under the {} metric ({} of {of})", moves(cost as usize), metric.name(), steps.len())
        }
    };
    match outcome.optimal {
        true if steps.is_empty() => format!("{size}: the board is already solved"),
        true => format!("{size}, proven {best}"),
        false if bound.is_empty() => format!("{size}, not proven {best}"),
        false => size + &bound,
    }
}

/// What ran and what it took.
pub(super) fn effort(outcome: &Outcome) -> Option<String> {
    let algorithm = outcome.algorithm.as_ref()?;
    let heuristic = match outcome.heuristic.as_deref() {
        // The JSON keeps the partitions; here they would bury the rest.
        Some(name) if name.len() > LONGEST_NAME && name.contains("pdb(") => " with pattern databases".into(),
        Some(name) => format!(" with {name}"),
        None => String::new(),
    };
    let tables = match outcome.table_seconds {
        0.0 => String::new(),
        seconds => format!(", and {} on tables", duration(seconds)),
    };
    let (expanded, time) = (counted(HumanCount(outcome.expanded), "state"), duration(outcome.seconds));
    let frontier = outcome.max_frontier.map(|most| format!("; at most {} waiting", HumanCount(most)));
    let frontier = frontier.unwrap_or_default();
    Some(format!("Search: {algorithm}{heuristic}; {expanded} expanded in {time}{tables}{frontier}"))
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
