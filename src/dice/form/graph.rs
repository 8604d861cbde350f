//! Nodes, and what is known of each before any die is rolled. Constants are worked out at once.

use super::cell::{is_number, is_void};
use super::{Bounds, Fold, Op, Roll, branch_of};
use crate::dice::syntax::Span;
use std::sync::Arc;

pub type Id = u32;

const MAX_TABULATED: usize = 32;

/// A key, its cuts, and the cells of some tables that share those.
type Columns<const N: usize> = (Wire, Arc<[i64]>, [Vec<i64>; N]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wire {
    Constant(i64),
    Node(Id),
}

pub enum Node {
    Op(Op, [Wire; 2], Span),
    /// The branch after the last cut that the key reaches.
    Pick {
        key: Wire,
        cuts: Arc<[i64]>,
        branches: Vec<Wire>,
    },
    Read(Fold<Wire>),
    /// A variable of a process as a round begins.
    State {
        process: usize,
        variable: usize,
    },
    /// A variable as the process ends, or else its rounds.
    End {
        process: usize,
        variable: Option<usize>,
    },
}

/// How a node depends on rolls that are endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tail {
    None,
    /// Following them far enough may settle it.
    Open,
    /// They run against each other, and never will.
    Murky,
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub bounds: Bounds,
    pub tail: Tail,
    /// The innermost repeated part that it changes with: a round, or one roll of `times`. 0 is none.
    pub scope: usize,
}

pub struct Process {
    pub span: Span,
    pub scope: usize,
    pub variables: Vec<Variable>,
    pub is_done: Wire,
}

pub struct Variable {
    pub state: Id,
    pub start: Wire,
    pub next: Wire,
}

pub struct Graph {
    pub nodes: Vec<(Node, Facts)>,
    pub rolls: Vec<Roll<Wire>>,
    pub processes: Vec<Process>,
    /// The scope around each. An inner one has the higher number.
    pub scopes: Vec<usize>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { nodes: Vec::new(), rolls: Vec::new(), processes: Vec::new(), scopes: vec![0] }
    }
}

impl Wire {
    pub const ZERO: Self = Self::Constant(0);
    pub const ONE: Self = Self::Constant(1);

    pub fn id(self) -> Option<Id> {
        match self {
            Self::Node(id) => Some(id),
            Self::Constant(_) => None,
        }
    }

