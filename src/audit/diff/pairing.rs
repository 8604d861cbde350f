//! Finds each row's like in the other version: by file, section and swept fields.

use super::{Row, Snapshot, Table};
use crate::audit::row_label;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::hash::Hash;

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub table: &'a Table,
    pub row: &'a Row,
}

/// The old and the new, of which one may be missing.
pub(super) type Pair<T> = [Option<T>; 2];

impl Placed<'_> {
    pub fn label(self) -> String {
        let swept = self.table.inputs.iter().zip(&self.row.inputs).filter(|(own, _)| own.is_swept);
        let label = row_label(swept.map(|(input, value)| (input.name.as_str(), value)));
        match (self.row.name.as_str(), label.as_str()) {
            ("", _) => label,
            (name, "") => name.into(),
            (name, _) => format!("{name}: {label}"),
        }
    }
}

/// Whether it matters which file a table is in.
pub(super) fn has_files(versions: [&Snapshot; 2]) -> bool {
    let has_several =
        |own: &&Snapshot| own.tables.iter().any(|table| table.file != own.tables[0].file);
    versions.iter().all(|own| own.is_folder) || versions.iter().any(has_several)
}

pub(super) fn tables(versions: [&Snapshot; 2]) -> Vec<Pair<&Table>> {
    let has_files = has_files(versions);
    if let [[old], [new]] = versions.map(|own| &own.tables[..])
        && !has_files
        && old.kind == new.kind
        && (old.is_named_by_file || new.is_named_by_file)
    {
        return vec![[Some(old), Some(new)]];
    }
    let [old, new] = versions.map(|own| {
        let key =
            |table: &Table| (has_files.then(|| table.file.clone()), table.name.clone(), table.kind);
        own.tables.iter().map(move |table| (key(table), table))
    });
    matched(old, new, false)
}

pub(super) fn rows(tables: Pair<&Table>) -> Vec<Pair<Placed<'_>>> {
    let [Some(old), Some(new)] = tables else {
        let rows = tables.iter().flatten().flat_map(|table| &table.rows);
        return rows.map(|row| tables.map(|table| Some(Placed { table: table?, row }))).collect();
    };
    let mut swept: Vec<_> =
        [old, new].iter().flat_map(|table| &table.inputs).filter(|input| input.is_swept).collect();
    swept.sort_by_key(|input| &input.name);
    swept.dedup_by_key(|input| &input.name);
    let mut places: Vec<_> = swept
        .iter()
        .map(|input| {
            [old, new].map(|table| table.inputs.iter().position(|own| own.name == input.name))
        })
        .collect();
    // Where only the new version sweeps a field, such as a house rule, each value is set against the old.
    let is_shared =
        places.iter().any(|[old, _]| old.is_none()) && places.iter().all(|[_, new]| new.is_some());
    places.retain(|[old, _]| !is_shared || old.is_some());
    let [old, new] = [(old, 0), (new, 1)].map(|(table, side)| {
        let places = &places;
        table.rows.iter().map(move |row| {
            let values =
                places.iter().map(|place| place[side].map(|place| row.inputs[place].as_str()));
            let key: SmallVec<_, 4> = values.chain([Some(row.name.as_str())]).collect();
            (key, Placed { table, row })
        })
    });
    matched(old, new, is_shared)
}

/// In the new order, and then what was removed. Those of one key pair off in turn; with
/// `is_shared`, the last old one serves for all that are left.
fn matched<K: Hash + Eq, T: Copy>(
    old: impl Iterator<Item = (K, T)>,
    new: impl Iterator<Item = (K, T)>,
    is_shared: bool,
) -> Vec<Pair<T>> {
    let (keys, old): (Vec<_>, Vec<_>) = old.unzip();
    let mut waiting = FxHashMap::with_capacity_and_hasher(old.len(), Default::default());
    for (place, key) in keys.into_iter().enumerate().rev() {
        waiting.entry(key).or_insert_with(SmallVec::<usize, 2>::new).push(place);
    }
    let (mut pairs, mut is_matched) = (Vec::with_capacity(old.len()), vec![false; old.len()]);
    for (key, item) in new {
        let place = waiting.get_mut(&key).and_then(|places| match places[..] {
            [last] if is_shared => Some(last),
            _ => places.pop(),
        });
        place.into_iter().for_each(|place| is_matched[place] = true);
        pairs.push([place.map(|place| old[place]), Some(item)]);
    }
    let removed = old.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
    pairs.extend(removed.map(|(&item, _)| [Some(item), None]));
    pairs
}
