//! A program and its parameters into a graph. Calls are written out, lists are taken apart, and
//! whatever has no dice in it is worked out here.

mod arithmetic;
mod builtins;
mod choice;
mod clusters;
mod notation;
mod outputs;
mod params;
mod pools;
mod term;

pub use outputs::{Target, Type};
pub use params::{Premises, Refusal};

use super::form::cell::{Flaw, LIMIT};
use super::form::{Bounds, Facts, Graph, Id, Node, Process, Tail, Variable, Wire};
use super::syntax::{self, Expr, Program, Result, Shape, Slot, Span, Statement};
use crate::question::Value;
use crate::question::spelling::grouped;
use clusters::Clusters;
use rustc_hash::FxHashMap;
use term::{Number, Term};

/// Expressions that are gone through, and items of lists, over all calls.
const MAX_STEPS: usize = 3_000_000;
const MAX_NODES: usize = 20_000;
const MAX_DEPTH: usize = 150;

struct Lowering<'a> {
    program: &'a Program,
    graph: Graph,
    clusters: Clusters,
    slots: Vec<Term>,
    /// By the slots of a named call and of one of its function's parts.
    parts: FxHashMap<[Slot; 2], Term>,
    premises: Premises,
    /// The parameters, each time that one is read.
    reads: Vec<usize>,
    scope: usize,
    depth: usize,
    steps: usize,
}

/// `inputs` has a value for each parameter, which may be empty. A refused setting has no targets.
pub fn lower(program: &Program, inputs: &[Value]) -> Result<(Vec<Target>, Premises)> {
    let mut lowering = Lowering {
        program,
        graph: Graph::default(),
        clusters: Clusters::default(),
        slots: vec![Term::whole(Wire::ZERO); program.slots],
        parts: FxHashMap::default(),
        premises: Premises::default(),
        reads: Vec::new(),
        scope: 0,
        depth: 0,
        steps: 0,
    };
    lowering.take_inputs(inputs);
    lowering.statements(&program.statements)?;
    let targets =
        if lowering.premises.refusal.is_none() { lowering.targets()? } else { Vec::new() };
    Ok((targets, lowering.into_premises()))
}

