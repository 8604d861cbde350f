//! The steps that give one output. Whatever shares no roll with the rest is set apart, dice in a
//! branch are rolled only there, and each value is forgotten after its last use.

mod layout;
mod sharing;
mod units;

use super::{Graph, Id, Op, Pool, Wire};
use crate::dice::syntax::Span;
use smallvec::SmallVec;
use std::sync::Arc;

pub struct Block {
    pub steps: Vec<Step>,
    pub results: Vec<Wire>,
    /// The nodes that it takes from outside, in order.
    pub needs: Vec<Id>,
}

pub struct Step {
    pub action: Action,
    /// In order.
    pub takes: Vec<Id>,
    pub makes: Vec<Id>,
    /// What its block has no more use for afterwards.
    pub ends: Vec<Id>,
}

/// A step, and the cells of the nodes that it takes.
pub type Case = (*const Step, SmallVec<i64, 2>);

pub enum Action {
    Op(Op, [Wire; 2], Span),
    Select {
        key: Wire,
        cuts: Arc<[i64]>,
        branches: Vec<Wire>,
    },
    Branch {
        key: Wire,
        cuts: Arc<[i64]>,
        branches: Vec<Block>,
    },
    /// A block that needs nothing.
    Apart(Block),
    /// With a block for each roll whose die is an expression.
    Pool(Pool<Wire>, Vec<Option<Block>>),
    Process(Loop),
}

pub struct Loop {
    pub span: Span,
    pub states: Vec<Id>,
    pub starts: Vec<Wire>,
    /// Gives the next value of each variable, and then whether the process is done.
    pub round: Block,
    /// What each node that it makes is: a variable, or else the rounds.
    pub reads: Vec<Option<usize>>,
}

impl Step {
    /// What a wire has, where the nodes that the step takes have these `cells`.
    pub fn value(&self, wire: Wire, cells: &[i64]) -> i64 {
        match wire {
            Wire::Constant(cell) => cell,
            Wire::Node(id) => cells[self.takes.partition_point(|&taken| taken < id)],
        }
    }
}

impl Block {
    pub fn of(graph: &Graph, result: Wire) -> Self {
        let Wire::Node(root) = result else {
            return Self { steps: Vec::new(), results: vec![result], needs: Vec::new() };
        };
        let units = units::Units::of(graph, root);
        layout::lay_out(&units, &sharing::analyse(&units))
    }

    /// Its steps, and those of every block inside it.
    pub fn all_steps(&self) -> Vec<&Step> {
        let (mut steps, mut next) = (Vec::from_iter(&self.steps), 0);
        while let Some(&step) = steps.get(next) {
            steps.extend(step.action.blocks().into_iter().flat_map(|block| &block.steps));
            next += 1;
        }
        steps
    }
}

impl Action {
    fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::Op(..) | Self::Select { .. } => Vec::new(),
            Self::Branch { branches, .. } => branches.iter().collect(),
            Self::Apart(block) | Self::Process(Loop { round: block, .. }) => vec![block],
            Self::Pool(_, templates) => templates.iter().flatten().collect(),
        }
    }

    /// The nodes that it reads itself, or that its blocks need.
    fn takes(&self) -> Vec<Id> {
        let (wires, own) = match self {
            Self::Op(_, wires, _) => (wires.into(), &[][..]),
            Self::Select { key, branches, .. } => ([&[*key], &branches[..]].concat(), &[][..]),
            Self::Branch { key, .. } => (vec![*key], &[][..]),
            Self::Apart(_) => (Vec::new(), &[][..]),
            Self::Pool(pool, _) => (pool.wires(), &[][..]),
            Self::Process(Loop { starts, states, .. }) => (starts.clone(), &states[..]),
        };
        let needed = self.blocks().into_iter().flat_map(|block| &block.needs).copied();
        let mut takes: Vec<_> = wires.into_iter().filter_map(Wire::id).chain(needed).collect();
        takes.retain(|id| !own.contains(id));
        takes.sort_unstable();
        takes.dedup();
        takes
    }
}
