//! Pools as values, and the folds that read them.

use super::Lowering;
use super::term::{Term, Words};
use crate::dice::form::cell::{Flaw, MAX_DICE, MAX_FACE};
use crate::dice::form::{Bounds, Die, Faces, Fold, Op, Reader, Roll, Score, Test, View, Wire};
use crate::dice::syntax::{Keeping, Result, Span};
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

/// Rolls and ways to pick from them, in one pool.
const MAX_PARTS: usize = 300;

pub struct Dice {
    part: Part,
    /// What its faces may be, unless they are numbers.
    pub words: Option<Words>,
    parts: usize,
    total: OnceCell<Term>,
}

enum Part {
    Roll(usize),
    /// A value that stands in a pool as one die.
    Value(Term),
    Join(Vec<Rc<Dice>>),
    Only(Rc<Dice>, Test<Wire>),
    Keep(Rc<Dice>, Keeping, Wire),
    Either(Wire, Arc<[i64]>, Vec<Rc<Dice>>),
}

impl Dice {
    fn new(part: Part, words: Option<Words>, parts: usize) -> Rc<Self> {
        Rc::new(Self { part, words, parts, total: OnceCell::new() })
    }

    fn over(part: Part, span: Span) -> Result<Rc<Self>> {
        let inner = match &part {
            Part::Join(all) | Part::Either(_, _, all) => &all[..],
            Part::Only(of, _) | Part::Keep(of, ..) => std::slice::from_ref(of),
            Part::Roll(_) | Part::Value(_) => &[],
        };
        let parts = 1 + inner.iter().map(|dice| dice.parts).sum::<usize>();
        let faced = || {
            inner.iter().filter(|dice| !matches!(&dice.part, Part::Value(term) if term.is_void()))
        };
        let worded: Vec<_> = faced().filter_map(|dice| dice.words.as_deref()).collect();
        if parts > MAX_PARTS {
            return Err(span.slip(
                format!("this pool has over {MAX_PARTS} parts"),
                "add some of them up first, with `sum`",
            ));
        } else if !worded.is_empty() && worded.len() < faced().count() {
            return Err(span.slip(
                "this mixes words with numbers",
                "give only numbers or only words; a blank face is \"\"",
            ));
        }
        let words =
            (!worded.is_empty()).then(|| Rc::new(worded.into_iter().flatten().copied().collect()));
        Ok(Self::new(part, words, parts))
    }

    pub fn join(mut all: Vec<Rc<Self>>, span: Span) -> Result<Rc<Self>> {
        if all.len() == 1 { Ok(all.remove(0)) } else { Self::over(Part::Join(all), span) }
    }

    pub fn either(key: Wire, cuts: Arc<[i64]>, all: Vec<Rc<Self>>, span: Span) -> Result<Rc<Self>> {
        Self::over(Part::Either(key, cuts, all), span)
    }

    /// Changes each branch of a choice, so that only the chosen one is rolled.
    fn each(
        self: &Rc<Self>,
        span: Span,
        change: &mut dyn FnMut(&Rc<Self>) -> Result<Rc<Self>>,
    ) -> Result<Rc<Self>> {
        let Part::Either(key, cuts, all) = &self.part else { return change(self) };
        let all = all.iter().map(|dice| dice.each(span, change)).collect::<Result<_>>()?;
        Self::either(*key, cuts.clone(), all, span)
    }

    pub fn only(self: &Rc<Self>, test: &Test<Wire>, span: Span) -> Result<Rc<Self>> {
        self.each(span, &mut |dice| match &dice.part {
            Part::Join(all) => Self::join(
                all.iter().map(|dice| dice.only(test, span)).collect::<Result<_>>()?,
                span,
            ),
            _ => Self::over(Part::Only(dice.clone(), test.clone()), span),
        })
    }

    /// Whether how many dice it has depends on what they show.
    fn is_filtered(&self) -> bool {
        match &self.part {
            Part::Roll(_) | Part::Value(_) => false,
            Part::Only(..) => true,
            Part::Keep(of, ..) => of.is_filtered(),
            Part::Join(all) | Part::Either(_, _, all) => all.iter().any(|dice| dice.is_filtered()),
        }
    }
}

