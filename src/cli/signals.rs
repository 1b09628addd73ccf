//! Ctrl-C, and the system's requests to end.

use crate::platform::kill_child_programs;
use crate::search::Cancel;

/// The first Ctrl-C raises `interrupt`. A second one, SIGTERM or SIGHUP runs `tidy`, kills the child programs and
/// ends the process.
///
/// If no handler can be set, signals still end the process, only without the last words.
#[cfg(unix)]
pub(super) fn handle(interrupt: Cancel, tidy: impl Fn() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if signal == SIGINT && !interrupt.is_cancelled() {
                interrupt.cancel();
                continue;
            }
            kill_child_programs();
            tidy();
            if signal != SIGINT {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            std::process::exit(128 + signal);
        }
    });
}

/// A background job and `nohup` start with a signal ignored, and mean it to stay so.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills in the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
pub(super) fn handle(interrupt: Cancel, tidy: impl Fn() + Send + 'static) {
    let _ = ctrlc::set_handler(move || {
        if interrupt.is_cancelled() {
            kill_child_programs();
            tidy();
            std::process::exit(super::Exit::Interrupted as i32);
        }
        interrupt.cancel();
    });
}
