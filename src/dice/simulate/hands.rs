//! Any pool, a trial at a time: the dice are rolled, put in order, and read by the folds.

use super::cards::Decks;
use super::ready::Ready;
use super::{Rolled, Roller, columns, unmarked};
use crate::dice::form::{Block, Face, Faces, Frame, Id, Pool, Roll, Walk};
use crate::dice::syntax::Explosion;
use crate::engine::COLUMN;

/// A die that is read on its own takes this much longer than one in a column.
const EFFORT: f64 = 5.0;

/// The blocks of the dice that are expressions, and the nodes that those may need.
pub struct Templates<'a> {
    pub blocks: &'a [Option<Block>],
    pub ids: &'a [Id],
    pub cells: &'a [i64],
}

impl Templates<'_> {
    pub(super) fn roll(
        &self,
        roller: &mut Roller,
        block: &Block,
        count: usize,
    ) -> Rolled<Vec<i64>> {
        unmarked(roller.result(block, Frame::filled(count, self.ids, self.cells))?)
    }
}

impl Roller<'_> {
    pub(super) fn hands(
        &mut self,
        Ready { pool, dice, .. }: &Ready,
        templates: &Templates,
        trials: usize,
    ) -> Rolled<Vec<Vec<i64>>> {
        let rolls = &pool.rolls;
        for (roll, [mean, _]) in rolls.iter().zip(dice) {
            self.spend(EFFORT * (mean + 1.0) * trials as f64, roll.span)?;
        }
        // Faces are rolled ahead, into a stock for each roll.
        let (mut stocks, mut decks) = (vec![Vec::new(); rolls.len()], Decks::new(rolls));
        let mut columns = vec![Vec::with_capacity(trials); pool.folds.len()];
        let (mut reading, mut hand) = (Reading::new(pool), Vec::new());
        for trial in 0..trials {
            for (place, (roll, stock)) in rolls.iter().zip(&mut stocks).enumerate() {
                let take = |face| hand.push((face, place));
                if roll.deck().is_some() {
                    decks.draw(place, roll.count, &mut self.cup, take);
                    continue;
                }
                let wanted = COLUMN.min((trials - trial) * roll.count as usize);
                throw(roll, take, || {
                    if stock.is_empty() {
                        *stock = self.faces(roll, templates, place, wanted)?;
                    }
                    Ok(stock.pop().unwrap_or_default())
                })?;
            }
            let results = reading.of(&mut hand);
            columns.iter_mut().zip(results).for_each(|(column, &result)| column.push(result));
            hand.clear();
            decks.gather();
        }
        Ok(columns)
    }

    fn faces(
        &mut self,
        roll: &Roll<i64>,
        templates: &Templates,
        place: usize,
        count: usize,
    ) -> Rolled<Vec<i64>> {
        if let (Faces::Rolled { .. }, Some(block)) = (&roll.die.faces, &templates.blocks[place]) {
            self.spend(0.0, roll.span)?;
            return templates.roll(self, block, count);
        }
        let mut faces = vec![0; count];
        columns::roll(&mut self.cup, &roll.die, &mut faces);
        Ok(faces)
    }
}

/// Runs a pool's folds over one hand after another.
pub struct Reading<'a> {
    walk: Walk<'a>,
    folds: usize,
    sizes: Vec<i64>,
    state: Vec<i64>,
    tallies: Vec<i64>,
}

impl<'a> Reading<'a> {
    pub fn new(Pool { rolls, folds }: &'a Pool<i64>) -> Self {
        let (sizes, [state, tallies]) = (vec![0; rolls.len()], Default::default());
        Self { walk: Walk::new(folds), folds: folds.len(), sizes, state, tallies }
    }

    /// A hand has the face and the roll of each die.
    pub fn of(&mut self, hand: &mut [(i64, usize)]) -> &[i64] {
        let Self { walk, folds, sizes, state, tallies } = self;
        sizes.fill(0);
        hand.chunk_by(|a, b| a.1 == b.1).for_each(|dice| sizes[dice[0].1] += dice.len() as i64);
        state.clear();
        walk.start(sizes, state);
        by_face(hand, sizes.len(), walk.is_descending, tallies, |value, counts| {
            walk.step(Face { value, is_open: false }, counts, state)
        });
        &state[..*folds]
    }
}

/// Hands each die of one roll to `take`.
fn throw(
    roll: &Roll<i64>,
    mut take: impl FnMut(i64),
    mut next: impl FnMut() -> Rolled<i64>,
) -> Rolled<()> {
    for _ in 0..roll.count {
        let mut face = next()?;
        let mut die = face;
        while let Some((style, _)) =
            roll.die.explosion.as_ref().filter(|(_, trigger)| trigger.passes(face))
        {
            face = next()?;
            die = match style {
                Explosion::Separate => {
                    take(die);
                    face
                }
                Explosion::Compound => die + face,
                Explosion::Penetrating => die + face - 1,
            };
        }
        take(die);
    }
    Ok(())
}

/// Tells `step` how many dice of each roll show each face, for as long as it asks for more.
fn by_face(
    hand: &mut [(i64, usize)],
    rolls: usize,
    is_descending: bool,
    tallies: &mut Vec<i64>,
    mut step: impl FnMut(i64, &[i64]) -> bool,
) {
    let sign = if is_descending { -1 } else { 1 };
    let (first, last) = hand.iter().fold((i64::MAX, i64::MIN), |(first, last), (face, _)| {
        (first.min(sign * face), last.max(sign * face))
    });
    tallies.clear();
    if !hand.is_empty() && (last - first) as usize * rolls < 8 * hand.len() {
        tallies.resize((last - first + 1) as usize * rolls, 0);
        hand.iter()
            .for_each(|(face, roll)| tallies[(sign * face - first) as usize * rolls + roll] += 1);
        (first..).zip(tallies.chunks(rolls)).all(|(face, counts)| step(sign * face, counts));
        return;
    }
    hand.sort_unstable_by_key(|(face, _)| sign * face);
    tallies.resize(rolls, 0);
    hand.chunk_by(|a, b| a.0 == b.0).all(|alike| {
        tallies.fill(0);
        alike.iter().for_each(|(_, roll)| tallies[*roll] += 1);
        step(alike[0].0, tallies)
    });
}
