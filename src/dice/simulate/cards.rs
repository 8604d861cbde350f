//! Draws without replacement, for one trial after another.

use crate::dice::form::Roll;
use crate::engine::Cup;

pub struct Decks {
    /// For each roll, the first that draws from its deck, which holds the cards.
    owners: Vec<Option<usize>>,
    cards: Vec<Vec<i64>>,
    drawn: Vec<usize>,
}

impl Decks {
    pub fn new(rolls: &[Roll<i64>]) -> Self {
        let owner = |roll: &Roll<i64>| {
            roll.deck().and_then(|deck| rolls.iter().position(|other| other.deck() == Some(deck)))
        };
        let cards =
            |roll: &Roll<i64>| roll.deck().map_or(Vec::new(), |_| roll.die.faces.each().collect());
        Self {
            owners: rolls.iter().map(owner).collect(),
            cards: rolls.iter().map(cards).collect(),
            drawn: vec![0; rolls.len()],
        }
    }

    /// Puts every card back. Their order makes no difference to the next trial.
    pub fn gather(&mut self) {
        self.drawn.iter_mut().for_each(|drawn| *drawn = 0);
    }

    /// Hands `take` the cards of a roll, if it has a deck.
    #[inline]
    pub fn draw(&mut self, roll: usize, count: i64, cup: &mut Cup, mut take: impl FnMut(i64)) {
        let Some(owner) = self.owners[roll] else { return };
        let (cards, first) = (&mut self.cards[owner][..], self.drawn[owner]);
        self.drawn[owner] += count as usize;
        for next in first..self.drawn[owner] {
            cards.swap(next, next + cup.below((cards.len() - next) as u32));
            take(cards[next]);
        }
    }
}