    pub fn number(self) -> Option<i64> {
        match self {
            Self::Constant(cell) if is_number(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn is_void(self) -> bool {
        matches!(self, Self::Constant(cell) if is_void(cell))
    }
}

impl Graph {
    pub fn facts(&self, wire: Wire) -> Facts {
        match wire {
            Wire::Constant(cell) => Facts { bounds: Bounds::of(cell), tail: Tail::None, scope: 0 },
            Wire::Node(id) => self.nodes[id as usize].1,
        }
    }

    pub fn bounds(&self, wire: Wire) -> Bounds {
        self.facts(wire).bounds
    }

    pub fn add(&mut self, node: Node, facts: Facts) -> Wire {
        self.nodes.push((node, facts));
        Wire::Node(self.nodes.len() as Id - 1)
    }

    /// The facts of a node that depends on `wires`.
    pub fn following(&self, wires: impl IntoIterator<Item = Wire>, bounds: Bounds) -> Facts {
        let facts = wires.into_iter().map(|wire| self.facts(wire));
        facts.fold(Facts { bounds, tail: Tail::None, scope: 0 }, |all, facts| Facts {
            bounds,
            tail: all.tail.max(facts.tail),
            scope: all.scope.max(facts.scope),
        })
    }

    pub fn op(&mut self, op: Op, a: Wire, b: Wire, span: Span) -> Wire {
        match (op, a, b) {
            (_, Wire::Constant(a), Wire::Constant(b)) => {
                return Wire::Constant(op.apply(a, b, span));
            }
            _ if a.is_void() || b.is_void() => return if a.is_void() { a } else { b },
            (Op::Add | Op::Subtract, _, Wire::ZERO) | (Op::Multiply | Op::Divide, _, Wire::ONE) => {
                return a;
            }
            (Op::Add, Wire::ZERO, _) | (Op::Multiply, Wire::ONE, _) => return b,
            _ => {}
        }
        if let Some((key, cuts, [a, b])) = self.tabulated([a, b]) {
            let cells = a.iter().zip(&b).map(|(&a, &b)| Wire::Constant(op.apply(a, b, span)));
            return self.pick(key, &cuts, cells.collect());
        }
        let [x, y] = [a, b].map(|wire| self.facts(wire));
        let mut facts = self.following([a, b], op.bounds(x.bounds, y.bounds));
        let [x_is_open, y_is_open] =
            [x, y].map(|facts| facts.tail > Tail::None && !facts.bounds.is_finite());
        let is_murky = match op {
            Op::Modulo | Op::Gcd => x_is_open || y_is_open,
            Op::Add | Op::Multiply | Op::Min | Op::Max => {
                x_is_open && y_is_open && facts.bounds == Bounds::ANY
            }
            _ => x_is_open && y_is_open,
        };
        facts.tail = if is_murky { Tail::Murky } else { facts.tail };
        self.add(Node::Op(op, [a, b], span), facts)
    }

    pub fn pick(&mut self, key: Wire, cuts: &Arc<[i64]>, branches: Vec<Wire>) -> Wire {
        if let Wire::Constant(key) = key {
            return branch_of(key, cuts).map_or_else(Wire::Constant, |branch| branches[branch]);
        }
        // A choice that a table makes is made by that table's key.
        if let Some((inner, inner_cuts, [cells])) = self.tabulated([key])
            && branches.iter().all(|&branch| self.tabulated([key, branch]).is_some())
        {
            let columns: Vec<_> =
                branches.iter().filter_map(|&branch| self.tabulated([key, branch])).collect();
            let chosen = |(row, &cell): (usize, &i64)| {
                Wire::Constant(
                    branch_of(cell, cuts)
                        .map_or_else(|mark| mark, |branch| columns[branch].2[1][row]),
                )
            };
            return self.pick(inner, &inner_cuts, cells.iter().enumerate().map(chosen).collect());
        }
        let bounds =
            branches.iter().map(|&branch| self.bounds(branch)).fold(Bounds::NONE, Bounds::or);
        let bounds = if bounds == Bounds::NONE { Bounds::new(0, 0) } else { bounds };
        let facts = self.following(branches.iter().copied().chain([key]), bounds);
        self.add(Node::Pick { key, cuts: cuts.clone(), branches }, facts)
    }

    /// The wires as columns of one short table. Working on those spares each row of an answer the work.
    fn tabulated<const N: usize>(&self, wires: [Wire; N]) -> Option<Columns<N>> {
        let table = |wire: Wire| match &self.nodes[wire.id()? as usize] {
            (Node::Pick { key, cuts, branches }, Facts { tail: Tail::None, .. })
                if cuts.len() < MAX_TABULATED =>
            {
                Some((key, cuts, branches))
            }
            _ => None,
        };
        let (key, cuts, _) = table(wires.into_iter().find(|wire| wire.id().is_some())?)?;
        let column = |wire: Wire| match wire {
            Wire::Constant(cell) => Some(vec![cell; cuts.len() + 1]),
            _ => {
                let (.., branches) = table(wire).filter(|own| (own.0, own.1) == (key, cuts))?;
                branches.iter().map(|branch| branch.number()).collect()
            }
        };
        let columns: Vec<_> = wires.into_iter().map(column).collect::<Option<_>>()?;
        Some((*key, cuts.clone(), columns.try_into().ok()?))
    }

    pub fn either(&mut self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        self.pick(condition, &[1].into(), vec![no, yes])
    }

    /// The wire, with a mark in its place where it is below `low` or above `high`.
    pub fn within(&mut self, wire: Wire, [low, high]: [i64; 2], [under, over]: [i64; 2]) -> Wire {
        let bounds = self.bounds(wire);
        let (mut cuts, mut branches) = (Vec::new(), vec![wire]);
        if bounds.low < low.into() && is_number(low) {
            cuts.push(low);
            branches.insert(0, Wire::Constant(under));
        }
        if bounds.high > high.into() && is_number(high) {
            cuts.push(high + 1);
            branches.push(Wire::Constant(over));
        }
        if cuts.is_empty() {
            return wire;
        }
        let guarded = self.pick(wire, &cuts.into(), branches);
        if let Wire::Node(id) = guarded {
            let clamped = [bounds.low, bounds.high].map(|end| end.clamp(low.into(), high.into()));
            self.nodes[id as usize].1.bounds = Bounds::around(clamped);
        }
        guarded
    }

    /// The wires that a node's value follows from, within its round or before it.
    pub fn sources(&self, id: Id) -> Vec<Wire> {
        match &self.nodes[id as usize].0 {
            Node::Op(_, wires, _) => wires.into(),
            Node::Pick { key, branches, .. } => [&[*key], &branches[..]].concat(),
            Node::Read(fold) => {
                let rolls = fold.rolls().into_iter().map(|roll| &self.rolls[roll]);
                rolls
                    .flat_map(|roll| roll.wires().into_iter().chain(roll.template()))
                    .chain(fold.wires())
                    .collect()
            }
            Node::State { process, variable } => {
                let Variable { start, next, .. } = self.processes[*process].variables[*variable];
                vec![start, next]
            }
            Node::End { process, variable } => {
                let Process { variables, is_done, .. } = &self.processes[*process];
                variable
                    .map(|variable| Wire::Node(variables[variable].state))
                    .into_iter()
                    .chain([*is_done])
                    .collect()
            }
        }
    }
}
