//! Numbers the distinct rows of a table of integers, in the order in which they first come.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Many rows may come to few, so a table starts no larger than this.
const FIRST_ROOM: usize = 1 << 10;

pub struct Rows {
    width: usize,
    cells: Vec<i64>,
    numbers: HashTable<u32>,
}

#[inline]
fn hash(row: &[i64]) -> u64 {
    row.iter().fold(0x243f_6a88_85a3_08d3, |hash, &cell| {
        let product = u128::from(hash ^ cell as u64) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, cells: Vec::new(), numbers: HashTable::new() }
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    pub fn row(&self, number: usize) -> &[i64] {
        &self.cells[number * self.width..][..self.width]
    }

    /// A new row gets the next number.
    #[inline]
    pub fn number(&mut self, row: &[i64]) -> usize {
        let Self { width, cells, numbers } = self;
        let known = |number: &u32| &cells[*number as usize * *width..][..*width];
        // Rows are short, and comparing slices would call the C library.
        let is_same = |number: &u32| known(number).iter().zip(row).all(|(a, b)| a == b);
        let next = numbers.len();
        match numbers.entry(hash(row), is_same, |number| hash(known(number))) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(next as u32);
                cells.extend_from_slice(row);
                next
            }
        }
    }

    /// The number of each of the first `len` rows of some columns.
    pub fn numbers(&mut self, columns: &[impl AsRef<[i64]>], len: usize) -> Vec<u32> {
        let columns: Vec<_> = columns.iter().map(AsRef::as_ref).collect();
        let mut row = vec![0; self.width];
        if self.numbers.is_empty() {
            self.numbers = HashTable::with_capacity(len.min(FIRST_ROOM));
        }
        let number = |index: usize| {
            row.iter_mut().zip(&columns).for_each(|(cell, column)| *cell = column[index]);
            self.number(&row) as u32
        };
        (0..len).map(number).collect()
    }

    pub fn column(&self, column: usize) -> Vec<i64> {
        self.cells.iter().skip(column).step_by(self.width).copied().collect()
    }
}
