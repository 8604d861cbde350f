//! Keeps the graph free of circles. All that is read from some rolls is found in one go, so no
//! fold of theirs can wait for another. Where one would, it reads a count of each face instead.

use super::Lowering;
use crate::dice::form::{
    Bounds, Die, Faces, Facts, Fold, Node, Op, Reader, Roll, Score, Tail, Test, View, Wire,
};
use crate::dice::syntax::{Explosion, Result, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Dice that are read by way of a count of each face may have this many.
const MAX_COUNTED_FACES: i128 = 100;

#[derive(Default)]
pub struct Clusters {
    /// For each roll, the first of those that it is read together with, and its scope.
    rolls: Vec<(usize, usize)>,
    /// For each such first roll, the wires that its cluster waits for.
    inputs: Vec<Vec<Wire>>,
    reads: FxHashMap<Fold<Wire>, Wire>,
    pub decks: usize,
}

impl Clusters {
    fn of(&self, roll: usize) -> usize {
        self.rolls[roll].0
    }

    fn join(&mut self, rolls: &[usize], inputs: Vec<Wire>) {
        let first = self.of(rolls[0]);
        for &roll in rolls {
            let other = self.of(roll);
            if other != first {
                self.rolls
                    .iter_mut()
                    .filter(|(own, _)| *own == other)
                    .for_each(|(own, _)| *own = first);
                let moved = std::mem::take(&mut self.inputs[other]);
                self.inputs[first].extend(moved);
            }
        }
        self.inputs[first].extend(inputs.into_iter().filter(|wire| wire.id().is_some()));
    }
}

impl Lowering<'_> {
    pub(super) fn add_roll(&mut self, roll: Roll<Wire>) -> Result<usize> {
        let (index, span) = (self.graph.rolls.len(), roll.span);
        let inputs: Vec<_> = roll.wires().into_iter().chain(roll.template()).collect();
        let is_sibling = |other: &Roll<Wire>| other.deck() == roll.deck();
        let sibling = roll.deck().and_then(|_| self.graph.rolls.iter().position(is_sibling));
        if let Some(sibling) = sibling
            && self.clusters_behind(inputs.clone(), span)?.contains(&self.clusters.of(sibling))
        {
            let help = "draw a fixed number, and use them or not with `if`";
            return Err(span
                .slip("how many cards are drawn cannot depend on others of the same deck", help));
        }
        self.spend(100, span)?;
        self.graph.rolls.push(roll);
        self.clusters.rolls.push((index, self.scope));
        self.clusters.inputs.push(Vec::new());
        self.clusters.join(&[sibling.unwrap_or(index), index], inputs);
        Ok(index)
    }

    /// The clusters that some wires wait for.
    fn clusters_behind(&mut self, mut open: Vec<Wire>, span: Span) -> Result<FxHashSet<usize>> {
        let (mut seen, mut clusters) = (FxHashSet::default(), FxHashSet::default());
        while let Some(wire) = open.pop() {
            let Some(id) = wire.id().filter(|&id| seen.insert(id)) else { continue };
            match &self.graph.nodes[id as usize].0 {
                Node::Read(fold) => {
                    let cluster = self.clusters.of(fold.rolls()[0]);
                    if clusters.insert(cluster) {
                        open.extend(&self.clusters.inputs[cluster]);
                    }
                }
                Node::End { process, .. } => {
                    let process = &self.graph.processes[*process];
                    open.extend(
                        process
                            .variables
                            .iter()
                            .flat_map(|variable| [variable.start, variable.next]),
                    );
                    open.push(process.is_done);
                }
                _ => open.extend(self.graph.sources(id)),
            }
        }
        self.spend(seen.len(), span).map(|()| clusters)
    }

    /// The rolls from `first` on stand for plain values. They belong with the rest of their pool, and
    /// not to the round that happens to read it, since what is read may be used after that round.
    pub(super) fn place_values(&mut self, fold: &Fold<Wire>, first: usize) {
        let (values, dice): (Vec<_>, Vec<_>) =
            fold.rolls().into_iter().partition(|&roll| roll >= first);
        let wires =
            values.iter().flat_map(|&roll| self.graph.rolls[roll].wires()).chain(fold.wires());
        let scopes = wires.map(|wire| self.graph.facts(wire).scope);
        let scope = scopes.chain(dice.iter().map(|&roll| self.clusters.rolls[roll].1)).max();
        values.iter().for_each(|&roll| self.clusters.rolls[roll].1 = scope.unwrap_or(0));
    }

    pub(super) fn add_fold(&mut self, mut fold: Fold<Wire>, span: Span) -> Result<Wire> {
        if let Some(&known) = self.clusters.reads.get(&fold) {
            return Ok(known);
        }
        let (asked, own_wires, mut rolls) = (fold.clone(), fold.wires(), fold.rolls());
        let scopes = rolls.iter().map(|&roll| self.clusters.rolls[roll].1);
        let scope = scopes
            .chain(own_wires.iter().map(|&wire| self.graph.facts(wire).scope))
            .max()
            .unwrap_or(0);
        let mut waiting = own_wires.clone();
        if rolls.len() > 1 {
            waiting.extend(
                rolls.iter().flat_map(|&roll| &self.clusters.inputs[self.clusters.of(roll)]),
            );
        }
        let behind = self.clusters_behind(waiting, span)?;
        let is_early = |&(cluster, own): &(usize, usize)| own < scope || behind.contains(&cluster);
        let early: Vec<_> =
            rolls.iter().copied().filter(|&roll| is_early(&self.clusters.rolls[roll])).collect();
        if !early.is_empty() {
            let outer = std::mem::replace(&mut self.scope, scope);
            fold.views.iter_mut().try_for_each(|view| self.count_faces(view, &early, span))?;
            (self.scope, rolls) = (outer, fold.rolls());
        }
        let of_rolls = rolls.iter().map(|&roll| &self.graph.rolls[roll]);
        let wires =
            of_rolls.clone().flat_map(|roll| roll.wires().into_iter().chain(roll.template()));
        let mut facts = Facts {
            scope,
            ..self.graph.following(wires.chain(own_wires.clone()), self.result(&fold))
        };
        if of_rolls.clone().any(|roll| roll.explodes(|_| true)) {
            let is_compound =
                of_rolls.clone().any(|roll| roll.explodes(|style| style != Explosion::Separate));
            let is_murky = match fold.reader {
                Reader::Sum(_) => false,
                Reader::LargestSet | Reader::Sets(_) | Reader::LongestRun => is_compound,
                Reader::SetFace | Reader::Wins | Reader::Ties => true,
            };
            facts.tail = facts.tail.max(if is_murky { Tail::Murky } else { Tail::Open });
        }
        self.clusters.join(&rolls, own_wires);
        let wire = self.graph.add(Node::Read(fold), facts);
        self.clusters.reads.insert(asked, wire);
        Ok(wire)
    }

    /// Puts dice with one face each, as many as showed it, in the place of the `early` rolls.
    fn count_faces(&mut self, view: &mut View<Wire>, early: &[usize], span: Span) -> Result<()> {
        let (filters, inner) = view.filters();
        if !matches!(inner, View::Roll(roll) if early.contains(roll)) {
            return match view {
                View::Roll(_) => Ok(()),
                View::Join(views) => {
                    views.iter_mut().try_for_each(|view| self.count_faces(view, early, span))
                }
                View::Only(of, _) | View::Keep(of, ..) => self.count_faces(of, early, span),
            };
        }
        let faces = self.extent(inner)[1];
        if faces.high - faces.low >= MAX_COUNTED_FACES {
            let message =
                "these dice have too many faces to be read in a way that depends on themselves";
            return Err(span.slip(
                message,
                format!("that works for up to {MAX_COUNTED_FACES} faces, and not with `!!`"),
            ));
        }
        let fixed =
            filters.iter().filter(|test| test.range.iter().all(|end| end.number().is_some()));
        let fixed: Vec<_> =
            fixed.map(|test| test.map(&mut |end| end.number().unwrap_or(0))).collect();
        let mut groups = Vec::new();
        for face in faces.low as i64..=faces.high as i64 {
            let range = [Wire::Constant(face); 2];
            let shown =
                View::Only(inner.clone().into(), Test { range, listed: None, is_denied: false });
            let count = match fixed.iter().all(|test| test.passes(face)) {
                true => self
                    .add_fold(Fold { reader: Reader::Sum(Score::One), views: vec![shown] }, span)?,
                false => Wire::ZERO,
            };
            groups.push(View::Roll(self.add_roll(Roll {
                span,
                count,
                die: Die::plain(Faces::Range(range)),
            })?));
        }
        let filtered =
            |view: View<Wire>, test: &&Test<Wire>| View::Only(view.into(), (*test).clone());
        *view = filters.iter().fold(View::Join(groups), filtered);
        Ok(())
    }

    /// The bounds of how many dice a view has, and of their faces.
    fn extent(&self, view: &View<Wire>) -> [Bounds; 2] {
        let bounds = |wire: Wire| {
            Some(self.graph.bounds(wire))
                .filter(|&bounds| bounds != Bounds::NONE)
                .unwrap_or(Bounds::new(0, 0))
        };
        match view {
            View::Roll(roll) => {
                let Roll { count, die, .. } = &self.graph.rolls[*roll];
                let (count, faces) = (
                    bounds(*count),
                    match &die.faces {
                        Faces::Range([low, high]) => bounds(*low).or(bounds(*high)),
                        Faces::List(faces) | Faces::Cards { cards: faces, .. } => {
                            Bounds::new(faces[0], faces[faces.len() - 1])
                        }
                        Faces::Rolled { result, .. } => bounds(*result),
                    },
                );
                match &die.explosion {
                    None => [count, faces],
                    Some((Explosion::Separate, _)) => [Bounds::from(count.low), faces],
                    Some(_) => [count, Bounds::from(faces.low)],
                }
            }
            View::Join(views) => views
                .iter()
                .map(|view| self.extent(view))
                .fold([Bounds::new(0, 0), Bounds::NONE], |all, one| {
                    [Op::Add.bounds(all[0], one[0]), all[1].or(one[1])]
                }),
            View::Only(of, _) => {
                let [count, faces] = self.extent(of);
                [Bounds::new(0, count.high), faces]
            }
            View::Keep(of, keeping, picked) => {
                let ([count, faces], picked) = (self.extent(of), bounds(*picked));
                let count = match keeping.is_dropped {
                    true => Bounds::new(
                        (count.low - picked.high).max(0),
                        (count.high - picked.low).max(0),
                    ),
                    false => Bounds::new(count.low.min(picked.low), count.high.min(picked.high)),
                };
                [count, faces]
            }
        }
    }

    fn result(&self, fold: &Fold<Wire>) -> Bounds {
        let [count, faces] = self.extent(&fold.views[0]);
        let times = |each| Op::Multiply.bounds(count, each);
        match &fold.reader {
            Reader::Sum(Score::Face) => times(faces),
            Reader::Sum(Score::One) => count,
            Reader::Sum(Score::Symbols(counts)) => {
                times(Bounds::new(0, counts.iter().copied().max().unwrap_or(0)))
            }
            Reader::SetFace => faces.or(Bounds::new(0, 0)),
            Reader::LargestSet => Bounds::new(count.low.min(1), count.high),
            Reader::Sets(_) | Reader::LongestRun => {
                Bounds::new(0, count.high.min(faces.high - faces.low + 1))
            }
            Reader::Wins | Reader::Ties => {
                Bounds::new(0, count.high.min(self.extent(&fold.views[1])[0].high))
            }
        }
    }
}
