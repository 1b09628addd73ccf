//! `slidewise serve`.

use std::io::ErrorKind;

use anyhow::anyhow;

use super::options::{LIMITS, SharedOptions};
use super::{Console, Exit};
use crate::server::Server;

/// Serve a web page to play, solve and watch the search, for this machine only
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ServeArgs {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 8015)]
    port: u16,
    #[command(flatten)]
    options: SharedOptions<LIMITS>,
}

const EXAMPLES: &str = "\
The limits are the most that the page may ask for. The time limit is 2m by default.

Examples:
  slidewise serve
  slidewise serve --port 0 --time-limit 10m";

pub(super) fn run(args: ServeArgs, console: &Console) -> anyhow::Result<Exit> {
    let port = args.port;
    let server = Server::bind(port, args.options.settings()?.options).map_err(|error| {
        let cause =
            if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
        anyhow!(
            "cannot listen on port {port}: {cause}; choose another with --port, or a free one with --port 0"
        )
    })?;
    let address = server.address()?;
    console.print(|out| writeln!(out, "http://{address}/"))?;
    if console.is_terminal {
        console.note("open this address in a browser; Ctrl-C stops the server");
    }
    server.run(console.stop_switch())?;
    Ok(Exit::Success)
}
