//! HTTP in, JSON out: the page and its routes, on loopback only.
//!
//! A request passes `guard`, is read by `request`, waits for a place in `jobs`, and is answered by `routes`. Nothing
//! here opens a file or starts a program.

mod assets;
mod describe;
mod guard;
mod jobs;
mod progress;
mod refusal;
mod request;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};

use crate::options::Options;
use crate::search::Cancel;
use crate::solver::Solver;
use jobs::Jobs;
use refusal::Refusal;

/// The time for one request, unless the server is given another.
const DEFAULT_TIME: Duration = Duration::from_secs(120);

/// A server that has its port and is ready to run.
pub(crate) struct Server {
    listener: TcpListener,
    caps: Options,
}

/// What all requests share.
struct App {
    solver: Solver,
    /// The most that one request may spend.
    caps: Options,
    jobs: Jobs,
}

impl Server {
    /// Takes `port` on loopback; 0 picks a free one. The limits in `caps` bind every request.
    pub fn bind(port: u16, caps: Options) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, caps })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until `stop` is raised, which also cancels the searches in hand.
    pub fn run(self, stop: Cancel) -> io::Result<()> {
        let caps = Options {
            time_limit: self.caps.time_limit.or(Some(DEFAULT_TIME)),
            max_memory: Some(self.caps.working_memory() / jobs::SEARCHES as u64),
            threads: Some(self.caps.thread_count()),
            ..self.caps
        };
        let app = Arc::new(App { solver: Solver::new(), caps, jobs: Jobs::new(stop.clone()) });
        let router = Router::new()
            .merge(routes::router())
            .route("/", get(assets::serve))
            .fallback(assets::serve)
            .method_not_allowed_fallback(async || {
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the page takes GET, and the routes take POST")
            })
            .layer(middleware::from_fn(guard::guard))
            .with_state(app);

        // Searches run on threads of their own, so one thread is enough for the connections.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.is_cancelled() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        })
    }
}
