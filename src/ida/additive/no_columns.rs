//! Stands in for the search in columns on processors for which it has no vectors.

use super::node::Instance;
use super::probe::Pass;
use crate::ida::iteration::Iteration;
use crate::ida::pass::{Interrupt, Task};
use crate::pdb::Cover;

pub(super) struct Columns<'a>(std::marker::PhantomData<&'a ()>);

impl Columns<'_> {
    pub fn may_suit(_: &Instance, _: u64) -> bool {
        false
    }

    pub fn new(_: &Task, _: &Instance, _: &[&Cover], _: Vec<u16>, _: u64) -> Option<Self> {
        None
    }

    pub fn search(&self, _: &Task, _: &mut Iteration, _: Pass) -> Option<Result<(), Interrupt>> {
        None
    }
}
