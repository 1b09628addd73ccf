//! What a route works with.

use std::sync::Arc;

use super::feed::Feed;
use crate::bounds::Watch;
use crate::solver::Solver;

pub(super) struct Call<'a> {
    pub solver: &'a Solver,
    pub watch: Watch,
    pub feed: &'a Arc<Feed>,
}
