//! The most memory that this process has held, where the system tells.

pub fn describe() -> String {
    let read = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        line.split_whitespace().next()?.parse::<f64>().ok()
    };
    read().map_or("unknown".into(), |kibibytes| format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}