impl Lowering<'_> {
    pub(super) fn roll(&mut self, roll: Roll<Wire>, words: Option<Words>) -> Result<Rc<Dice>> {
        Ok(Dice::new(Part::Roll(self.add_roll(roll)?), words, 1))
    }

    pub(super) fn as_dice(&mut self, term: &Term, span: Span) -> Result<Rc<Dice>> {
        match term {
            Term::Dice(dice) => Ok(dice.clone()),
            Term::List(items) => {
                self.spend(items.len(), span)?;
                Dice::join(
                    items.iter().map(|item| self.as_dice(item, span)).collect::<Result<_>>()?,
                    span,
                )
            }
            Term::Deck(_) => Err(term.misfit("dice", span)),
            _ => Ok(Dice::new(Part::Value(term.clone()), term.words(), 1)),
        }
    }

    pub(super) fn is_one_die(&self, dice: &Dice) -> bool {
        match &dice.part {
            Part::Value(_) => true,
            Part::Roll(roll) => {
                self.graph.rolls[*roll].count == Wire::ONE
                    && self.graph.rolls[*roll].die.explosion.is_none()
            }
            Part::Either(_, _, all) => all.iter().all(|dice| self.is_one_die(dice)),
            _ => false,
        }
    }

    pub(super) fn keep(
        &mut self,
        dice: &Rc<Dice>,
        keeping: Keeping,
        count: Wire,
        span: Span,
    ) -> Result<Rc<Dice>> {
        if dice.words.is_some() {
            return Err(span.slip(
                "words are not higher or lower than one another",
                "pick such dice with `only`, or count them with `count`",
            ));
        }
        dice.each(span, &mut |dice| {
            if keeping.is_highest || !dice.is_filtered() {
                return Dice::over(Part::Keep(dice.clone(), keeping, count), span);
            }
            let size = self.read(Reader::Sum(Score::One), &[dice], span)?;
            let others = self.graph.op(Op::Subtract, size, count, span);
            let others = self.graph.op(Op::Max, others, Wire::ZERO, span);
            Dice::over(
                Part::Keep(
                    dice.clone(),
                    Keeping { is_highest: true, is_dropped: !keeping.is_dropped },
                    others,
                ),
                span,
            )
        })
    }

    /// The dice that fail the test, and a new one for each that passes.
    pub(super) fn reroll(
        &mut self,
        dice: &Rc<Dice>,
        test: &Test<Wire>,
        span: Span,
    ) -> Result<Rc<Dice>> {
        dice.each(span, &mut |dice| {
            let mut source = dice;
            while let Part::Only(of, _) | Part::Keep(of, ..) = &source.part {
                source = of;
            }
            let die = match (&dice.part, &source.part) {
                (Part::Join(all), _) => {
                    return Dice::join(all.iter().map(|dice| self.reroll(dice, test, span)).collect::<Result<_>>()?, span);
                }
                (_, Part::Roll(roll)) => Some(self.graph.rolls[*roll].die.clone()),
                _ => None,
            };
            let Some(die) = die.filter(|die| matches!(die.faces, Faces::Range(_) | Faces::List(_))) else {
                return Err(span.slip("it is not clear which dice to roll again here", "reroll plain dice before they are picked from a mixed pool, and `draw` new cards"));
            };
            let count = self.read(Reader::Sum(Score::One), &[&dice.only(test, span)?], span)?;
            let new = self.roll(Roll { span, count, die }, dice.words.clone())?;
            Dice::join(vec![dice.only(&test.clone().denied(), span)?, new], span)
        })
    }

    /// What dice come to where one value is needed.
    pub(super) fn total(&mut self, dice: &Rc<Dice>, span: Span) -> Result<Term> {
        if let Some(total) = dice.total.get() {
            return Ok(total.clone());
        }
        let total = match (&dice.part, &dice.words) {
            (Part::Value(term), _) => term.clone(),
            (Part::Either(key, cuts, all), _) => {
                let totals =
                    all.iter().map(|dice| self.total(dice, span)).collect::<Result<_>>()?;
                self.choose(*key, cuts, totals, span)?
            }
            (_, None) => Term::whole(self.read(Reader::Sum(Score::Face), &[dice], span)?),
            (_, Some(words)) if self.is_one_die(dice) => {
                Term::Word(self.read(Reader::Sum(Score::Face), &[dice], span)?, words.clone())
            }
            (_, Some(_)) => {
                return Err(span.slip(
                    "these dice show words, which cannot be added up",
                    "count a symbol, as in `count(roll, \"hit\")`",
                ));
            }
        };
        Ok(dice.total.get_or_init(|| total).clone())
    }

    pub(super) fn read(
        &mut self,
        reader: Reader<Wire>,
        pools: &[&Rc<Dice>],
        span: Span,
    ) -> Result<Wire> {
        self.spend(pools.iter().map(|dice| dice.parts).sum(), span)?;
        match (&reader, pools, &pools[0].part) {
            (_, [_], Part::Either(key, cuts, all)) => {
                let reads = all
                    .iter()
                    .map(|dice| self.read(reader.clone(), &[dice], span))
                    .collect::<Result<_>>()?;
                Ok(self.graph.pick(*key, cuts, reads))
            }
            (Reader::Sum(_), _, Part::Join(all)) => all.iter().try_fold(Wire::ZERO, |sum, dice| {
                let more = self.read(reader.clone(), &[dice], span)?;
                Ok(self.graph.op(Op::Add, sum, more, span))
            }),
            _ => {
                let first_value = self.graph.rolls.len();
                let views =
                    pools.iter().map(|dice| self.view(dice, span)).collect::<Result<_>>()?;
                let fold = Fold { reader, views };
                self.place_values(&fold, first_value);
                self.add_fold(fold, span)
            }
        }
    }

    fn view(&mut self, dice: &Dice, span: Span) -> Result<View<Wire>> {
        Ok(match &dice.part {
            Part::Roll(roll) => View::Roll(*roll),
            Part::Value(term) => {
                let face = self.plain(term, span)?.wire();
                let face = self.face(face, span);
                View::Roll(self.add_roll(Roll {
                    span,
                    count: Wire::ONE,
                    die: Die::plain(Faces::Range([face; 2])),
                })?)
            }
            Part::Join(all) if all.is_empty() => View::Roll(self.add_roll(Roll {
                span,
                count: Wire::ZERO,
                die: Die::plain(Faces::Range([Wire::ZERO; 2])),
            })?),
            Part::Join(all) => {
                View::Join(all.iter().map(|dice| self.view(dice, span)).collect::<Result<_>>()?)
            }
            Part::Only(of, test) => View::Only(self.view(of, span)?.into(), test.clone()),
            Part::Keep(of, keeping, count) => {
                View::Keep(self.view(of, span)?.into(), *keeping, *count)
            }
            // Every branch is rolled, and all or none of it is kept.
            Part::Either(key, cuts, all) => {
                let mut views = Vec::new();
                for (place, dice) in all.iter().enumerate() {
                    let kept = (0..all.len()).map(|other| {
                        Wire::Constant(if other == place { MAX_DICE * MAX_DICE } else { 0 })
                    });
                    let (kept, keeping) = (
                        self.graph.pick(*key, cuts, kept.collect()),
                        Keeping { is_highest: true, is_dropped: false },
                    );
                    views.push(View::Keep(self.view(dice, span)?.into(), keeping, kept));
                }
                View::Join(views)
            }
        })
    }

    /// A mark stands in its place where it is too large for a face.
    pub(super) fn face(&mut self, wire: Wire, span: Span) -> Wire {
        let bounds = self.graph.bounds(wire);
        let fitting = Bounds::new(-MAX_FACE, MAX_FACE);
        if bounds.or(fitting) == fitting {
            return wire;
        }
        self.graph.within(wire, [-MAX_FACE, MAX_FACE], [Flaw::HugeFace.at(span); 2])
    }
}
