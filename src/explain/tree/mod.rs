//! The tree that a textbook search grows, recorded by observing it.

mod dot;
mod grow;
mod layout;
mod nodes;
mod outline;
mod page;
mod picture;
mod record;
mod text;
mod trace;
mod wide;

pub use nodes::{Fate, Tree, TreeNode};
pub use picture::TreeLayout;
pub use trace::Trace;
