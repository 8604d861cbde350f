//! Records as words: a count, names from the library, then pairs, as in `3 cadaver man slots=2`.

use super::Library;
use crate::question::spelling::{likeness, quoted, same_word, tidy, trimmed, whole_number};
use crate::question::{Domain, Field, Mistake, Record, Schema, Value};

/// No name has more words.
const LONGEST_NAME: usize = 12;
const PLURALS: [(&str, &str); 6] =
    [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")];

impl Library {
    /// Reads one value of any field.
    pub fn read(&self, field: &Field, text: &str) -> Result<Value, Mistake> {
        let Some(schema) = field.domain.schema() else { return field.read(text) };
        let records = self.read_records(schema, text)?;
        if !field.domain.is_list() && records.len() != 1 {
            let message = format!("`{}` takes one value, and not {}", field.name, quoted(text));
            return Err(Mistake::new(message, "give exactly one"));
        }
        Ok(Value::Records(records.into()))
    }

    /// Reads one value of any field, or a sweep.
    pub fn read_values(&self, field: &Field, text: &str) -> Result<Vec<Value>, Mistake> {
        let records = match field.domain.schema() {
            None => return field.read_values(text),
            Some(_) if field.domain.is_list() => Vec::new(),
            Some(schema) if same_word(text, "all") => self.all(schema).cloned().collect(),
            Some(schema) => self.read_records(schema, text)?,
        };
        if records.is_empty() {
            return Ok(vec![self.read(field, text)?]);
        }
        Ok(records.into_iter().map(|record| Value::Records([record].into())).collect())
    }

    /// Commas part records only up to the first pair, whose value may be a list itself.
    pub(super) fn read_records(
        &self,
        schema: &'static Schema,
        text: &str,
    ) -> Result<Vec<Record>, Mistake> {
        let mut records = Vec::new();
        for part in text.split([';', '\n']) {
            let (words, pairs) = split_pairs(part);
            let is_one_name = words.contains(',') && self.find(schema, words).is_some();
            let mut heads: Vec<_> =
                words.split(|sign| sign == ',' && !is_one_name).map(trimmed).collect();
            heads.retain(|head| !head.is_empty());
            let last = heads.pop().or((!pairs.is_empty()).then_some(""));
            let specs = heads
                .into_iter()
                .map(|head| (head, &[][..]))
                .chain(last.map(|head| (head, &pairs[..])));
            for (words, pairs) in specs {
                records.push(self.read_record(schema, words, pairs)?);
            }
        }
        Ok(records)
    }

    fn read_record(
        &self,
        schema: &'static Schema,
        words: &str,
        pairs: &[(&str, &str)],
    ) -> Result<Record, Mistake> {
        let words: Vec<_> = words.split_whitespace().collect();
        let (mut given, mut rest) = (Vec::new(), &words[..]);
        while !rest.is_empty() {
            let mut lengths = (1..=rest.len().min(LONGEST_NAME)).rev();
            let found = lengths.find_map(|length| {
                Some((length, self.meaning(schema, &rest[..length].join(" "))?))
            });
            let (length, meaning) = found.ok_or_else(|| self.unknown(schema, rest))?;
            given.push(meaning?);
            rest = &rest[length..];
        }
        for &(name, text) in pairs {
            let field = schema.require(name)?;
            given.push((field, self.read_pair(schema, &schema.fields[field], text)?));
        }
        given.sort_by_key(|&(field, _)| field);
        if let Some([(field, first), (_, second)]) = given.array_windows().find(|[a, b]| a.0 == b.0)
        {
            let (name, both) = (
                &schema.fields[*field].name,
                [first, second].map(|value| quoted(&value.spelled())),
            );
            let message = format!(
                "one `{}` cannot have both {} as its `{name}`",
                schema.name,
                both.join(" and ")
            );
            return Err(Mistake::new(message, "keep one, or put a `;` between the two"));
        }
        let mut record = Record::new(schema);
        for (field, value) in given {
            if field == 0 {
                record = self.base(schema, value.text())
            } else {
                record.set(field, value)
            }
        }
        Ok(record)
    }

    fn read_pair(&self, schema: &Schema, field: &Field, text: &str) -> Result<Value, Mistake> {
        self.read(field, text).map_err(|mistake| match self.read_values(field, text) {
            Ok(_) => Mistake::new(
                format!("`{}` takes one value here", field.name),
                format!("to try several, sweep it: `--set {}.{}={text}`", schema.name, field.name),
            ),
            Err(_) => mistake,
        })
    }

    /// The field that some words give, and its value.
    fn meaning(
        &self,
        schema: &'static Schema,
        words: &str,
    ) -> Option<Result<(usize, Value), Mistake>> {
        let number = words.trim_matches(['x', '×']);
        if let Some(field) = schema.counted.filter(|_| whole_number(number).is_some()) {
            return Some(schema.fields[field].read(number).map(|value| (field, value)));
        }
        let words = words.to_lowercase();
        let mut forms = PLURALS
            .iter()
            .filter_map(|(many, one)| Some(format!("{}{one}", words.strip_suffix(many)?)));
        let meaning = forms.find_map(|name| {
            let value = |(index, field): (usize, &Field)| match field.domain {
                _ if index == 0 => Some((0, Value::Text(tidy(self.find(schema, &name)?.name())))),
                Domain::Rank(ranks) => Some((
                    index,
                    Value::Choice(ranks.iter().find(|rank| same_word(&name, rank.name))?),
                )),
                Domain::Record(other) => {
                    Some((index, Value::Records([self.find(other, &name)?.clone()].into())))
                }
                _ => None,
            };
            schema.fields.iter().enumerate().find_map(value)
        });
        meaning.map(Ok)
    }

    fn unknown(&self, schema: &'static Schema, words: &[&str]) -> Mistake {
        let mut names: Vec<_> = self.all(schema).flat_map(Record::names).collect();
        let mut kinds = vec![schema.name];
        for field in schema.fields {
            match field.domain {
                Domain::Rank(_) => names.extend(field.words()),
                Domain::Record(other) => names.extend(self.all(other).flat_map(Record::names)),
                _ => continue,
            }
            kinds.push(&field.label);
        }
        let words = &words[..words.len().min(LONGEST_NAME)];
        let starts: Vec<_> = (1..=words.len()).map(|length| words[..length].join(" ")).collect();
        let is_known = |word: &&str| self.meaning(schema, word).is_some();
        let strange = &starts[words[1..].iter().position(is_known).unwrap_or(words.len() - 1)];
        let guesses = starts
            .iter()
            .skip_while(|start| start.len() < strange.len())
            .flat_map(|typed| names.iter().map(move |name| (likeness(typed, name), typed, name)));
        let (typed, guess) =
            match guesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|guess| guess.0 > 0.85) {
                Some((_, typed, name)) => (typed, format!("did you mean {}?\n", quoted(name))),
                None => (strange, String::new()),
            };
        let own = format!(
            "for one of your own, give its fields, as in `{}`, or write a `[[{}]]`",
            schema.example, schema.name
        );
        let help = match names.len() {
            ..10 if kinds.len() == 1 => format!("{guess}choose from {}\n{own}", names.join(", ")),
            _ => format!("{guess}`yesand list` shows the book's names\n{own}"),
        };
        let last = kinds.pop().unwrap_or_default();
        let kinds =
            if kinds.is_empty() { last.into() } else { format!("{} or {last}", kinds.join(", ")) };
        Mistake::new(format!("{} names no {kinds}", quoted(typed)), help)
    }
}

/// The words before the first `field=`, and each field with the text up to the next.
fn split_pairs(text: &str) -> (&str, Vec<(&str, &str)>) {
    let mut pieces: Vec<_> = text.split('=').collect();
    let mut names = Vec::new();
    for piece in pieces.iter_mut().rev().skip(1).rev() {
        let (rest, name) = piece
            .trim_end()
            .rsplit_once(|sign: char| sign.is_whitespace() || sign == ',')
            .unwrap_or(("", piece));
        names.push(name.trim());
        *piece = rest;
    }
    let values = pieces[1..].iter().map(|value| {
        value.trim_matches(|sign: char| sign.is_whitespace() || ",\"'".contains(sign))
    });
    (pieces[0], names.into_iter().zip(values).collect())
}
