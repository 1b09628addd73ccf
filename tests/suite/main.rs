//! Every integration test, in one binary, since each binary costs a link.

mod textbook;
mod anytime;
