//! Times, sizes, counts and names as people write them.

use std::time::Duration;

use crate::notation::quoted;

/// The number that starts `text`, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim().replace('_', "").to_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let number: f64 = digits.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then(|| (number, text[digits.len()..].to_string()))
}

pub(crate) fn time(text: &str) -> Result<Duration, String> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "us" | "µs" => Some(number / 1e6),
        "ms" => Some(number / 1e3),
        "s" | "sec" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        // A bare 2000 is seconds to one user and milliseconds to another.
        "" if number == 0.0 => Some(0.0),
        _ => None,
    });
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or_else(|| {
        format!("{} is not a time; give a number and a unit, such as 2000ms, 2s or 5m", quoted(text))
    })
}

pub(super) fn bytes(text: &str) -> Result<u64, String> {
    const MEBIBYTE: f64 = (1 << 20) as f64;
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        // A bare 512 surely does not mean bytes.
        (!unit.is_empty() || number >= MEBIBYTE).then(|| (number * 1024f64.powi(power as i32)) as u64)
    });
    let bytes = bytes.filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| {
        format!("{} is not an amount of memory; give a number and a unit, such as 512M or 8G", quoted(text))
    })
}

pub(super) fn count(text: &str, least: u64) -> Result<u64, String> {
    let whole =
        |(number, unit): (f64, String)| (unit.is_empty() && number.fract() == 0.0).then_some(number as u64);
    let count = text.trim().parse().ok().or_else(|| quantity(text).and_then(whole));
    count
        .filter(|&count| count >= least)
        .ok_or_else(|| format!("{} is not a whole number from {least}", quoted(text)))
}

pub(super) fn named<T: std::str::FromStr<Err: ToString>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|error: T::Err| error.to_string())
}

pub(crate) fn one_of<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value.trim()));
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("{} is not one of {}", quoted(value), names.join(", "))
    })
}

pub(super) fn size(text: &str, least: u64) -> Result<usize, String> {
    count(text, least).map(|count| usize::try_from(count).unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_unit() {
        assert_eq!(time("2000ms"), Ok(Duration::from_secs(2)));
        assert_eq!(time("1.5 m"), Ok(Duration::from_secs(90)));
        assert_eq!(time("1e300h"), Ok(Duration::MAX));
        for bad in ["2000", "-1s", "s", "infs", "nan", ""] {
            assert!(time(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_are_binary() {
        assert_eq!(bytes("512M"), Ok(512 << 20));
        assert_eq!(bytes("1.5GiB"), Ok(3 << 29));
        assert_eq!(bytes("268435456"), Ok(256 << 20));
        for bad in ["512", "0M", "8Q", "G"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn counts_are_whole() {
        assert_eq!((count("1e6", 0), count("1_000", 0)), (Ok(1_000_000), Ok(1000)));
        assert!(count("1.5", 0).is_err() && count("0", 1).is_err() && count("-1", 0).is_err());
    }
}
