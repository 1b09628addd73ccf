//! The order in which successors are made.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::Direction;
use crate::search::NameError;

const LETTERS: [(char, Direction); 4] =
    [('U', Direction::Up), ('D', Direction::Down), ('L', Direction::Left), ('R', Direction::Right)];

/// The order in which a textbook search tries the blank's directions, such as `LURD`. The default is `UDLR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub(crate) [Direction; 4]);

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |way: &Direction| LETTERS.iter().find(|(_, named)| named == way).map(|pair| pair.0);
        f.pad(&self.0.iter().filter_map(letter).collect::<String>())
    }
}

impl FromStr for MoveOrder {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let way = |letter: char| LETTERS.iter().find(|pair| pair.0 == letter.to_ascii_uppercase());
        let ways: Option<Vec<_>> = text.trim().chars().map(|letter| Some(way(letter)?.1)).collect();
        ways.and_then(|ways| <[Direction; 4]>::try_from(ways).ok())
            .filter(|ways| Direction::ALL.iter().all(|way| ways.contains(way)))
            .map(Self)
            .ok_or_else(|| NameError(format!("the move order `{text}` must have U, D, L and R once each")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_has_each_letter_once() {
        assert_eq!("lurd".parse::<MoveOrder>().unwrap().to_string(), "LURD");
        for wrong in ["", "UDL", "UDLL", "UDLRU", "NSEW"] {
            assert!(wrong.parse::<MoveOrder>().is_err(), "{wrong}");
        }
    }
}
