//! Random programs, each as its text and as a function that plays one trial of it in the plainest way.

use super::oracle::{Trial, Value};
use dashu_ratio::RBig;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use std::rc::Rc;

pub struct Piece<T>(pub String, pub Play<T>);
type Play<T> = Rc<dyn Fn(&mut Trial) -> Option<T>>;
type Holds = fn(&RBig, &RBig) -> bool;

fn piece<T>(text: String, play: impl Fn(&mut Trial) -> Option<T> + 'static) -> Piece<T> {
    Piece(text, Rc::new(play))
}

fn whole(number: RBig) -> i64 {
    number.floor().try_into().unwrap()
}

const DECK: [i64; 5] = [1, 1, 2, 3, 5];
const COMPARISONS: [(&str, Holds); 6] = [
    ("<", RBig::lt),
    ("<=", RBig::le),
    ("==", RBig::eq),
    ("!=", RBig::ne),
    (">=", RBig::ge),
    (">", RBig::gt),
];
/// How each is called, whether it picks the highest, and whether it drops them.
const KEEPS: [(&str, &str, bool, bool); 4] = [
    ("kh", "highest", true, false),
    ("kl", "lowest", false, false),
    ("dh", "drop_highest", true, true),
    ("dl", "drop_lowest", false, true),
];

fn keep(mut dice: Vec<i64>, how: usize, count: usize) -> Vec<i64> {
    let (.., is_highest, is_dropped) = KEEPS[how];
    dice.sort_by_key(|&face| if is_highest { -face } else { face });
    let others = dice.split_off(count.min(dice.len()));
    if is_dropped { others } else { dice }
}

/// Each face with its count, lowest first.
fn sets(mut dice: Vec<i64>) -> Vec<(i64, usize)> {
    dice.sort_unstable();
    dice.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len())).collect()
}

pub struct Author {
    random: Xoshiro256PlusPlus,
    /// Each name in reach by its number, with its spelling and whether it is a pool.
    names: Vec<(usize, String, bool)>,
    named: usize,
    cards_left: usize,
    is_repeating: bool,
}

