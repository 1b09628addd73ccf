//! What a request gets: an answer, or why there is none.

use serde_json::json;

use crate::notation::ReadError;

pub(crate) enum Answer {
    Json(String),
    /// Text that is not JSON, with the name of its format.
    Document(&'static str, String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    /// The request itself is wrong.
    #[error("{0}")]
    Invalid(String),
    /// The request is sound, but a limit came before its answer.
    #[error("{0}")]
    Limit(String),
}

/// The fields of two objects as one.
#[derive(serde::Serialize)]
pub(super) struct Joined<A, B> {
    #[serde(flatten)]
    pub object: A,
    #[serde(flatten)]
    pub more: B,
}

impl Answer {
    pub fn json(value: &impl serde::Serialize) -> Self {
        Self::Json(serde_json::to_string(value).expect("answers have only text keys"))
    }

    /// The last of a request's JSON Lines.
    pub fn line(answer: Result<Self, impl ToString>) -> String {
        match answer {
            Ok(Self::Json(text)) => text,
            Ok(Self::Document(format, text)) => json!({ format: text }).to_string(),
            Err(error) => json!({ "error": error.to_string() }).to_string(),
        }
    }
}

impl Refusal {
    pub fn invalid(message: impl ToString) -> Self {
        Self::Invalid(message.to_string())
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self::Invalid(format!("{error:#}"))
    }
}
