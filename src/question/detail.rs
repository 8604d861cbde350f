//! A small table that is made whole: more about one answer, or a list that nobody has to work out.

use super::{Arithmetic, Batch, Cell, Column, Header, METHOD_NAMES, Method, Role, Sampling, Value};

pub struct Detail {
    pub header: Header,
    pub batch: Batch,
}

impl Detail {
    /// `kind` names it for programs, and `heading` for people. A column is a name, a label and a role.
    pub fn new(kind: &'static str, heading: &str, columns: &[(&str, &str, Role)]) -> Self {
        let column =
            |(slot, &(name, label, role))| Column::new(name, label, role, slot, Cell::Answer(slot));
        let header = Header {
            name: heading.into(),
            is_headed: !heading.is_empty(),
            is_detail: true,
            kind,
            title: None,
            columns: columns.iter().enumerate().map(column).collect(),
            rows: 0,
            method: Method::Exact(Arithmetic::Floats),
            explanation: None,
            assumptions: Vec::new(),
            reasons: Vec::new(),
            remarks: Vec::new(),
            grid: None,
            listing: None,
            defaults: Vec::new(),
        };
        Self { header, batch: Batch { answer_size: columns.len(), ..Batch::default() } }
    }

    /// Sentences alone.
    pub fn remarks(remarks: Vec<String>) -> Self {
        let mut detail = Self::new("remark", "", &[]);
        detail.header.remarks = remarks;
        detail
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Value>) {
        self.batch.answers.extend(cells);
        self.batch.answer_of_row.push(self.header.rows as u32);
        self.header.rows += 1;
    }

    /// Adds how each row was reached, and the intervals of the rows that `sampling` gave.
    pub fn by(mut self, sampling: Option<Sampling>) -> Self {
        let (mut answers, mut methods) = (Vec::new(), [false; 2]);
        for row in self.batch.answers.chunks(self.batch.answer_size) {
            let is_simulated =
                row.iter().filter_map(Value::figure).any(|figure| figure.interval.is_some());
            answers.extend_from_slice(row);
            answers.push(Value::text_of(METHOD_NAMES[usize::from(is_simulated)]));
            methods[usize::from(is_simulated)] = true;
        }
        let (columns, slot) = (&mut self.header.columns, self.batch.answer_size);
        columns.push(Column::new("method", "Method", Role::Provenance, 0, Cell::Answer(slot)));
        if let Some(sampling) = sampling {
            columns.extend(columns.iter().flat_map(Column::bounds).collect::<Vec<_>>());
            self.header.method = Method::Auto(sampling).narrowed(methods[0], methods[1]);
        }
        (self.batch.answers, self.batch.answer_size) = (answers, slot + 1);
        self
    }
}
