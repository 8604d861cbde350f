//! A field inside the records of another: `foe.slots` for every foe, `hero.Korag.attack` for one.

use crate::question::spelling::{folded, quoted, tidy, whole_number};
use crate::question::{Domain, Field, Kind, Mistake, Record, Value};
use compact_str::CompactString;

#[derive(Clone)]
pub struct Path {
    /// The inner field, under the path's name.
    pub field: Field,
    pub root: usize,
    /// A record's name, place in its list, or the name of what it is. Without one, all are meant.
    pub member: Option<CompactString>,
    pub inner: usize,
    outer: Domain,
}

impl Path {
    /// None unless the name begins with a field that holds records.
    pub fn read(kind: &dyn Kind, name: &str) -> Option<Result<Self, Mistake>> {
        let (root, rest) = name.split_once('.')?;
        let root = kind.field(root)?;
        let outer = &kind.fields()[root];
        let schema = outer.domain.schema()?;
        let (member, inner) = rest
            .rsplit_once('.')
            .map_or((None, rest), |(member, inner)| (Some(tidy(member)), inner));
        Some(schema.require(inner).map(|inner| {
            let declared = &schema.fields[inner];
            let name = [Some(&*outer.name), member.as_deref(), Some(&declared.name)];
            let owner = match &member {
                Some(member) if whole_number(member).is_none() => format!("{member}:"),
                _ => format!(
                    "{}{} {}",
                    outer.name[..1].to_uppercase(),
                    &outer.name[1..],
                    member.as_deref().unwrap_or("")
                ),
            };
            let field = Field {
                name: name.into_iter().flatten().collect::<Vec<_>>().join(".").into(),
                label: format!("{} {}", owner.trim_end(), declared.label).into(),
                alias: None,
                is_carried: declared.is_carried && matches!(outer.domain, Domain::Party(_)),
                ..declared.clone()
            };
            Self { field, root, member, inner, outer: outer.domain }
        }))
    }

    /// Where a field of the kind's party, or of a list like it, was asked of the kind itself.
    pub fn hint(kind: &dyn Kind, name: &str) -> Option<String> {
        kind.fields().iter().find(|outer| matches!(outer.domain, Domain::Party(_)))?;
        if name.contains('.') {
            return Some("a path is like `foe.slots` for all, and `foe.2.slots` or `hero.Korag.karma` for one".into());
        }
        let paths = kind
            .fields()
            .iter()
            .filter_map(|outer| Self::read(kind, &format!("{}.{name}", outer.name))?.ok());
        let names: Vec<_> = paths.map(|path| quoted(&path.field.name)).collect();
        (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
    }

    /// The name of a path for all records, narrowed to the one at `place`, from 1.
    pub fn name_at(&self, place: usize) -> String {
        self.field.name.replacen('.', &format!(".{place}."), 1)
    }

    fn picks(&self, (place, record): (usize, &Record)) -> bool {
        self.member.as_ref().is_none_or(|member| match whole_number(member) {
            Some(number) => number == place as i64 + 1,
            None => callings(record).any(|name| folded(name) == folded(member)),
        })
    }

    /// Refuses a path that picks nothing in any of its root's values.
    pub fn check(&self, roots: &[Value]) -> Result<(), Mistake> {
        let mut records = roots.iter().flat_map(|value| value.records().iter().enumerate());
        let names: Vec<_> = records.clone().flat_map(|(_, record)| callings(record)).collect();
        let what = self.field.name.split('.').next().unwrap_or_default();
        match &self.member {
            _ if records.any(|record| self.picks(record)) => Ok(()),
            None if matches!(self.outer, Domain::Group(_)) => Ok(()),
            Some(member) if !names.is_empty() => {
                Err(Mistake::unknown(member, &format!("a `{what}` here"), names))
            }
            _ => Err(Mistake::new(
                format!("there is no `{what}` for {} to change", quoted(&self.field.name)),
                format!("give a `{what}`, and pick one by its name or by its place from 1"),
            )),
        }
    }

    /// Sets the inner field in a value of the root.
    pub fn apply(&self, value: &Value, root: &mut Value) {
        let mut records = root.records().to_vec();
        if let (Domain::Group(schema), []) = (self.outer, &records[..]) {
            records.push(Record::new(schema));
        }
        for (place, record) in records.iter_mut().enumerate() {
            if self.picks((place, record)) {
                record.set(self.inner, value.clone());
            }
        }
        *root = Value::Records(records.into());
    }
}

/// A record's names, and those of its creature or the like.
fn callings(record: &Record) -> impl Iterator<Item = &str> {
    record.names().chain(record.parts().flat_map(Record::names))
}
