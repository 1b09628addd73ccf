//! Reading a formula.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = factor (("*" | "/") factor)*
//! factor  = number | name | "pdb(" tiles ("|" tiles)* ")" | function "(" sum ("," sum)* ")" | "(" sum ")"
//! ```

use std::collections::HashSet;
use std::str::FromStr;

use super::formula::{BuiltIn, Formula, Function, Heuristic, Operator, Term};
use crate::puzzle::{BLANK, Tile};
use crate::search::NameError;

/// Both keep the recursion over a formula shallow.
const MAX_DEPTH: usize = 16;
const MAX_FACTORS: usize = 200;

type Parsed = Result<Formula<Term>, String>;

impl FromStr for Heuristic {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let lowered = text.to_ascii_lowercase();
        let mut reader = Parser { rest: &lowered, depth: 0, factors: 0 };
        let formula = reader.sum().and_then(|formula| match reader.rest.trim() {
            "" => Ok(formula),
            _ => Err(reader.expected("an operator")),
        });
        formula.map(Self).map_err(NameError)
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    factors: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Parsed {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::factor)
    }

    fn chain(&mut self, operators: [(&str, Operator); 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(sign, _)| self.eat(sign)) {
            left = Formula::Binary(operator, Box::new([left, operand(self)?]));
        }
        Ok(left)
    }

    fn factor(&mut self) -> Parsed {
        self.factors += 1;
        if self.factors > MAX_FACTORS {
            return Err(format!("the formula has more than {MAX_FACTORS} parts, which is the limit"));
        }
        if self.eat("(") {
            return self.bracketed(Self::sum);
        }
        let digits = self.take(|c| c.is_ascii_digit() || c == '.');
        if !digits.is_empty() {
            let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
            return number.map(Formula::Number).ok_or_else(|| format!("`{digits}` is not a number"));
        }
        // The one name with a hyphen, which is otherwise a minus.
        if self.eat("linear-conflict") || self.eat("linear_conflict") {
            return Ok(Formula::Term(Term::BuiltIn(BuiltIn::LinearConflict)));
        }
        match self.take(|c| c.is_alphanumeric() || c == '_') {
            "" => Err(self.expected("a heuristic or a number")),
            "command" => Ok(Formula::Term(Term::Command)),
            "pdb" if self.eat("(") => self.bracketed(Self::partition),
            "pdb" => Ok(Formula::Term(Term::Patterns(None))),
            name => self.named(name),
        }
    }

    fn named(&mut self, name: &str) -> Parsed {
        if let Some(built_in) = BuiltIn::named(if name == "hamming" { "misplaced" } else { name }) {
            return Ok(Formula::Term(Term::BuiltIn(built_in)));
        }
        let Some(function) = Function::ALL.into_iter().find(|function| function.name() == name) else {
            return Err(format!(
                "unknown heuristic `{name}`; use {}, pdb, command, or a formula such as max(manhattan, 2*misplaced)",
                BuiltIn::ALL.map(BuiltIn::name).join(", ")
            ));
        };
        if !self.eat("(") {
            return Err(self.expected(&format!("`(` after {name}")));
        }
        self.bracketed(|reader| {
            let mut arguments = vec![reader.sum()?];
            while function.takes_many() && reader.eat(",") {
                arguments.push(reader.sum()?);
            }
            Ok(Formula::Call(function, arguments))
        })
    }

    fn partition(&mut self) -> Parsed {
        let mut seen = HashSet::new();
        let mut tile = |word: &str| match word.parse::<Tile>() {
            Ok(BLANK) => Err("the blank (0) cannot be in a pdb group".to_string()),
            Ok(tile) if seen.insert(tile) => Ok(tile),
            Ok(tile) => Err(format!("tile {tile} is in the pdb's groups twice")),
            Err(_) => Err(format!("`{word}` is not a tile; write groups as in pdb(1 2 3|4 5 6 7 8)")),
        };
        let mut groups = Vec::new();
        for group in self.take(|c| c != ')').split('|') {
            let words = group.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            groups.push(words.map(&mut tile).collect::<Result<Vec<_>, _>>()?);
        }
        if groups.iter().any(Vec::is_empty) {
            return Err("a pdb group is empty; write groups as in pdb(1 2 3|4 5 6 7 8)".into());
        }
        Ok(Formula::Term(Term::Patterns(Some(groups))))
    }

    /// Reads what follows an opening bracket, and the closing one.
    fn bracketed(&mut self, inside: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("the formula's brackets are more than {MAX_DEPTH} deep, which is the limit"));
        }
        let formula = inside(self)?;
        self.depth -= 1;
        if self.eat(")") { Ok(formula) } else { Err(self.expected("`)`")) }
    }

    fn eat(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let (taken, rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("the formula ends where {what} should be"),
            rest => format!("the formula needs {what} at `{}`", rest.chars().take(20).collect::<String>()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_written_as_it_is_read() {
        for text in [
            "linear-conflict - manhattan",
            "max(manhattan, 2*misplaced)",
            "(manhattan + misplaced)/2",
            "manhattan - (gaschnig - 0.5)",
            "min(pdb(1 2 3|4 5 6 7 8), pdb, ceil(command))",
        ] {
            assert_eq!(text.parse::<Heuristic>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn products_bind_tighter_and_chains_go_left_to_right() {
        let formula: Heuristic = "10 - 2 - Manhattan*3/2 + max(1, sqrt(16), 2)".parse().unwrap();
        assert_eq!(formula.0.evaluate::<()>(&|_| Ok(2.0)), Ok(9.0));
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("manhatan", "unknown heuristic `manhatan`"),
            ("max(manhattan", "`)`"),
            ("2 manhattan", "an operator at `manhattan`"),
            ("manhattan +", "ends"),
            ("1.2.3", "not a number"),
            ("pdb(1 2|2)", "twice"),
            ("pdb(0 1)", "blank"),
            ("pdb(1|)", "empty"),
            (&"(".repeat(100), "16 deep"),
            (&"1+".repeat(10_000), "200 parts"),
        ] {
            let message = text.parse::<Heuristic>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
