//! `slidewise completions`.

use super::{Console, Exit};

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CompletionsArgs {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

const EXAMPLES: &str = "\
Examples:
  source <(slidewise completions bash)
  slidewise completions fish > ~/.config/fish/completions/slidewise.fish";

pub(super) fn run(
    args: CompletionsArgs,
    mut commands: clap::Command,
    console: &Console,
) -> anyhow::Result<Exit> {
    // The generator panics on a failed write, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut commands, "slidewise", &mut script);
    console.print(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}
