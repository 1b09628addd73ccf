//! The one place where an option's name and text become a typed setting.

use std::io::Read;

use super::{Effort, Options, Tables, units};
use crate::notation::{Entry, Given, GivenGoal, Notation, ReadError, Reader, quoted};
use crate::puzzle::{Board, Goal, HopCost, Metric, Puzzle, Rules, Shape, Tile};

/// Everything that the command line's shared options say: how boards are read, and how they are solved.
///
/// ```
/// use slidewise::{Settings, Solver};
///
/// let mut settings = Settings::default();
/// settings.set("goal", "snail")?.set("time-limit", "2s")?;
/// let puzzle = settings.puzzle("812043765")?;
/// assert_eq!(Solver::new().solve(&puzzle, &settings.options).cost, Some(5));
/// # Ok::<(), slidewise::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The shape of every board, needed only where the text does not show it.
    pub shape: Option<Shape>,
    /// The goal of every board. It wins over an input's own.
    pub goal: Option<Goal>,
    /// Which moves are legal and what they cost.
    pub rules: Rules,
    /// How to solve.
    pub options: Options,
    /// How moves are written and read.
    pub notation: Notation,
    /// A goal that was written as a flat list, and so takes the shape of each board.
    flat_goal: Option<Vec<Tile>>,
}

impl Settings {
    /// The names that [`Settings::set`] takes.
    pub const NAMES: &[&str] = &[
        "shape",
        "goal",
        "metric",
        "max-hop",
        "hop-cost",
        "algorithm",
        "heuristic",
        "heuristic-command",
        "move-order",
        "tie-break",
        "optimal",
        "fast",
        "time-limit",
        "max-nodes",
        "max-memory",
        "tables",
        "threads",
        "notation",
    ];

