//! Several searches on the same boards, side by side.

mod chart;
mod comparison;
mod contender;
mod table;
mod trial;

pub use comparison::{Comparison, Summary};
pub use contender::Contender;
pub use trial::Trial;
