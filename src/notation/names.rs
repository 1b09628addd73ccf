//! Shapes and goals by name.

use std::str::FromStr;

use super::error::{ReadError, quoted};
use super::tray::{may_be_a_goal, read_goal};
use crate::puzzle::{Goal, Shape};

/// Reads `RxC` (rows first), `cross`, `hex` or `hop:3+3` (black + white).
impl FromStr for Shape {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let name = text.trim().to_lowercase();
        let pair = |text: &str, between: &[char]| {
            let (first, second) = text.split_once(between)?;
            Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
        };
        if name == "cross" {
            Ok(Shape::cross())
        } else if name == "hex" || name == "hexagon" {
            Ok(Shape::hexagon())
        } else if let Some((black, white)) = name.strip_prefix("hop:").and_then(|rest| pair(rest, &['+'])) {
            Ok(Shape::hop_row(black, white)?)
        } else if let Some((rows, columns)) = pair(&name, &['x', '×']) {
            Ok(Shape::rectangle(rows, columns)?)
        } else {
            let known = "ROWSxCOLUMNS such as 4x4, cross, hex, or hop:BLACK+WHITE such as hop:3+3";
            Err(ReadError::new(format!("{} is not a shape; use {known}", quoted(text))))
        }
    }
}

/// Reads `blank-last`, `blank-first`, `snail`, or a board in any form.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let of_tray = |error| read_goal(text).ok().filter(|_| may_be_a_goal(text)).ok_or(error);
        named_goal(text).map_or_else(|| text.parse().map(Goal::Board).or_else(of_tray), Ok)
    }
}

pub(crate) fn named_goal(text: &str) -> Option<Goal> {
    let text = text.trim();
    if !text.starts_with(['b', 'B', 's', 'S']) {
        return None;
    }
    let name = text.to_lowercase().replace(['_', ' '], "-");
    Goal::NAMED.into_iter().find(|goal| goal.name() == Some(&name))
}
