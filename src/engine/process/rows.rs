//! Each exchange, tabulated from the rules when it first comes up, with its choices made.

use super::optimum::{Decision, Optimum};
use super::space::Meeting;
use super::{Costs, Pair, Play, Process, Rules, Step};
use crate::engine::Chance;
use rustc_hash::FxHashMap;

pub struct Rows<W, R> {
    rules: R,
    /// For each exchange, its first cell and the size of its actor.
    layout: Vec<(usize, usize)>,
    /// The row of each cell where nothing is to decide, or 0 until it is needed.
    plain: Vec<u32>,
    decided: FxHashMap<(usize, Decision), u32>,
    pub(super) rows: Vec<Row<W>>,
}

pub(super) struct Row<W> {
    pub exchange: usize,
    pub at: Pair,
    pub decision: Option<Box<Decision>>,
    /// The chance that nothing changes, and its complement, which must not come from a subtraction.
    pub stay: W,
    pub leave: W,
    pub moves: Vec<Move<W>>,
}

pub(super) struct Move<W> {
    pub chance: W,
    pub change: [i32; 2],
    pub costs: Costs,
}

pub fn change(from: Pair, to: Pair) -> [i32; 2] {
    [0, 1].map(|side| to[side] as i32 - from[side] as i32)
}

/// For each exchange, its first cell and the size of its actor.
pub fn layout(process: &Process) -> Vec<(usize, usize)> {
    let mut first = 0;
    let place = |&[actor, target]: &[u32; 2]| {
        first += actor as usize * target as usize;
        (first - actor as usize * target as usize, actor as usize)
    };
    process.exchanges.iter().map(place).collect()
}

#[inline]
pub fn cell((first, width): (usize, usize), at: Pair) -> usize {
    first + at[1] as usize * width + at[0] as usize
}

impl<W: Chance, R: Rules<W>> Rows<W, R> {
    pub fn new(process: &Process, rules: R) -> Self {
        Self {
            rules,
            layout: layout(process),
            plain: vec![0; process.cells() as usize],
            decided: FxHashMap::default(),
            rows: vec![Row::new(0, [0, 0], None)],
        }
    }

    /// The number of a row. Without an optimum, the rules' first play is followed.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        optimum: Option<&Optimum>,
        (state, turn): (usize, usize),
        meeting: &Meeting,
    ) -> usize {
        let cell = cell(self.layout[meeting.exchange], meeting.at);
        match optimum {
            Some(optimum) => {
                self.find_decided(cell, *meeting, optimum.decide(state, turn, meeting))
            }
            None if self.plain[cell] > 0 => self.plain[cell] as usize,
            None => self.add(meeting.exchange, meeting.at, None),
        }
    }

    #[inline(never)]
    fn find_decided(&mut self, cell: usize, meeting: Meeting, decision: Decision) -> usize {
        let key = (cell, decision);
        let known = self.decided.get(&key).map(|&row| row as usize);
        known.unwrap_or_else(|| self.add(meeting.exchange, meeting.at, Some(key.1)))
    }

    #[cold]
    fn add(&mut self, exchange: usize, at: Pair, decision: Option<Decision>) -> usize {
        let (cell, number) = (cell(self.layout[exchange], at), self.rows.len());
        match &decision {
            None => self.plain[cell] = number as u32,
            Some(decision) => _ = self.decided.insert((cell, decision.clone()), number as u32),
        }
        self.rows.push(self.rules.tabulate(exchange, at, decision));
        number
    }
}

pub(super) trait Tabulate<W: Chance>: Rules<W> {
    fn tabulate(&mut self, exchange: usize, at: Pair, decision: Option<Decision>) -> Row<W> {
        let plays = self.plays(exchange, at);
        let play: &Play<W> = &plays[decision.as_ref().map_or(0, |decision| decision.play)];
        let (mut row, mut retried) = (Row::new(exchange, at, decision.clone()), W::zero());
        for (index, step) in play.steps.iter().enumerate() {
            let is_refused = match &decision {
                Some(decision) => decision.refusals[index],
                None => step.grade < play.least_grade && !play.retry.is_empty(),
            };
            if is_refused { retried.add(&step.chance) } else { row.add(step, step.chance.clone()) }
        }
        if !retried.is_zero() {
            play.retry.iter().for_each(|step| row.add(step, step.chance.times(&retried)));
        }
        row
    }
}

impl<W: Chance, R: Rules<W>> Tabulate<W> for R {}

impl<W: Chance> Row<W> {
    fn new(exchange: usize, at: Pair, decision: Option<Decision>) -> Self {
        Self {
            exchange,
            at,
            decision: decision.map(Box::new),
            stay: W::zero(),
            leave: W::zero(),
            moves: Vec::new(),
        }
    }

    fn add(&mut self, step: &Step<W>, chance: W) {
        if step.to == self.at {
            return self.stay.add(&chance);
        }
        self.leave.add(&chance);
        let (change, costs) = (change(self.at, step.to), step.costs);
        match self.moves.iter_mut().find(|known| (known.change, known.costs) == (change, costs)) {
            Some(known) => known.chance.add(&chance),
            None => self.moves.push(Move { chance, change, costs }),
        }
    }
}
