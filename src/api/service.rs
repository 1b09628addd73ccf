//! The solver that all requests share.

use std::sync::Arc;

use super::answer::{Answer, Refusal};
use super::call::Call;
use super::feed::Feed;
use super::request::Request;
use super::routes::{Endpoint, ROUTES};
use crate::notation::quoted;
use crate::options::Options;
use crate::search::Cancel;
use crate::solver::Solver;

/// Answers the requests that docs/routes.md describes.
pub struct Api {
    solver: Solver,
    caps: Options,
}

impl Api {
    /// The limits in `caps` are the most that one request may spend.
    pub fn new(solver: Solver, caps: Options) -> Self {
        Self { solver, caps }
    }

    /// Answers on this thread, in JSON Lines: `post` gets the progress, and last the answer or the error.
    pub fn answer_in_lines(&self, route: &str, body: &[u8], post: fn(&str)) {
        let answer = match ROUTES.iter().find(|known| known.name == route) {
            Some(route) => self.answer(route, body, &Feed::posting_to(post), Cancel::new()),
            None => Err(Refusal::Invalid(format!("{} is not a route", quoted(route)))),
        };
        post(&Answer::line(answer));
    }

    pub(crate) fn answer(
        &self,
        route: &Endpoint,
        body: &[u8],
        feed: &Arc<Feed>,
        cancel: Cancel,
    ) -> Result<Answer, Refusal> {
        let call = Call { solver: &self.solver, watch: feed.watch().cancel(cancel), feed };
        (route.work)(&call, Request::parse(body, &self.caps)?)
    }
}
