//! A value with fields of its own, such as a fighter or a talent.

use super::spelling::Mistake;
use super::{Domain, Field, Inputs, Value};
use compact_str::{CompactString, format_compact};

/// A kind of record. Its first field is the name.
#[derive(Debug)]
pub struct Schema {
    /// The word that opens a named one in a file, as in `[[hero]]`.
    pub name: &'static str,
    pub fields: &'static [Field],
    /// The field that a bare number gives, as in `3 cadaver man`.
    pub counted: Option<usize>,
    /// TOML with the records that come with the program.
    pub bundled: &'static str,
    /// A record of the user's own in words, for messages.
    pub example: &'static str,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub schema: &'static Schema,
    pub values: Vec<Value>,
    /// A bit for each field that was given beside the name, and not looked up by it.
    own: u64,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Schema {
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.is_called(name))
    }

    pub fn require(&self, name: &str) -> Result<usize, Mistake> {
        let names = self.fields.iter().map(|field| &*field.name);
        self.field(name)
            .ok_or_else(|| Mistake::unknown(name, &format!("a field of a `{}`", self.name), names))
    }
}

impl Record {
    pub fn new(schema: &'static Schema) -> Self {
        Self { schema, values: vec![Value::Empty; schema.fields.len()], own: 0 }
    }

    /// The record that its name alone stands for from now on.
    pub fn named(mut self, name: CompactString) -> Self {
        self.values[0] = Value::Text(name);
        Self { own: 0, ..self }
    }

    pub fn set(&mut self, field: usize, value: Value) {
        self.values[field] = value;
        self.own |= 1 << field;
    }

    pub fn inputs(&self) -> Inputs<'_> {
        Inputs(&self.values)
    }

    pub fn name(&self) -> &str {
        self.values[0].text()
    }

    /// Its name, and the others that its `also` field lists.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.schema.field("also").map_or(&[][..], |field| self.values[field].items());
        [self.name()]
            .into_iter()
            .chain(others.iter().map(CompactString::as_str))
            .filter(|name| !name.is_empty())
    }

    /// The lone records inside it, such as its creature.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let values = self.schema.fields.iter().zip(&self.values);
        values.filter(|(field, _)| !field.domain.is_list()).flat_map(|(_, value)| value.records())
    }

    /// A field's value, or else the one that a part has under the same name.
    pub fn fills(&self, field: usize) -> Option<Value> {
        let name = &self.schema.fields[field].name;
        let inner = self.parts().filter_map(|part| Some(&part.values[part.schema.field(name)?]));
        [&self.values[field]].into_iter().chain(inner).find(|value| !value.is_empty()).cloned()
    }

    /// As it could be typed: `2 cadaver man slots=2`.
    pub fn spelled(&self) -> CompactString {
        let (mut words, mut pairs) = (Vec::new(), Vec::new());
        words.extend((!self.name().is_empty()).then(|| self.name().into()));
        for (index, (field, value)) in self.schema.fields.iter().zip(&self.values).enumerate() {
            match field.domain {
                _ if index == 0 || self.own >> index & 1 == 0 || value.is_empty() => {}
                _ if Some(index) == self.schema.counted => words
                    .insert(if field.name == "count" { 0 } else { words.len() }, value.spelled()),
                Domain::Rank(_) | Domain::Record(_) => words.push(value.spelled()),
                _ => pairs.push(format_compact!(
                    "{}={}",
                    field.name,
                    value.spelled().replace(';', ",")
                )),
            }
        }
        [words, pairs].concat().join(" ").into()
    }
}
