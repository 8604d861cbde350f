//! The values of a table of fields, read by name.

use super::{Record, Value};

/// Declares a table of fields together with the names that index it.
macro_rules! fields {
    ($table:ident by $names:ident: $($name:ident: $field:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(dead_code, reason = "some fields are only shown, or read as a block")]
        pub enum $names { $($name),* }

        impl From<$names> for usize {
            fn from(name: $names) -> usize {
                name as usize
            }
        }

        pub const $table: &[$crate::question::Field] = &[$($field),*];
    };
}
pub(crate) use fields;

#[derive(Clone, Copy)]
pub struct Inputs<'a>(pub &'a [Value]);

impl<'a> Inputs<'a> {
    pub fn value(self, field: impl Into<usize>) -> &'a Value {
        self.0.get(field.into()).unwrap_or(&Value::Empty)
    }

    pub fn has(self, field: impl Into<usize>) -> bool {
        !self.value(field).is_empty()
    }

    pub fn get(self, field: impl Into<usize>) -> Option<i32> {
        self.value(field).number().map(|number| number as i32)
    }

    /// A number that is 0 unless given.
    pub fn count(self, field: impl Into<usize>) -> i32 {
        self.get(field).unwrap_or(0)
    }

    pub fn flag(self, field: impl Into<usize>) -> bool {
        self.count(field) == 1
    }

    /// What a choice stands for, where `meanings` has one for each, and the default first.
    pub fn choice<T: Copy, const N: usize>(self, field: impl Into<usize>, meanings: [T; N]) -> T {
        meanings[self.count(field) as usize]
    }

    pub fn records(self, field: impl Into<usize>) -> &'a [Record] {
        self.value(field).records()
    }

    pub fn record(self, field: impl Into<usize>) -> Option<&'a Record> {
        self.records(field).first()
    }
}
