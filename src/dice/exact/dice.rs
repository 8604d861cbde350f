//! The weights of one die's faces, and of the chain that it starts when it explodes.

use super::joint::Joint;
use crate::dice::form::{Die, Test};
use crate::dice::syntax::Explosion;
use crate::engine::{Budget, Line, Mass, TooLarge, extra_dice};

/// Faces in order, with their weights.
pub type Weights<W> = Vec<(i64, W)>;

/// One roll of a fair die, with any single reroll.
pub fn weigh<W: Mass>(die: &Die<i64>, budget: &Budget) -> Result<Joint<W>, TooLarge> {
    let sides = die.faces.sides() as u64;
    budget.spend(30.0 * sides as f64)?;
    let is_rerolled = |face| die.reroll_once.as_ref().map(|test| test.passes(face));
    let rerolled = die.faces.each().filter(|&face| is_rerolled(face) == Some(true)).count() as u64;
    let weight = |face| match is_rerolled(face) {
        None => 1,
        Some(true) => rerolled,
        Some(false) => rerolled + sides,
    };
    let (faces, weights): (_, Vec<_>) =
        die.faces.each().map(|face| (face, W::of(weight(face)))).unzip();
    let total = W::sum(&weights);
    Ok(Joint::single(faces, weights, total).in_order())
}

/// The faces on which a die stops, and those on which it explodes.
pub fn part<W: Mass>(die: &Joint<W>, trigger: &Test<i64>) -> (Weights<W>, Weights<W>) {
    die.rows()
        .map(|(face, weight)| (face, weight.clone()))
        .partition(|(face, _)| !trigger.passes(*face))
}

pub fn total<W: Mass>(faces: &[(i64, W)]) -> W {
    W::sum(faces.iter().map(|(_, weight)| weight))
}

/// What a die and all its extra rolls add up to.
pub struct Chain<W> {
    stops: Weights<W>,
    /// Those that add something. The others only put off the end.
    steps: Weights<W>,
    /// What is added to the whole.
    first: i64,
}

impl<W: Mass> Chain<W> {
    /// Each face adds its `score`.
    pub fn new(
        die: &Joint<W>,
        (style, trigger): &(Explosion, Test<i64>),
        score: impl Fn(i64) -> i64,
    ) -> Self {
        // Taking 1 off every roll and giving the first its 1 back comes to the same.
        let first = i64::from(*style == Explosion::Penetrating);
        let scored = |faces: Weights<W>| {
            faces.into_iter().map(|(face, weight)| (score(face) - first, weight))
        };
        let (stops, steps) = part(die, trigger);
        Self {
            stops: scored(stops).collect(),
            steps: scored(steps).filter(|(step, _)| *step != 0).collect(),
            first,
        }
    }

    pub fn least(&self) -> i64 {
        self.first + self.stops.iter().map(|(stop, _)| *stop).min().unwrap_or(0)
    }

    /// How far above its least the sum of `count` such comes, but for a chance of 2^-depth.
    pub fn reach(&self, count: i64, depth: f64) -> f64 {
        let most =
            |faces: &Weights<W>| faces.iter().map(|(face, _)| *face).max().unwrap_or(0) as f64;
        let [stops, steps] = [&self.stops, &self.steps].map(|faces| total(faces).wide());
        let extra = match self.steps.is_empty() {
            true => 0.0,
            false => extra_dice(count as f64, (steps / (stops + steps)).to_f64(), depth),
        };
        count as f64 * (most(&self.stops) + (self.first - self.least()) as f64)
            + extra * most(&self.steps)
    }

    /// It is exact up to `reach` above its least.
    pub fn line(&self, reach: f64, budget: &Budget) -> Result<Line<W>, TooLarge> {
        let stops = self.stops.iter().map(|(stop, weight)| (stop + self.first, weight));
        let stop = Line::new(stops, total(&self.stops).plus(&total(&self.steps)), budget)?;
        if self.steps.is_empty() {
            return Ok(stop);
        }
        budget.hold(reach, 0.0, 0.0)?;
        Line::chain(&stop, &self.steps, reach as usize + 1, budget)
    }
}
