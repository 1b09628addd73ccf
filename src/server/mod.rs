//! The page and the routes of `api` over HTTP, on loopback only.
//!
//! A request passes `guard`, and then gets a file from `assets`, or waits in `jobs` for a thread to answer it.

mod assets;
mod body;
mod error;
mod guard;
mod jobs;
mod running;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::post;
use axum::serve::Listener;
use axum::{Router, middleware};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::api::ROUTES;
use crate::options::Options;
use crate::search::Cancel;
use error::HttpError;
use jobs::Jobs;

/// A server that has its port and is ready to run.
pub(crate) struct Server {
    listener: TcpListener,
    caps: Options,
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
        let router = router(Jobs::new(self.caps, stop.clone()));
        // Searches run on threads of their own, so one thread is enough for the connections.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            tokio::spawn(accept(tokio::net::TcpListener::from_std(self.listener)?, router));
            while !stop.is_cancelled() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        })
    }
}

fn router(jobs: Jobs) -> Router {
    let routes = ROUTES.iter().fold(Router::new(), |router, route| {
        let answer = move |State(jobs), http| Jobs::answer(jobs, route, http);
        router.route(&format!("/api/{}", route.name), post(answer))
    });
    routes
        .fallback(assets::serve)
        .method_not_allowed_fallback(async || HttpError::wrong_method())
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(jobs))
}

/// `axum::serve` gives hyper no timer, and so would wait for a request's headers for ever.
async fn accept(mut listener: tokio::net::TcpListener, router: Router) {
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(body::ARRIVAL_TIME).max_buf_size(body::BUFFER_BYTES);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // An answer that follows a line of progress should not wait for that line's acknowledgement.
        let _ = stream.set_nodelay(true);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
    }
}
