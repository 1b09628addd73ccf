//! A heuristic as the user names it, before it meets a puzzle.

use std::fmt;

use super::{Callback, CallbackError};
use crate::puzzle::{Board, Tile};

/// An estimate of the cost still to pay: a built-in one, a formula of them, or a function of your own.
///
/// It parses from, and displays as, its text on the command line.
///
/// ```
/// use slidewise::Heuristic;
///
/// let formula: Heuristic = "max(manhattan,2*misplaced)".parse()?;
/// assert_eq!(formula.to_string(), "max(manhattan, 2*misplaced)");
/// # Ok::<(), slidewise::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic(pub(crate) Formula<Term>);

impl Heuristic {
    /// A function of your own. An error stops the search, and no result is called optimal on its word.
    pub fn custom(
        name: impl Into<String>,
        estimate: impl Fn(&Board) -> Result<f64, CallbackError> + Send + Sync + 'static,
    ) -> Self {
        Self(Formula::Term(Term::Custom(Callback::new(name.into(), estimate))))
    }

    pub(crate) fn command() -> Self {
        Self(Formula::Term(Term::Command))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

/// The estimates that need nothing but the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Zero,
    Misplaced,
    Euclidean,
    Gaschnig,
    Manhattan,
    LinearConflict,
    Inversions,
    Blocking,
}

impl BuiltIn {
    pub(crate) const ALL: [Self; 8] = [
        Self::Zero,
        Self::Misplaced,
        Self::Euclidean,
        Self::Gaschnig,
        Self::Manhattan,
        Self::LinearConflict,
        Self::Inversions,
        Self::Blocking,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|built_in| built_in.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::Misplaced => "misplaced",
            Self::Euclidean => "euclidean",
            Self::Gaschnig => "gaschnig",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Inversions => "inversions",
            Self::Blocking => "blocking",
        }
    }
}

/// A name in a formula.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    BuiltIn(BuiltIn),
    /// Pattern databases, over these groups of tiles if the user chose them.
    Patterns(Option<Vec<Vec<Tile>>>),
    Command,
    Custom(Callback<Board>),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(built_in) => f.write_str(built_in.name()),
            Self::Patterns(None) => f.write_str("pdb"),
            Self::Patterns(Some(groups)) => {
                let group =
                    |tiles: &Vec<Tile>| tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(" ");
                write!(f, "pdb({})", groups.iter().map(group).collect::<Vec<_>>().join("|"))
            }
            Self::Command => f.write_str("command"),
            Self::Custom(callback) => f.write_str(callback.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Max,
    Min,
    Floor,
    Ceil,
    Sqrt,
    Abs,
}

impl Function {
    pub(super) const ALL: [Self; 6] = [Self::Max, Self::Min, Self::Floor, Self::Ceil, Self::Sqrt, Self::Abs];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Max => "max",
            Self::Min => "min",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Sqrt => "sqrt",
            Self::Abs => "abs",
        }
    }

    pub(super) fn takes_many(self) -> bool {
        matches!(self, Self::Max | Self::Min)
    }
}

/// Arithmetic over terms: names when parsed, working estimates once bound to a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula<T> {
    Term(T),
    Number(f64),
    Binary(Operator, Box<[Formula<T>; 2]>),
    /// Has at least one argument.
    Call(Function, Vec<Formula<T>>),
}

impl<T> Formula<T> {
    /// The same arithmetic over other terms.
    pub(crate) fn try_map<U, E>(&self, map: &mut impl FnMut(&T) -> Result<U, E>) -> Result<Formula<U>, E> {
        Ok(match self {
            Self::Term(term) => Formula::Term(map(term)?),
            Self::Number(number) => Formula::Number(*number),
            Self::Binary(operator, sides) => {
                Formula::Binary(*operator, Box::new([sides[0].try_map(map)?, sides[1].try_map(map)?]))
            }
            Self::Call(function, arguments) => {
                Formula::Call(*function, arguments.iter().map(|a| a.try_map(map)).collect::<Result<_, E>>()?)
            }
        })
    }

    pub(crate) fn evaluate<E>(&self, value: &impl Fn(&T) -> Result<f64, E>) -> Result<f64, E> {
        Ok(match self {
            Self::Term(term) => value(term)?,
            Self::Number(number) => *number,
            Self::Binary(operator, sides) => {
                let (left, right) = (sides[0].evaluate(value)?, sides[1].evaluate(value)?);
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Divide => left / right,
                }
            }
            Self::Call(function, arguments) => {
                let first = arguments[0].evaluate(value)?;
                let mut rest = arguments[1..].iter().map(|argument| argument.evaluate(value));
                // `f64::max` and `f64::min` would drop a value that is not a number.
                let pick = |is_better: fn(&f64, &f64) -> bool| {
                    move |best: f64, next: Result<f64, E>| {
                        next.map(|next| if next.is_nan() || is_better(&next, &best) { next } else { best })
                    }
                };
                match function {
                    Function::Max => rest.try_fold(first, pick(f64::gt))?,
                    Function::Min => rest.try_fold(first, pick(f64::lt))?,
                    Function::Floor => first.floor(),
                    Function::Ceil => first.ceil(),
                    Function::Sqrt => first.sqrt(),
                    Function::Abs => first.abs(),
                }
            }
        })
    }

    /// Whether this is a `max` or `min` of terms that all pass `test`, or one such term alone.
    pub(crate) fn picks_among(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Term(term) => test(term),
            Self::Call(function, arguments) if function.takes_many() => {
                arguments.iter().all(|argument| argument.picks_among(test))
            }
            _ => false,
        }
    }

    /// How tightly the outermost operator binds.
    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(Operator::Add | Operator::Subtract, _) => 0,
            Self::Binary(..) => 1,
            _ => 2,
        }
    }
}

impl<T: fmt::Display> fmt::Display for Formula<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Term(term) => write!(f, "{term}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Binary(operator, sides) => {
                let side = |side: &Self, least| match side.precedence() < least {
                    true => format!("({side})"),
                    false => side.to_string(),
                };
                let sign = match operator {
                    Operator::Add => " + ",
                    Operator::Subtract => " - ",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                };
                let own = self.precedence();
                write!(f, "{}{sign}{}", side(&sides[0], own), side(&sides[1], own + 1))
            }
            Self::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(Self::to_string).collect();
                write!(f, "{}({})", function.name(), arguments.join(", "))
            }
        }
    }
}
