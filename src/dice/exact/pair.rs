//! An operation on two independent results, without listing every pair where that can be helped.

use super::Solved;
use super::joint::{Joint, LOOKUP};
use crate::dice::form::cell::{MAX_FACE, is_number, is_void};
use crate::dice::form::{Bounds, Op};
use crate::dice::syntax::Span;
use crate::engine::{Budget, Line, Mass, Rows, TooLarge};

/// Both are in order, and so is the result.
pub fn combine<W: Mass>(
    op: Op,
    span: Span,
    a: Joint<W>,
    b: Joint<W>,
    budget: &Budget,
) -> Solved<W> {
    let (mut distinct, mut weights) = (Rows::new(1), Vec::new());
    let mut add = |cell: i64, weight: W| match weights.get_mut(distinct.number(&[cell])) {
        Some(known) => W::add(known, &weight),
        None => weights.push(weight),
    };
    let words = [a.total.words(), b.total.words()];
    let has_numbers = match op {
        Op::Add | Op::Subtract if is_dense(&a) && is_dense(&b) => {
            let sum = Joint::of_line(sum(op, &a, &b, budget)?);
            if [&a, &b].iter().all(|joint| joint.cells().iter().all(|&cell| is_number(cell))) {
                return Ok(sum);
            }
            sum.into_rows().into_iter().for_each(|(cell, weight)| add(cell, weight));
            // A mark meets all the other's numbers at once, or marks would multiply with each sum.
            let ([of_a, of_b], [all_a, all_b]) = ([&a, &b].map(marks), [&a, &b].map(lumped));
            budget.multiply::<W>(((of_a.len() + 1) * (of_b.len() + 1)) as f64, words)?;
            budget.spend((of_a.len() * of_b.len()) as f64 * 2.0 * LOOKUP)?;
            let widest = |mark: i64, [x, y]: [Bounds; 2]| {
                if is_void(mark) { mark } else { op.bounds(x, y).cell() }
            };
            for &(x, weight) in &of_a {
                add(widest(x, [Bounds::of(x), all_b.0]), weight.times(&all_b.1));
                of_b.iter().for_each(|&(y, other)| add(op.apply(x, y, span), weight.times(other)));
            }
            for &(y, weight) in &of_b {
                add(widest(y, [all_a.0, Bounds::of(y)]), weight.times(&all_a.1));
            }
            return Ok(
                Joint::single(distinct.column(0), weights, a.total.times(&b.total)).in_order()
            );
        }
        _ if op.is_comparison() || matches!(op, Op::Min | Op::Max) => {
            budget.multiply::<W>(4.0 * (a.frame.rows + b.frame.rows) as f64, words)?;
            // Of the two in a pair, these operations need only the order and the value of one.
            let mut add_pairs = |x, y, weight: W| {
                if !weight.is_zero() {
                    add(op.apply(x, y, span), weight);
                }
            };
            if op == Op::Min {
                ranked(a.numbers().rev(), b.numbers().rev(), |x, y| x > y, &mut add_pairs);
            } else {
                ranked(a.numbers(), b.numbers(), |x, y| x < y, &mut add_pairs);
            }
            true
        }
        _ => false,
    };
    let others: Vec<_> = b.rows().filter(|(cell, _)| !has_numbers || !is_number(*cell)).collect();
    let all: Vec<_> = b.rows().collect();
    let partners = |x: i64| if is_number(x) { &others } else { &all };
    let pairs: f64 = a.rows().map(|(x, _)| partners(x).len() as f64).sum();
    budget.multiply::<W>(pairs, words)?;
    budget.spend(pairs * 2.0 * LOOKUP)?;
    budget.hold(pairs, words[0] + words[1], 24.0)?;
    for (x, weight) in a.rows() {
        partners(x).iter().for_each(|&(y, other)| add(op.apply(x, y, span), weight.times(other)));
    }
    Ok(Joint::single(distinct.column(0), weights, a.total.times(&b.total)).in_order())
}

fn marks<W: Mass>(joint: &Joint<W>) -> Vec<(i64, &W)> {
    joint.rows().filter(|(cell, _)| !is_number(*cell)).collect()
}

/// The bounds of its numbers, of which there must be some, and their weight.
fn lumped<W: Mass>(joint: &Joint<W>) -> (Bounds, W) {
    let bounds = Bounds::around(joint.numbers().map(|(cell, _)| cell.into()));
    (bounds, W::sum(joint.numbers().map(|(_, weight)| weight)))
}

/// Whether enough of the numbers from its least to its most can come up to keep a cell for each.
pub fn is_dense<W: Mass>(joint: &Joint<W>) -> bool {
    let ends = joint.numbers().next().zip(joint.numbers().next_back());
    ends.is_some_and(|((first, _), (last, _))| {
        last - first < 100 + 10 * joint.frame.rows as i64 && last.max(-first) <= MAX_FACE
    })
}

fn sum<W: Mass>(op: Op, a: &Joint<W>, b: &Joint<W>, budget: &Budget) -> Result<Line<W>, TooLarge> {
    let line = |joint: &Joint<W>| Line::new(joint.numbers(), joint.total.clone(), budget);
    let other = if op == Op::Add { line(b)? } else { line(b)?.negated() };
    line(a)?.plus(&other, budget)
}

/// Goes through both in the order of `is_before`, pairing each number with all of the other's
/// before it at once, for which the nearest of those stands.
fn ranked<'a, W: Mass>(
    a: impl Iterator<Item = (i64, &'a W)>,
    b: impl Iterator<Item = (i64, &'a W)>,
    is_before: fn(i64, i64) -> bool,
    add: &mut impl FnMut(i64, i64, W),
) {
    let (mut a, mut b) = (a.peekable(), b.peekable());
    let (mut earlier_a, mut earlier_b) = ((0, W::zero()), (0, W::zero()));
    loop {
        let (next_a, next_b) = (a.peek().map(|row| row.0), b.peek().map(|row| row.0));
        let x = a.next_if(|row| next_b.is_none_or(|other| !is_before(other, row.0)));
        let y = b.next_if(|row| next_a.is_none_or(|other| !is_before(other, row.0)));
        match (x, y) {
            (None, None) => return,
            (Some((x, of_a)), Some((y, of_b))) => add(x, y, of_a.times(of_b)),
            _ => {}
        }
        x.inspect(|(x, weight)| add(*x, earlier_b.0, weight.times(&earlier_b.1)));
        y.inspect(|(y, weight)| add(earlier_a.0, *y, weight.times(&earlier_a.1)));
        for (row, earlier) in [(x, &mut earlier_a), (y, &mut earlier_b)] {
            if let Some((cell, weight)) = row {
                earlier.0 = cell;
                earlier.1.add(weight);
            }
        }
    }
}
