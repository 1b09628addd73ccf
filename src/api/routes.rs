//! The list of routes.

use super::answer::{Answer, Refusal};
use super::call::Call;
use super::lookups::{path, puzzle};
use super::request::Request;
use super::searches::{audit, check, compare, generate, solve, tree};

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