impl Author {
    pub fn new(random: Xoshiro256PlusPlus) -> Self {
        Self { random, names: Vec::new(), named: 0, cards_left: 0, is_repeating: false }
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    pub fn program(&mut self) -> Piece<Option<RBig>> {
        (self.names, self.cards_left) = (Vec::new(), DECK.len());
        let lines: Vec<_> = (0..self.below(4))
            .map(|_| if self.below(5) == 0 { self.process() } else { self.naming() })
            .collect();
        let Piece(result, play) = self.number(3);
        let condition = (self.below(6) == 0).then(|| self.truth(1));
        let given =
            condition.as_ref().map_or(String::new(), |condition| format!(" given {}", condition.0));
        let text: String = lines.iter().map(|line| line.0.as_str()).collect();
        piece(
            format!("let cards = deck({DECK:?})\n{text}output result = {result}{given}"),
            move |trial| {
                trial.deck = DECK.into();
                lines.iter().try_for_each(|line| line.1(trial))?;
                let holds =
                    condition.as_ref().map_or(Some(true), |condition| condition.1(trial))?;
                if holds { play(trial).map(Some) } else { Some(None) }
            },
        )
    }

    fn new_name(&mut self, is_pool: bool) -> usize {
        self.named += 1;
        self.names.push((self.named, format!("v{}", self.named), is_pool));
        self.named
    }

    fn naming(&mut self) -> Piece<()> {
        let is_pool = self.below(2) == 0;
        let Piece(text, play) = if is_pool {
            let Piece(text, play) = self.pool(1);
            piece(text, move |trial| play(trial).map(Value::Pool))
        } else {
            let Piece(text, play) = self.number(1);
            piece(text, move |trial| play(trial).map(Value::Number))
        };
        let name = self.new_name(is_pool);
        piece(format!("let v{name} = {text}\n"), move |trial| {
            play(trial).map(|value| _ = trial.names.insert(name, value))
        })
    }

    /// Two variables from 0 to 2 that may come back to where they were. Every round may be the last.
    fn process(&mut self) -> Piece<()> {
        let (starts, outer) = ([self.small(0), self.small(0)], self.names.len());
        let ([a, b], rounds) = ([self.new_name(false), self.new_name(false)], self.named + 1);
        (self.named, self.is_repeating) = (rounds, true);
        let (changes, sides) = ([self.small(1), self.small(0)], [1, 2, 8, 8][self.below(4)]);
        let [Piece(first_a, start_a), Piece(first_b, start_b)] = starts;
        let [Piece(next_a, change_a), Piece(next_b, change_b)] = changes;
        self.names.truncate(outer);
        self.is_repeating = false;
        self.names.extend(
            [(a, format!("v{a}")), (b, format!("v{b}")), (rounds, "rounds".into())]
                .map(|(name, own)| (name, format!("p{a}.{own}"), false)),
        );
        let ending = if sides == 1 { "true".into() } else { format!("d{sides} > 1") };
        let text = format!(
            "process p{a} start v{a} = {first_a}, v{b} = {first_b}\nrepeat v{a} = {next_a}\nv{b} = {next_b}\nuntil v{a} == v{b} or {ending}\n"
        );
        piece(text, move |trial| {
            let set = |trial: &mut Trial, name, play: &Play<usize>| {
                play(trial)
                    .inspect(|&value| _ = trial.names.insert(name, Value::Number(value.into())))
            };
            set(trial, a, &start_a).and(set(trial, b, &start_b))?;
            for round in 1.. {
                if set(trial, a, &change_a)? == set(trial, b, &change_b)?
                    || sides == 1
                    || trial.roll(sides)? > 0
                {
                    trial.names.insert(rounds, Value::Number(round.into()));
                    break;
                }
            }
            Some(())
        })
    }

    fn name(&mut self, is_pool: bool) -> Option<Piece<Value>> {
        let names: Vec<_> = self.names.iter().filter(|name| name.2 == is_pool).cloned().collect();
        let (name, text, _) = names.get(self.below(names.len().max(1)))?.clone();
        Some(piece(text, move |trial| Some(trial.names[&name].clone())))
    }

    /// From 0 to 2.
    fn small(&mut self, depth: u32) -> Piece<usize> {
        let Piece(text, play) = self.number(depth);
        let (text, is_cyclic) = (format!("floor({text})"), self.below(2) == 0);
        match is_cyclic {
            true => piece(format!("mod({text}, 3)"), move |trial| {
                Some(whole(play(trial)?).rem_euclid(3) as usize)
            }),
            false => piece(format!("max(0, min(2, {text}))"), move |trial| {
                Some(whole(play(trial)?).clamp(0, 2) as usize)
            }),
        }
    }

    /// Mostly fixed.
    fn count(&mut self, depth: u32) -> Piece<usize> {
        match self.below(4) {
            _ if depth > 0 && self.below(4) == 0 => {
                let Piece(text, play) = self.small(depth - 1);
                Piece(format!("({text})"), play)
            }
            count => piece(count.to_string(), move |_| Some(count)),
        }
    }

    fn test(&mut self, depth: u32) -> Piece<Rc<dyn Fn(i64) -> bool>> {
        let ((sign, holds), Piece(text, play)) = (COMPARISONS[self.below(6)], self.count(depth));
        piece(format!("{sign} {text} + 1"), move |trial| {
            let bound = RBig::from(play(trial)? + 1);
            Some(Rc::new(move |face: i64| holds(&face.into(), &bound)) as Rc<dyn Fn(i64) -> bool>)
        })
    }

    fn notation(&mut self, depth: u32) -> Piece<Vec<i64>> {
        let dice: [(&str, &[i64]); 6] = [
            ("2", &[1, 2]),
            ("3", &[1, 2, 3]),
            ("4", &[1, 2, 3, 4]),
            ("F", &[-1, 0, 1]),
            ("{0,2,2,5}", &[0, 2, 2, 5]),
            ("{1..3}", &[1, 2, 3]),
        ];
        let ((sides, faces), Piece(count, roll_count)) = (dice[self.below(6)], self.count(depth));
        let (low, top) = (faces[0], faces[faces.len() - 1]);
        let reroll = ["", "", "", "", "ro", "rr"][self.below(if faces.len() > 2 { 6 } else { 5 })];
        let sign = ["!", "!!", "!!p"][self.below(3)];
        let sign = if self.below(5) == 0 && !self.is_repeating { sign } else { "" };
        let least = if !sign.is_empty() && sides == "4" && self.below(3) == 0 { 3 } else { top };
        let kept = (sign != "!" && self.below(3) == 0).then(|| (self.below(4), self.below(3)));
        let mut text = format!("{count}d{sides}");
        text += &if reroll.is_empty() { String::new() } else { format!("{reroll}<={low}") };
        text += &if least == top { sign.into() } else { format!("{sign}>={least}") };
        text += &kept.map_or(String::new(), |(how, count)| format!("{}{count}", KEEPS[how].0));
        piece(text, move |trial| {
            let one = |trial: &mut Trial| {
                let faces = if reroll == "rr" { &faces[1..] } else { faces };
                let face = faces[trial.roll(faces.len())?];
                if reroll == "ro" && face == low {
                    Some(faces[trial.roll(faces.len())?])
                } else {
                    Some(face)
                }
            };
            let mut dice = Vec::new();
            for _ in 0..roll_count(trial)? {
                let mut chain = vec![one(trial)?];
                while !sign.is_empty() && chain[chain.len() - 1] >= least {
                    chain.push(one(trial)?);
                }
                let toll = if sign == "!!p" { chain.len() as i64 - 1 } else { 0 };
                dice.extend(if sign == "!" {
                    chain
                } else {
                    vec![chain.iter().sum::<i64>() - toll]
                });
            }
            Some(kept.map_or(dice.clone(), |(how, count)| keep(dice, how, count)))
        })
    }

    fn pool(&mut self, depth: u32) -> Piece<Vec<i64>> {
        match if depth == 0 { self.below(3) } else { self.below(11) } {
            0 | 1 if let Some(Piece(text, play)) = self.name(true) => {
                piece(text, move |trial| match play(trial)? {
                    Value::Pool(dice) => Some(dice),
                    Value::Number(_) => unreachable!(),
                })
            }
            3 => {
                let [Piece(a, first), Piece(b, second)] =
                    [self.pool(depth - 1), self.pool(depth - 1)];
                piece(format!("pool({a}, {b})"), move |trial| {
                    Some([first(trial)?, second(trial)?].concat())
                })
            }
            4 => {
                let (how, Piece(count, picked), Piece(text, play)) =
                    (self.below(4), self.count(depth), self.pool(depth - 1));
                piece(format!("{}({count}, pool({text}, 0d2))", KEEPS[how].1), move |trial| {
                    Some(keep(play(trial)?, how, picked(trial)?))
                })
            }
            5 => {
                let (Piece(text, play), Piece(test, passes)) =
                    (self.pool(depth - 1), self.test(depth));
                piece(format!("only({text}, {test})"), move |trial| {
                    let passes = passes(trial)?;
                    Some(play(trial)?.into_iter().filter(|&face| passes(face)).collect())
                })
            }
            6 => {
                let (Piece(test, passes), count) = (self.test(depth), 1 + self.below(3));
                piece(format!("reroll({count}d3, {test})"), move |trial| {
                    let passes = passes(trial)?;
                    let die = |_| {
                        trial.roll(3).and_then(|face| {
                            if passes(face as i64 + 1) { trial.roll(3) } else { Some(face) }
                        })
                    };
                    (0..count).map(die).map(|face| Some(face? as i64 + 1)).collect()
                })
            }
            7 => self.choice(depth, Self::pool),
            8 => {
                let (Piece(count, times), was_repeating) = (self.count(depth), self.is_repeating);
                self.is_repeating = true;
                let Piece(text, play) = self.number(depth - 1);
                self.is_repeating = was_repeating;
                piece(format!("times({count}, floor({text}))"), move |trial| {
                    (0..times(trial)?).map(|_| play(trial).map(whole)).collect()
                })
            }
            9 if self.cards_left >= 2 && !self.is_repeating => {
                let count = 1 + self.below(2);
                self.cards_left -= count;
                piece(format!("draw({count}, cards)"), move |trial| {
                    (0..count)
                        .map(|_| trial.roll(trial.deck.len()).map(|card| trial.deck.remove(card)))
                        .collect()
                })
            }
            10 => {
                let (Piece(a, first), Piece(b, second)) =
                    (self.pool(depth - 1), self.number(depth - 1));
                piece(format!("pool({a}, floor({b}))"), move |trial| {
                    Some([first(trial)?, vec![whole(second(trial)?)]].concat())
                })
            }
            _ => self.notation(depth),
        }
    }

    fn choice<T: 'static>(
        &mut self,
        depth: u32,
        branch: fn(&mut Self, u32) -> Piece<T>,
    ) -> Piece<T> {
        let (Piece(condition, holds), Piece(a, yes), Piece(b, no)) =
            (self.truth(depth - 1), branch(self, depth - 1), branch(self, depth - 1));
        piece(format!("(if {condition} then {a} else {b})"), move |trial| {
            if holds(trial)? { yes(trial) } else { no(trial) }
        })
    }

