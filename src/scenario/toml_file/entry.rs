//! A TOML key and its value, read with their places at hand.

use super::record;
use crate::question::spelling::{quoted, same_word, tidy};
use crate::question::{Field, Source, Value};
use crate::scenario::{Library, Place, Problem, Problems};
use std::{borrow::Cow, ops::Range, sync::Arc};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// No table of ours has nearly so many keys; the limit keeps the search for repeats short.
const MAX_KEYS: usize = 500;

#[derive(Clone)]
pub struct Entry<'a> {
    pub key: &'a str,
    key_span: Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a Arc<Source>,
}

/// A table's entries. TOML tells `Bonus` from `bonus`; here the second is a repeat.
pub fn entries<'a>(
    table: &'a DeTable<'a>,
    source: &'a Arc<Source>,
    problems: &mut Problems,
) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (key, value) in table {
        let entry = Entry { key: key.get_ref(), key_span: key.span(), value, source };
        if entries.len() == MAX_KEYS {
            problems.push(
                entry
                    .key_place()
                    .problem(format!("over {MAX_KEYS} keys stand together"), "take some out"),
            );
            break;
        } else if entries.iter().any(|earlier| earlier.is(entry.key)) {
            problems.push(entry.repeated());
        }
        entries.push(entry);
    }
    entries
}

impl<'a> Entry<'a> {
    pub fn is(&self, name: &str) -> bool {
        same_word(self.key, name)
    }

    pub fn start(&self) -> usize {
        self.value.span().start
    }

    pub fn place(&self) -> Place {
        Place::Text(self.source.clone(), self.value.span())
    }

    pub fn key_place(&self) -> Place {
        Place::Text(self.source.clone(), self.key_span.clone())
    }

    pub fn repeated(&self) -> Problem {
        self.key_place()
            .problem(format!("{} is given twice", quoted(self.key)), "keep one of the two")
    }

    /// The items of an array; any other value is its own only item.
    pub fn items(&self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => {
                items.iter().map(|value| Self { value, ..self.clone() }).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The entries of a table, which would be written like `example`.
    pub fn table(&self, example: &str, problems: &mut Problems) -> Vec<Self> {
        if let DeValue::Table(table) = self.value.get_ref() {
            return entries(table, self.source, problems);
        }
        let message = format!("{} must hold fields", quoted(self.key));
        problems.push(self.place().problem(message, format!("write it as `{example}`")));
        Vec::new()
    }

    /// A single value as text, so that `2`, `2.0` and `"2"` take one path from here.
    pub fn text(&self) -> Result<Cow<'a, str>, Problem> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => Cow::Borrowed(text.as_ref()),
            DeValue::Array(_) | DeValue::Table(_) => {
                let message = format!("{} takes a single value here", quoted(self.key));
                return Err(self.place().problem(message, "give one number, or words in quotes"));
            }
            _ => self.source.text[self.value.span()].into(),
        })
    }

    /// A title, name or note, unless it is blank.
    pub fn words(&self) -> Result<Option<String>, Problem> {
        Ok(Some(tidy(&self.text()?).into_string()).filter(|words| !words.is_empty()))
    }

    pub fn texts(&self) -> Result<Vec<Cow<'a, str>>, Problem> {
        self.items().iter().map(Self::text).collect()
    }

    fn is_array(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn value(&self, field: &Field, library: &Library) -> Result<Value, Problems> {
        Ok(self.placed_value(field, library)?.0)
    }

    /// The value, and where each of its records stands.
    pub fn placed_value(
        &self,
        field: &Field,
        library: &Library,
    ) -> Result<(Value, Vec<Place>), Problems> {
        let value = match field.domain.schema() {
            Some(schema) if field.domain.is_list() || self.is_table() => {
                let (records, places) = record::read_list(self, schema, library)?;
                return Ok((Value::Records(records.into()), places));
            }
            _ if !self.is_array() => library.read(field, &self.text()?),
            _ if field.domain.is_list() => field.read_list(self.texts()?.iter().map(AsRef::as_ref)),
            _ => return Err(self.unswept(field).into()),
        };
        let problem = |mistake| match self.values(field, library) {
            Ok(_) => self.unswept(field),
            Err(_) => self.place().blame(mistake),
        };
        Ok((value.map_err(problem)?, Vec::new()))
    }

    fn unswept(&self, field: &Field) -> Problem {
        let values = quoted(&format!(
            "sweep = {{ {} = {} }}",
            if field.name.contains('.') {
                format!("{:?}", field.name)
            } else {
                field.name.to_string()
            },
            &self.source.text[self.value.span()]
        ));
        self.place().problem(
            format!("`{}` takes one value", field.name),
            format!("to try several, write {values}"),
        )
    }

    /// The values of a sweep: an array of them, a range or `"all"`.
    pub fn values(&self, field: &Field, library: &Library) -> Result<Vec<Value>, Problems> {
        let mut values = Vec::new();
        for item in self.items() {
            let more = if item.is_array() || item.is_table() {
                Ok(vec![item.value(field, library)?])
            } else {
                library.read_values(field, &item.text()?)
            };
            more.and_then(|more| field.gather(&mut values, more))
                .map_err(|mistake| item.place().blame(mistake))?;
        }
        if values.is_empty() {
            let message = format!("the sweep of `{}` has no values", field.name);
            return Err(self
                .place()
                .problem(message, "give at least one, or take the field out")
                .into());
        }
        Ok(values)
    }
}