    /// Sets the option `name`, spelt as on the command line or with `_` for `-`, from its text there.
    /// `optimal` and `fast` take `true` or `false`.
    ///
    /// `heuristic-command` names a program that solving will run, so never pass it on from a stranger.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self, ReadError> {
        let name = name.replace('_', "-");
        let done = match name.as_str() {
            "goal" => GivenGoal::read(value).map(|goal| self.set_goal(goal)),
            "shape" => value.parse().map(|shape| self.set_shape(shape)),
            known if Self::NAMES.contains(&known) => self.set_simple(known, value).map_err(ReadError::new),
            _ => {
                let known = Self::NAMES.join(", ");
                return Err(ReadError::new(format!("{} is not an option; there are {known}", quoted(&name))));
            }
        };
        done.map(|()| self).map_err(|error| error.about(&format!("--{name}")))
    }

    fn set_simple(&mut self, name: &str, value: &str) -> Result<(), String> {
        use {HopCost::*, Metric::*};
        let (rules, options) = (&mut self.rules, &mut self.options);
        let size =
            |least| units::count(value, least).map(|count| usize::try_from(count).unwrap_or(usize::MAX));
        match name {
            "metric" => {
                rules.metric =
                    one_of(value, &[("tile", Tile), ("slide", Slide), ("stm", Tile), ("mtm", Slide)])?
            }
            "max-hop" => rules.max_hop = size(0)?,
            "hop-cost" => {
                rules.hop_cost = one_of(value, &[("hopped", Hopped), ("distance", Distance), ("unit", Unit)])?
            }
            "algorithm" => options.algorithm = Some(named(value)?),
            "heuristic" => options.heuristic = Some(named(value)?),
            "heuristic-command" if value.trim().is_empty() => return Err("the command is empty".into()),
            "heuristic-command" => options.heuristic_command = Some(value.into()),
            "move-order" => options.move_order = named(value)?,
            "tie-break" => options.tie_break = named(value)?,
            "optimal" => switch_effort(&mut options.effort, Effort::Optimal, value)?,
            "fast" => switch_effort(&mut options.effort, Effort::Fast, value)?,
            "time-limit" => options.time_limit = Some(units::time(value)?),
            "max-nodes" => options.max_nodes = Some(units::count(value, 0)?),
            "max-memory" => options.max_memory = Some(units::bytes(value)?),
            "tables" => {
                options.tables = one_of(value, &[("auto", Tables::Auto), ("largest", Tables::Largest)])?
            }
            "threads" => options.threads = Some(size(1)?),
            _ => {
                use Notation::*;
                self.notation = one_of(
                    value,
                    &[("tile", Tile), ("blank", Blank), ("compact", Compact), ("numbers", Numbers)],
                )?;
            }
        }
        Ok(())
    }

    fn set_shape(&mut self, shape: Shape) {
        let goal = self.given().goal;
        self.shape = Some(shape);
        goal.into_iter().for_each(|goal| self.set_goal(goal));
    }

    fn set_goal(&mut self, goal: GivenGoal) {
        (self.goal, self.flat_goal) = match goal {
            GivenGoal::Known(goal) => (Some(goal), None),
            GivenGoal::Flat(tiles) => {
                let side = tiles.len().isqrt();
                let shape = self.shape.clone().or_else(|| Shape::rectangle(side, side).ok());
                (shape.and_then(|shape| Board::new(shape, tiles.clone()).ok()).map(Goal::Board), Some(tiles))
            }
        };
    }

    fn given(&self) -> Given {
        let goal = match (&self.goal, &self.flat_goal) {
            (Some(Goal::Board(board)), Some(flat)) if board.tiles() == flat => {
                Some(GivenGoal::Flat(flat.clone()))
            }
            (Some(goal), _) => Some(GivenGoal::Known(goal.clone())),
            (None, flat) => flat.clone().map(GivenGoal::Flat),
        };
        Given { shape: self.shape.clone(), goal, rules: self.rules }
    }

    /// Streams the boards in `source`. Those without an id of their own are called `name:LINE`.
    pub fn reader<R: Read>(&self, source: R, name: &str) -> Reader<R> {
        Reader::new(source, name, self.given())
    }

    /// Reads the one board in `text`, in any form.
    pub fn puzzle(&self, text: &str) -> Result<Puzzle, ReadError> {
        Entry::only(self.reader(text.as_bytes(), "text"))?.puzzle
    }

    /// The puzzle that the shape, goal and rules describe, starting at its goal. One of the first two must be set.
    pub fn solved_puzzle(&self) -> Result<Puzzle, ReadError> {
        let shape = match (&self.shape, &self.goal) {
            (Some(shape), _) => shape,
            (None, Some(Goal::Board(goal))) => goal.shape(),
            _ => return Err(ReadError::new("give --shape, such as 4x4, cross, hex or hop:3+3")),
        };
        let goal = self.given().goal.map(|goal| goal.on(shape)).transpose()?;
        let start = match goal.clone().or_else(|| shape.default_goal()) {
            Some(goal) => goal.on(shape)?,
            None => sorted_hop_row(shape)?,
        };
        Ok(Puzzle::with(start, goal.as_ref(), self.rules)?)
    }
}

fn sorted_hop_row(shape: &Shape) -> Result<Board, ReadError> {
    use crate::puzzle::{BLACK, BLANK, Lattice, WHITE};
    let white = if let Lattice::Hop { white, .. } = shape.lattice() { white } else { 0 };
    let tiles = [vec![WHITE; white], vec![BLANK], vec![BLACK; shape.cells() - white - 1]];
    Ok(Board::new(shape.clone(), tiles.concat())?)
}

fn named<T: std::str::FromStr<Err: ToString>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|error: T::Err| error.to_string())
}

fn one_of<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value.trim()));
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("{} is not one of {}", quoted(value), names.join(", "))
    })
}

fn switch_effort(effort: &mut Effort, wanted: Effort, value: &str) -> Result<(), String> {
    match one_of(value, &[("true", true), ("false", false)])? {
        true if ![Effort::Auto, wanted].contains(effort) => {
            return Err("--optimal and --fast exclude each other".into());
        }
        true => *effort = wanted,
        false if *effort == wanted => *effort = Effort::Auto,
        false => {}
    }
    Ok(())
}