    fn truth(&mut self, depth: u32) -> Piece<bool> {
        if depth > 0 && self.below(3) == 0 {
            let ([Piece(a, first), Piece(b, second)], is_both) =
                ([self.truth(depth - 1), self.truth(depth - 1)], self.below(2) == 0);
            let text = format!("({a} {} not {b})", if is_both { "and" } else { "or" });
            return piece(text, move |trial| {
                if first(trial)? == is_both {
                    second(trial).map(|holds| !holds)
                } else {
                    Some(!is_both)
                }
            });
        }
        let ((sign, holds), Piece(a, first), Piece(b, second)) =
            (COMPARISONS[self.below(6)], self.number(depth), self.number(0));
        piece(format!("({a} {sign} {b})"), move |trial| {
            Some(holds(&first(trial)?, &second(trial)?))
        })
    }

    fn reading(&mut self, depth: u32) -> Piece<RBig> {
        type Read = fn(Vec<i64>) -> i64;
        let readers: [(&str, Read); 8] = [
            ("sum({})", |dice| dice.iter().sum()),
            ("sum({})", |dice| dice.iter().sum()),
            ("count({})", |dice| dice.len() as i64),
            ("count({}, [1, 3])", |dice| {
                dice.iter().filter(|face| [1, 3].contains(face)).count() as i64
            }),
            ("largest_set({})", |dice| {
                sets(dice).iter().map(|set| set.1 as i64).max().unwrap_or(0)
            }),
            ("set_face({})", |dice| {
                sets(dice).iter().max_by_key(|set| set.1).map_or(0, |set| set.0)
            }),
            ("sets({}, 2)", |dice| sets(dice).iter().filter(|set| set.1 >= 2).count() as i64),
            ("longest_run({})", |dice| {
                sets(dice)
                    .chunk_by(|a, b| a.0 + 1 == b.0)
                    .map(|run| run.len() as i64)
                    .max()
                    .unwrap_or(0)
            }),
        ];
        let Piece(text, play) = self.pool(depth);
        if let Some(&(call, read)) = readers.get(self.below(10)) {
            return piece(call.replace("{}", &text), move |trial| Some(read(play(trial)?).into()));
        }
        let (Piece(other, second), is_ties) =
            (self.pool(depth.saturating_sub(1)), self.below(2) == 0);
        piece(format!("{}({text}, {other})", if is_ties { "ties" } else { "wins" }), move |trial| {
            let [a, b] = [play(trial)?, second(trial)?].map(|dice| keep(dice, 0, usize::MAX));
            Some(
                a.iter()
                    .zip(&b)
                    .filter(|(a, b)| if is_ties { a == b } else { a > b })
                    .count()
                    .into(),
            )
        })
    }

