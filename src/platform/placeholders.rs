//! Passing values to a shell command as whole arguments.

/// `line` with a reference to an environment variable in place of each placeholder, quoted to suit where it stands.
pub(crate) fn with_variables(line: &str, placeholders: &[(&str, &str)]) -> String {
    let (mut filled, mut rest, mut quote, mut is_escaped) = (String::new(), line, None, false);
    while let Some(c) = rest.chars().next() {
        if let Some((placeholder, name)) =
            placeholders.iter().find(|(placeholder, _)| rest.starts_with(placeholder))
        {
            let reference = if cfg!(windows) { format!("%{name}%") } else { format!("${{{name}}}") };
            filled += &match quote {
                Some('"') => reference,
                Some(_) => format!("'\"{reference}\"'"),
                None => format!("\"{reference}\""),
            };
            rest = &rest[placeholder.len()..];
            continue;
        }
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = !cfg!(windows) && quote != Some('\''),
            _ if quote == Some(c) => quote = None,
            '"' => quote = quote.or(Some(c)),
            '\'' if !cfg!(windows) => quote = quote.or(Some(c)),
            _ => {}
        }
        filled.push(c);
        rest = &rest[c.len_utf8()..];
    }
    filled
}
