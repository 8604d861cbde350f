//! What one output has worked out that the next may need too.

use super::joint::Joint;
use super::process::Explored;
use crate::dice::form::{Id, Wire};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

/// It lies outside every output's budget, so it has to stay small.
const MAX_BYTES: f64 = 10e6;

pub struct Shared<W> {
    /// Nodes that rest on nothing else.
    pub nodes: Shelf<Id, Joint<W>>,
    /// By the variables and results of a round, and the cells that it takes.
    pub processes: Shelf<(Vec<Wire>, Vec<i64>), Explored<W>>,
}

/// Each entry has the depth to which endless rolls were followed.
pub struct Shelf<K, V> {
    entries: RefCell<FxHashMap<K, (f64, Rc<V>)>>,
    room: Cell<f64>,
}

impl<W> Shared<W> {
    pub fn among(outputs: usize) -> Self {
        let room = if outputs > 1 { MAX_BYTES } else { 0.0 };
        Self {
            nodes: Shelf { entries: RefCell::default(), room: room.into() },
            processes: Shelf { entries: RefCell::default(), room: room.into() },
        }
    }
}

impl<K: Eq + Hash, V> Shelf<K, V> {
    pub fn get(&self, key: &K, depth: f64) -> Option<Rc<V>> {
        self.entries
            .borrow()
            .get(key)
            .filter(|(known, _)| *known >= depth)
            .map(|(_, entry)| entry.clone())
    }

    pub fn offer(&self, key: K, depth: f64, bytes: f64, entry: impl FnOnce() -> Rc<V>) {
        if bytes < self.room.get() {
            self.room.set(self.room.get() - bytes);
            self.entries.borrow_mut().insert(key, (depth, entry()));
        }
    }
}
