//! The chance that waits at each state and turn. Only pages that some chance has reached take
//! memory, and a page that the pass has left is used again.

use crate::engine::Chance;

/// States on a page.
pub const PAGE: usize = 32;
const CLOSED: u32 = u32::MAX;

pub struct Masses<W> {
    turns: usize,
    /// Where each page starts in `cells`.
    pages: Vec<u32>,
    cells: Vec<W>,
    spare: Vec<u32>,
}

impl<W: Chance> Masses<W> {
    pub fn new(states: usize, turns: usize) -> Self {
        let pages = vec![CLOSED; states.div_ceil(PAGE)];
        let cells = Vec::with_capacity(pages.len() * PAGE * turns);
        Self { turns, pages, cells, spare: Vec::new() }
    }

    pub fn is_open(&self, page: usize) -> bool {
        self.pages[page] != CLOSED
    }

    /// A cell for each turn.
    #[inline(always)]
    pub fn of(&mut self, state: usize) -> &mut [W] {
        let start = self.start(state);
        &mut self.cells[start..][..self.turns]
    }

    #[inline(always)]
    pub fn add(&mut self, state: usize, turn: usize, chance: &W) {
        let start = self.start(state);
        self.cells[start + turn].add(chance);
    }

    pub fn close(&mut self, page: usize) {
        let start = std::mem::replace(&mut self.pages[page], CLOSED);
        self.cells[start as usize..][..PAGE * self.turns].fill(W::zero());
        self.spare.push(start);
    }

    #[inline(always)]
    fn start(&mut self, state: usize) -> usize {
        let start = match self.pages[state / PAGE] {
            CLOSED => self.open(state / PAGE),
            start => start,
        };
        start as usize + state % PAGE * self.turns
    }

    #[cold]
    fn open(&mut self, page: usize) -> u32 {
        self.pages[page] = self.spare.pop().unwrap_or_else(|| {
            let start = self.cells.len();
            self.cells.resize(start + PAGE * self.turns, W::zero());
            start as u32
        });
        self.pages[page]
    }
}
