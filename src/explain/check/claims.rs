//! The figures of a transcript in the hop console's form, held against its path.

use crate::heuristic::lower_bound;
use crate::notation::{FoundPath, line_spans};
use crate::puzzle::Puzzle;
use crate::search::Cost;

/// The number after `name` on `line`, whatever the case, the spaces and the sign between them.
fn figure(line: &str, name: &str) -> Option<f64> {
    let line: String = line.to_lowercase().split_whitespace().collect();
    let rest = line.split_once(name)?.1.trim_start_matches(['=', ':', 'i', 's']);
    let length = rest.find(|c: char| !c.is_ascii_digit() && c != '.' && c != '-').unwrap_or(rest.len());
    rest[..length].trim_end_matches('.').parse().ok()
}

/// `distance` gives the least cost of a solution, if that can be proven.
pub(super) fn false_claims(
    puzzle: &Puzzle,
    text: &str,
    path: &FoundPath,
    distance: impl Fn(&Puzzle) -> Option<Cost>,
) -> Vec<String> {
    if !puzzle.kind().is_one_word() || path.board_lines.is_empty() {
        return Vec::new();
    }
    let lines: Vec<&str> = line_spans(text).map(|line| &text[line]).collect();
    let (mut claims, mut tiles, mut paid, mut made) = (Vec::new(), puzzle.start().tiles().to_vec(), 0, 0);
    for &(number, steps) in &path.board_lines {
        for &step in &path.steps[std::mem::replace(&mut made, steps)..steps] {
            paid += puzzle.step_cost(&tiles, None, step).unwrap_or(0);
            puzzle.take_step(&mut tiles, step);
        }
        let (line, rest) = (lines[number - 1], puzzle.starting_from(&tiles[..]));
        if let Some(g) = figure(line, "g(n)").filter(|&g| g != f64::from(paid)) {
            claims.push(format!("line {number} says G(n) = {g}, but the path has cost {paid} there"));
        }
        if let Some(h) = figure(line, "h(n)").filter(|&h| h > f64::from(lower_bound(&rest)))
            && let Some(least) = distance(&rest).filter(|&least| h > f64::from(least))
        {
            claims.push(format!("line {number} says h(n) = {h}, but the true distance is {least}"));
        }
    }
    let first = path.board_lines.iter().map(|&(number, _)| number).min().unwrap_or(1);
    for (line, number) in lines.iter().zip(1..).skip(first - 1).filter(|_| made == path.steps.len()) {
        if let Some(total) = figure(line, "totalcost").filter(|&total| total != f64::from(paid)) {
            claims.push(format!("line {number} says that the total is {total}, but the path costs {paid}"));
        }
    }
    claims
}
