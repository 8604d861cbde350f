//! An expression in words, so that a misreading shows at once.

use super::{Builtin, Comparison, Explosion, Expr, Notation, Operator, Program, Shape, Sides};
use crate::question::spelling::listed;

const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

impl Program {
    /// What an output is, in words, unless it rests on names.
    pub fn reading(&self, output: usize) -> Option<String> {
        let is_plain = self.statements.is_empty() && self.functions.is_empty();
        let value = is_plain.then_some(&self.outputs[output].value)?;
        let words = match &value.shape {
            Shape::Dice(dice) => self.steps(dice),
            _ if is_truth(value) => format!("whether {}", self.words(value)),
            _ => self.words(value),
        };
        Some(match &self.outputs[output].given {
            Some(condition) => format!("{words}, given that {}", self.words(condition)),
            None => words,
        })
    }

    /// "roll four d6, keep the best three, add them"
    fn steps(&self, dice: &Notation) -> String {
        let mut steps = vec![format!("roll {}", self.handful(dice))];
        steps.extend(
            dice.reroll_always
                .iter()
                .map(|test| format!("reroll {} until clear", self.faces(test))),
        );
        steps.extend(
            dice.reroll_once.iter().map(|test| format!("reroll {} once", self.faces(test))),
        );
        if let Some((style, test)) = &dice.explosion {
            let faces = test.as_ref().map_or("the top face".into(), |test| self.faces(test));
            steps.push(match style {
                Explosion::Separate => format!("roll an extra die whenever one shows {faces}"),
                Explosion::Compound => {
                    format!("roll a die again and add to it whenever it shows {faces}")
                }
                Explosion::Penetrating => {
                    format!("roll a die again and add to it, less 1, whenever it shows {faces}")
                }
            });
        }
        let mut is_one = dice.count.as_ref().is_none_or(|count| count.literal() == Some(1))
            && !matches!(dice.explosion, Some((Explosion::Separate, _)));
        for (keeping, count) in &dice.keeps {
            let verb = if keeping.is_dropped { "drop" } else { "keep" };
            let end = if keeping.is_highest { "best" } else { "worst" };
            let count = count.as_ref().filter(|count| count.literal() != Some(1));
            is_one |= count.is_none() && !keeping.is_dropped;
            let count = count.map_or(String::new(), |count| format!(" {}", self.count(count)));
            steps.push(format!("{verb} the {end}{count}"));
        }
        match &dice.counted {
            Some(test) => steps.push(format!("count the dice that show {}", self.faces(test))),
            None if !is_one => steps.push("add them".into()),
            None => {}
        }
        steps.join(", ")
    }

    /// "four d6"
    fn handful(&self, dice: &Notation) -> String {
        let count = dice.count.as_ref().map_or("one".into(), |count| self.count(count));
        let noun = if count == "one" { "die" } else { "dice" };
        match &dice.sides {
            Sides::Fudge => format!("{count} Fudge {noun} (-1, 0 or +1)"),
            Sides::Given(sides) => match (&sides.shape, sides.literal()) {
                (_, Some(sides)) => format!("{count} d{sides}"),
                (Shape::List(_), _) => format!("{count} {noun} with faces {}", self.words(sides)),
                _ => format!("{count} {noun} with {} sides", self.part(sides)),
            },
        }
    }

    fn count(&self, count: &Expr) -> String {
        match count.literal().and_then(|count| NUMBERS.get(usize::try_from(count).ok()?)) {
            Some(word) => (*word).into(),
            None if count.literal().is_some() => self.words(count),
            None => format!("({})", self.words(count)),
        }
    }

    fn faces(&self, test: &Expr) -> String {
        let Shape::Bound(comparison, bound) = &test.shape else { return self.words(test) };
        let bound = self.part(bound);
        match comparison {
            Comparison::Less => format!("less than {bound}"),
            Comparison::AtMost => format!("{bound} or less"),
            Comparison::Equal => bound,
            Comparison::Unequal => format!("anything but {bound}"),
            Comparison::AtLeast => format!("{bound} or more"),
            Comparison::More => format!("more than {bound}"),
        }
    }

    /// In brackets where its end would not be clear.
    fn part(&self, part: &Expr) -> String {
        match &part.shape {
            _ if is_truth(part) => format!("({})", self.words(part)),
            Shape::Chain(..) | Shape::If(..) | Shape::Builtin(..) => {
                format!("({})", self.words(part))
            }
            _ => self.words(part),
        }
    }