    fn number(&mut self, depth: u32) -> Piece<RBig> {
        type Binary = fn(RBig, RBig) -> RBig;
        let half = || RBig::ONE / RBig::from(2);
        let binaries: [(&str, Binary); 7] = [
            ("(A + B)", |a, b| a + b),
            ("(A - B)", |a, b| a - b),
            ("(A * B)", |a, b| a * b),
            ("(A / (if B == 0 then 3 else -2))", |a, b| {
                a / RBig::from(if b.is_zero() { 3 } else { -2 })
            }),
            ("(A / (abs(B) + 1))", |a, b| a / (b.clone().max(-b) + RBig::ONE)),
            ("min(A, B)", Ord::min),
            ("max(A, B)", Ord::max),
        ];
        match if depth == 0 { self.below(4) } else { self.below(12) } {
            0 | 1 if let Some(Piece(text, play)) = self.name(false) => {
                piece(text, move |trial| match play(trial)? {
                    Value::Number(number) => Some(number),
                    Value::Pool(_) => unreachable!(),
                })
            }
            2 => {
                let number = self.below(7) as i64 - 1;
                piece(format!("({number})"), move |_| Some(number.into()))
            }
            4..=7 => {
                let ((form, apply), Piece(a, first), Piece(b, second)) =
                    (binaries[self.below(7)], self.number(depth - 1), self.number(depth - 1));
                piece(form.replace('A', &a).replace('B', &b), move |trial| {
                    Some(apply(first(trial)?, second(trial)?))
                })
            }
            8 => self.choice(depth, Self::number),
            9 => {
                let (name, Piece(text, play)) =
                    (["floor", "ceil", "round", "trunc"][self.below(4)], self.number(depth - 1));
                piece(format!("{name}({text} / 2)"), move |trial| {
                    let number = play(trial)? * half();
                    Some(
                        match name {
                            "floor" => number.floor(),
                            "ceil" => number.ceil(),
                            "round" => number.round(),
                            _ => number.trunc(),
                        }
                        .into(),
                    )
                })
            }
            10 => {
                let Piece(text, play) = self.truth(depth - 1);
                piece(format!("({text} + 0)"), move |trial| Some(u8::from(play(trial)?).into()))
            }
            _ => self.reading(depth.min(2)),
        }
    }
}
