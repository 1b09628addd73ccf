//! The `slidewise` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(slidewise::cli::main(std::env::args_os()))
}
