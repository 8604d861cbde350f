//! The small form that notation and rule files come down to, and that both methods read.
//!
//! Every value is one `i64`, and every node of the [`Graph`] is one roll or one calculation,
//! however often it is used. A [`Block`] puts the nodes of an output in an order to run in.

mod bounds;
pub mod cell;
mod fold;
mod frame;
mod graph;
mod op;
mod plan;
mod pool;

pub use bounds::Bounds;
pub use fold::{Face, Fold, Reader, Score, View, Walk};
pub use frame::{Frame, branch_of, select};
pub use graph::{Facts, Graph, Id, Node, Process, Tail, Variable, Wire};
pub use op::Op;
pub use plan::{Action, Block, Case, Loop, Step};
pub use pool::{Die, Faces, Pool, Roll, Test};