    /// Dice that are not added up.
    fn pool(&self, pool: &Expr) -> String {
        let words = self.part(pool);
        match (&pool.shape, words.strip_prefix("the sum of ")) {
            (Shape::Dice(_), Some(dice)) => dice.into(),
            (Shape::Dice(_), None) => words.replace(", add them)", ")"),
            _ => words,
        }
    }

    fn words(&self, value: &Expr) -> String {
        match &value.shape {
            Shape::Dice(dice) => match (self.steps(dice), self.handful(dice)) {
                (steps, handful) if steps == format!("roll {handful}") => handful,
                (steps, handful) if steps == format!("roll {handful}, add them") => {
                    format!("the sum of {handful}")
                }
                (steps, _) => format!("({steps})"),
            },
            Shape::Negative(inner) if inner.literal().is_none() => {
                format!("minus {}", self.part(inner))
            }
            Shape::Not(inner) => format!("it is not so that {}", self.part(inner)),
            Shape::Chain(first, rest) => {
                let is_logic = is_truth(value);
                let operand = |operand: &Expr| match operand.shape {
                    Shape::Compare(..) | Shape::Within(..) if is_logic => self.words(operand),
                    _ => self.part(operand),
                };
                let rest = rest
                    .iter()
                    .map(|(operator, other)| format!(" {} {}", operator.word(), operand(other)));
                operand(first) + &rest.collect::<String>()
            }
            Shape::Compare(left, comparison, right) => {
                let relation = match comparison {
                    Comparison::Less => "is less than",
                    Comparison::AtMost => "is at most",
                    Comparison::Equal => "is",
                    Comparison::Unequal => "is not",
                    Comparison::AtLeast => "is at least",
                    Comparison::More => "is more than",
                };
                format!("{} {relation} {}", self.part(left), self.part(right))
            }
            Shape::Within(left, among) => {
                format!("{} is among {}", self.part(left), self.words(among))
            }
            Shape::If(cases, otherwise) => {
                let case = |(condition, result): &(Expr, Expr)| {
                    format!("if {}, {}; otherwise ", self.words(condition), self.part(result))
                };
                cases.iter().map(case).collect::<String>() + &self.part(otherwise)
            }
            Shape::Builtin(builtin, arguments) => self.call(*builtin, arguments),
            Shape::List(items) => {
                items.iter().map(|item| self.part(item)).collect::<Vec<_>>().join(", ")
            }
            Shape::Range(Some(first), Some(last)) => {
                format!("{} to {}", self.part(first), self.part(last))
            }
            Shape::Range(Some(first), None) => format!("{} or more", self.part(first)),
            Shape::Range(None, Some(last)) => format!("{} or less", self.part(last)),
            Shape::Bound(..) => self.faces(value),
            Shape::Number(number, 1) => number.to_string(),
            _ => self.text(value.span).into(),
        }
    }

    fn call(&self, builtin: Builtin, arguments: &[Expr]) -> String {
        use Builtin::{
            Abs, Ceil, Chance, Count, Deck, Floor, Keep, Max, Min, Mod, Round, Times, Trunc,
        };
        let takes_totals = matches!(
            builtin,
            Floor | Ceil | Round | Trunc | Abs | Min | Max | Mod | Chance | Times
        );
        let words = |argument| if takes_totals { self.part(argument) } else { self.pool(argument) };
        let mut words: Vec<_> = arguments.iter().map(words).collect();
        match (builtin, &words[..]) {
            (Keep(_), [_]) => words.insert(0, "one".into()),
            (Count, [pool]) => return format!("the number of dice in {pool}"),
            (Deck, [cards, copies]) => return format!("a deck with {copies} each of {cards}"),
            _ => {}
        }
        let template = builtin.signature().reading;
        match template
            .split_once("{1}")
            .and_then(|(before, rest)| Some((before, rest.split_once("{2}")?)))
        {
            Some((before, (between, after))) => {
                [before, &words[0], between, &listed(&words[1..]), after].concat()
            }
            None => template.replace("{}", &listed(&words)),
        }
    }
}

impl Operator {
    fn word(self) -> &'static str {
        match self {
            Self::Plus => "plus",
            Self::Minus => "minus",
            Self::Times => "times",
            Self::Over => "divided by",
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

fn is_truth(value: &Expr) -> bool {
    match &value.shape {
        Shape::Compare(..) | Shape::Within(..) | Shape::Not(_) => true,
        Shape::Chain(_, rest) => matches!(rest[0].0, Operator::And | Operator::Or),
        _ => false,
    }
}
