//! Sections that go on from earlier ones, and what a row comes to with those and its paths.

use super::{Path, Problem, Section, Setting};
use crate::question::spelling::quoted;
use crate::question::{Domain, Earlier, Mistake, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAX_CHAIN: usize = 20;

impl Section {
    fn after(&self) -> Option<&Setting> {
        self.settings
            .iter()
            .find(|setting| matches!(self.declared(setting.field).domain, Domain::Earlier))
    }

    /// The sections that lead up to this one, latest first.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.earlier.as_deref(), |section| section.earlier.as_deref())
    }

    /// Finds the section that it names among those `before` it, which `numbers` has by their names in lower case.
    pub(super) fn link(
        &mut self,
        before: &[Self],
        numbers: &FxHashMap<String, usize>,
    ) -> Result<(), Problem> {
        let Some(Setting { values, place, .. }) = self.after() else { return Ok(()) };
        let (name, kind) = (values[0].text(), self.kind.name());
        let is_alike = |section: &&Self| section.kind.name() == kind;
        let found =
            numbers.get(&name.to_lowercase()).map(|&number| &before[number]).filter(is_alike);
        let before = || before.iter().filter(is_alike);
        let mistake = match found {
            _ if values.len() > 1 => {
                Mistake::new("`after` cannot be swept", format!("write a {kind} for each"))
            }
            Some(earlier) if earlier.chain().count() + 2 > MAX_CHAIN => Mistake::new(
                format!("over {MAX_CHAIN} {kind}s follow one another here"),
                "let the party rest",
            ),
            Some(earlier) => {
                self.earlier = Some(Arc::new(earlier.clone()));
                return Ok(());
            }
            None if before().next().is_none() => Mistake::new(
                format!("there is no {kind} {} above this one", quoted(name)),
                format!("put the {kind}s in the order in which they happen"),
            ),
            None => Mistake::unknown(
                name,
                &format!("a {kind} above this one"),
                before().map(|section| &*section.name),
            ),
        };
        Err(place.blame(mistake))
    }

    /// A party that is left out is that of the section before, or else all that the files name.
    pub fn fill_party(&mut self) {
        for (field, declared) in self.kind.clone().fields().iter().enumerate() {
            let (Domain::Party(schema), None) = (declared.domain, self.setting(field)) else {
                continue;
            };
            let (party, item_places) = self.library.party(schema);
            let whole =
                || Setting { item_places, ..Setting::new(field, party, self.place.clone()) };
            let party = self
                .earlier
                .as_ref()
                .and_then(|earlier| earlier.setting(field).cloned())
                .unwrap_or_else(whole);
            self.settings.insert(0, party);
        }
    }

    /// Refuses what only the finished section shows to be wrong.
    pub fn check(&self) -> Result<(), Problem> {
        for (path, setting) in self.path_settings() {
            path.check(self.values_of(path.root))
                .map_err(|mistake| setting.place.blame(mistake))?;
        }
        for (earlier, setting) in self
            .chain()
            .flat_map(|earlier| earlier.settings.iter().map(move |setting| (earlier, setting)))
        {
            let name = &earlier.declared(setting.field).name;
            if setting.values.len() > 1
                && self.field(name).is_none_or(|field| *self.values_of(field) != *setting.values)
            {
                return Err(setting.place.problem(
                    format!("{} comes after {}, but does not sweep {} as that does", quoted(&self.name), quoted(&earlier.name), quoted(name)),
                    "give both the same sweep, and each row goes on from its like; or give this field one value",
                ));
            }
        }
        Ok(())
    }

    /// The kind's inputs for a row's `values`.
    pub(super) fn inputs(&self, values: &[Value]) -> Vec<Value> {
        self.resolve(values, &|name| self.field(name).map(|field| values[field].clone()), &[])
    }

    /// `swept` tells a field's value in the row. `carried` are later sections' starting values.
    fn resolve(
        &self,
        values: &[Value],
        swept: &dyn Fn(&str) -> Option<Value>,
        carried: &[(&Path, &Value)],
    ) -> Vec<Value> {
        let (inputs, of_paths) = values.split_at(self.kind.fields().len());
        let (mut inputs, mut changes) =
            (inputs.to_vec(), Vec::from_iter(self.paths.iter().zip(of_paths)));
        changes.sort_by_key(|(path, _)| path.member.is_some());
        changes.extend(carried);
        changes.iter().for_each(|(path, value)| path.apply(value, &mut inputs[path.root]));
        if let Some((earlier, after)) = self.earlier.as_ref().zip(self.after()) {
            let mut values = vec![Value::Empty; earlier.slots()];
            for Setting { field, values: all, .. } in &earlier.settings {
                let in_row = (all.len() > 1).then(|| swept(&earlier.declared(*field).name));
                values[*field] = in_row.flatten().unwrap_or_else(|| all[0].clone());
            }
            changes.retain(|(path, _)| path.field.is_carried);
            let earlier = Earlier {
                name: earlier.name.as_str().into(),
                inputs: earlier.resolve(&values, swept, &changes),
            };
            inputs[after.field] = Value::Earlier(Arc::new(earlier));
        }
        inputs
    }
}