impl Lowering<'_> {
    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS || self.graph.nodes.len() > MAX_NODES || self.depth > MAX_DEPTH {
            let help = format!(
                "with every function written out, a rule may have {} rolls and calculations, nested {MAX_DEPTH} deep; `times` and `process` repeat without growing it",
                grouped(MAX_NODES)
            );
            return Err(span.slip("this rule is too large", help));
        }
        Ok(())
    }

    fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        for statement in statements {
            match statement {
                _ if self.premises.refusal.is_some() => break,
                Statement::Set(slot, value) => self.set(*slot, value)?,
                Statement::Process(process) => self.process(process)?,
                Statement::Default(param, formula) => self.default(*param, formula)?,
                Statement::Require(condition, rule) => self.require(condition, rule)?,
                Statement::Assume(words, when) => self.assume(words, when)?,
            }
        }
        Ok(())
    }

    fn set(&mut self, slot: Slot, value: &Expr) -> Result<()> {
        self.slots[slot] = self.term(value)?;
        if let Shape::Call(function, _) = value.shape {
            let parts = self.program.functions[function].parts.iter();
            self.parts.extend(parts.map(|&(_, part)| ([slot, part], self.slots[part].clone())));
        }
        Ok(())
    }

    /// Lowers a part that is rolled anew each time, and tells its scope.
    fn repeated<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, usize)> {
        let (outer, scope) = (self.scope, self.graph.scopes.len());
        self.graph.scopes.push(outer);
        (self.scope, self.depth) = (scope, self.depth + 1);
        let lowered = lower(self)?;
        (self.scope, self.depth) = (outer, self.depth - 1);
        Ok((lowered, scope))
    }

    fn process(&mut self, source: &syntax::Process) -> Result<()> {
        let mut starts = Vec::new();
        for (slot, value) in &source.variables {
            let start = self.term(value)?;
            self.slots[*slot] = self.plain(&start, value.span)?;
            starts.push(self.slots[*slot].clone());
        }
        let (process, span) = (self.graph.processes.len(), source.span);
        self.graph.processes.push(Process {
            span,
            scope: 0,
            variables: Vec::new(),
            is_done: Wire::ONE,
        });
        let ((ends, is_done), scope) = self.repeated(|this| {
            for (variable, ((slot, _), start)) in source.variables.iter().zip(&starts).enumerate() {
                let facts =
                    Facts { bounds: start.any_bounds(), tail: Tail::None, scope: this.scope };
                this.slots[*slot] =
                    start.on(this.graph.add(Node::State { process, variable }, facts));
                let (state, start) = (this.graph.nodes.len() as Id - 1, start.wire());
                // The next value is not known yet, and nothing may look past the state for it.
                let variable = Variable { state, start, next: Wire::ZERO };
                this.graph.processes[process].variables.push(variable);
            }
            this.statements(&source.round)?;
            let mut ends = Vec::new();
            for ((slot, value), start) in source.variables.iter().zip(&starts) {
                let last_change = source.round.iter().rev().find_map(|statement| match statement {
                    Statement::Set(changed, value) if changed == slot => Some(value.span),
                    _ => None,
                });
                let (span, next) = (last_change.unwrap_or(value.span), this.slots[*slot].clone());
                ends.push(this.plain(&next, span)?.like(start, span)?);
            }
            Ok((ends, this.condition(&source.until)?))
        })?;
        let made = &mut self.graph.processes[process];
        made.variables.iter_mut().zip(&ends).for_each(|(variable, end)| variable.next = end.wire());
        (made.scope, made.is_done) = (scope, is_done);

        let wires = starts.iter().chain(&ends).map(Term::wire).chain([is_done]);
        let facts = Facts { scope: self.scope, ..self.graph.following(wires, Bounds::from(1)) };
        let rounds = Facts { tail: facts.tail.max(Tail::Open), ..facts };
        self.slots[source.rounds] =
            Term::whole(self.graph.add(Node::End { process, variable: None }, rounds));
        for (place, ((slot, _), end)) in source.variables.iter().zip(&ends).enumerate() {
            let facts = Facts { bounds: self.graph.bounds(end.wire()), ..facts };
            self.slots[*slot] =
                end.on(self.graph.add(Node::End { process, variable: Some(place) }, facts));
        }
        Ok(())
    }

    fn term(&mut self, expr: &Expr) -> Result<Term> {
        self.depth += 1;
        self.spend(1, expr.span)?;
        let term = self.shape(expr)?;
        self.depth -= 1;
        Ok(term)
    }

    fn shape(&mut self, Expr { span, shape }: &Expr) -> Result<Term> {
        let span = *span;
        Ok(match shape {
            Shape::Number(above, below) => Term::Number(Number::constant([*above, *below])),
            Shape::Truth(truth) => Term::Truth(Wire::Constant((*truth).into())),
            Shape::Word(word) => Term::word(*word),
            Shape::Name(slot) => self.named(*slot)?,
            Shape::Part(call, part) => self.parts[&[*call, *part]].clone(),
            Shape::Dice(dice) => self.notation(dice, span)?,
            Shape::Negative(inner) => {
                let inner = self.number(inner)?;
                Term::Number(self.negative(inner, span))
            }
            Shape::Not(inner) => {
                let inner = self.condition(inner)?;
                Term::Truth(self.not(inner, span))
            }
            Shape::Chain(first, rest) => self.chain(first, rest)?,
            Shape::Compare(left, comparison, right) => {
                self.comparison(left, *comparison, right, span)?
            }
            Shape::Within(value, among) => self.membership(value, among, span)?,
            Shape::If(cases, otherwise) => self.conditional(cases, otherwise, span)?,
            Shape::Call(function, arguments) => self.call(*function, arguments, span)?,
            Shape::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, span)?,
            Shape::List(items) => self.list(items)?,
            Shape::Index(list, index) => self.item(list, index)?,
            Shape::Table(_) | Shape::Range(..) | Shape::Bound(..) => {
                let help = "it picks dice in `count`, `only` and `reroll`; a range also goes after `in`, and with both its ends in a list";
                return Err(span.slip("this is a test, and a value is needed here", help));
            }
        })
    }

    fn call(&mut self, function: usize, arguments: &[Expr], span: Span) -> Result<Term> {
        let function = &self.program.functions[function];
        let terms =
            arguments.iter().map(|argument| self.term(argument)).collect::<Result<Vec<_>>>()?;
        function.params.iter().zip(terms).for_each(|(&slot, term)| self.slots[slot] = term);
        if let Shape::Table(table) = &function.result.shape {
            return self.look_up(table, arguments.first().map_or(span, |key| key.span));
        }
        self.statements(&function.statements)?;
        self.term(&function.result)
    }

    fn list(&mut self, items: &[Expr]) -> Result<Term> {
        let mut terms = Vec::new();
        for item in items {
            let Shape::Range(Some(first), Some(last)) = &item.shape else {
                terms.push(self.term(item)?);
                continue;
            };
            let numbers = self.fixed(first)?..=self.fixed(last)?;
            if numbers.is_empty() {
                return Err(item
                    .span
                    .slip("this range runs backwards", "put the lower number first"));
            }
            self.spend((numbers.end() - numbers.start()) as usize, item.span)?;
            terms.extend(numbers.map(|number| Term::whole(Wire::Constant(number))));
        }
        Ok(Term::List(terms.into()))
    }

    /// A whole number that no roll changes.
    fn fixed(&mut self, expr: &Expr) -> Result<i64> {
        let wire = self.whole(expr)?;
        term::fixed(wire, expr.span)
    }

    /// A whole number of things.
    fn count(&mut self, expr: &Expr, most: i64) -> Result<Wire> {
        let (count, flaws) = (self.whole(expr)?, [Flaw::Negative, Flaw::TooManyDice]);
        Ok(self.graph.within(count, [0, most], flaws.map(|flaw| flaw.at(expr.span))))
    }

    /// A mark stands in its place where it is below 1.
    fn divisor(&mut self, wire: Wire, span: Span) -> Wire {
        self.graph.within(wire, [1, LIMIT + 1], [Flaw::Division.at(span); 2])
    }
}
