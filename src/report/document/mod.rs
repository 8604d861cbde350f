//! What a page says about each table, and in which order. Markdown and HTML each mark it up.

pub mod html;
pub mod markdown;

use super::chart::{self, Plot};
use super::people::{Card, View, model};
use super::{Renderer, Table};
use crate::question::{Batch, Role};
use compact_str::{CompactString, format_compact};

/// The blocks that the bars of a row may take together.
const BARS: usize = 40;

/// Every text that its methods take has been escaped.
pub(super) trait Markup: Sync {
    /// One block of a bar in a table, or nothing where charts stand in.
    const BAR: &'static str;

    fn escape(text: &str) -> String;
    /// Escapes a cell that holds no user's text.
    fn figure(text: CompactString) -> CompactString {
        text
    }
    fn strong(text: &str) -> String;
    fn link(text: &str, path: &str) -> String;
    fn open(&self, title: Option<&str>, out: &mut Vec<u8>);
    fn close(&self, _out: &mut Vec<u8>) {}
    /// `section` is the place of the section that it opens.
    fn heading(&self, level: usize, text: &str, section: Option<usize>, out: &mut Vec<u8>);
    fn paragraph(&self, text: &str, out: &mut Vec<u8>);
    fn list(&self, items: &[String], out: &mut Vec<u8>);
    fn charts(&self, table: Table, plots: &dyn Fn() -> Vec<Plot>, out: &mut Vec<u8>);
    fn table(&self, cells: Cells, out: &mut Vec<u8>);
}

pub(super) struct Cells<'a> {
    /// Row after row, from the headings.
    cells: &'a [CompactString],
    is_wordy: &'a [bool],
    /// Whether they begin their table.
    is_first: bool,
}

/// A line of an index: where a report is, its title, and the names of its sections.
pub struct Listed {
    pub path: String,
    pub title: String,
    pub sections: Vec<String>,
}

pub(super) struct Document<M>(pub M);

impl<M: Markup> Renderer for Document<M> {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>) {
        let (view, markup) = (View::new(table.header), &self.0);
        let card = view.card(batch);
        if batch.first == 0 {
            let title = table.header.title.as_deref().map(M::escape);
            match table.opens_report {
                true => markup.open(title.as_deref(), out),
                false => title.iter().for_each(|title| markup.heading(1, title, None, out)),
            }
            if let Some(heading) = view.heading(card.as_ref()) {
                let section = table.owner.is_none().then_some(table.section);
                markup.heading(
                    if section.is_some() { 2 } else { 3 },
                    &M::escape(heading),
                    section,
                    out,
                );
            }
        }
        let charts = |out: &mut Vec<u8>| markup.charts(table, &|| chart::plots(&view, batch), out);
        match card {
            Some(card) => self.card(&card, charts, out),
            None => self.rows(&view, batch, charts, out),
        }
    }

    fn close(&self, table: Table, out: &mut Vec<u8>) {
        model(table).iter().for_each(|list| self.list(list, out));
        if table.closes_report {
            self.0.close(out);
        }
    }
}

impl<M: Markup> Document<M> {
    pub fn index(&self, reports: &[Listed]) -> Vec<u8> {
        const MOST_NAMED: usize = 12;
        let mut out = Vec::new();
        self.0.open(Some("Reports"), &mut out);
        let item = |Listed { path, title, sections }: &Listed| {
            let mut names = Vec::from_iter(sections.iter().take(MOST_NAMED).map(String::as_str));
            names.extend((sections.len() > MOST_NAMED).then_some("…"));
            let link = M::link(&M::escape(title), path);
            if names.is_empty() {
                link
            } else {
                format!("{link}: {}", M::escape(&names.join("; ")))
            }
        };
        let folder =
            |report: &Listed| report.path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let mut reports = Vec::from_iter(reports);
        reports.sort_by_key(|report| folder(report));
        for group in reports.chunk_by(|a, b| folder(a) == folder(b)) {
            folder(group[0])
                .iter()
                .for_each(|name| self.0.heading(2, &M::escape(name), None, &mut out));
            self.0.list(&Vec::from_iter(group.iter().copied().map(item)), &mut out);
        }
        self.0.close(&mut out);
        out
    }

    fn paragraphs<'t>(&self, texts: impl IntoIterator<Item = &'t String>, out: &mut Vec<u8>) {
        texts.into_iter().for_each(|text| self.0.paragraph(&M::escape(text), out));
    }

    fn list(&self, (heading, items): &(String, Vec<String>), out: &mut Vec<u8>) {
        self.paragraphs([heading], out);
        if !items.is_empty() {
            self.0.list(&Vec::from_iter(items.iter().map(|item| M::escape(item))), out);
        }
    }

    fn card(&self, card: &Card, charts: impl Fn(&mut Vec<u8>), out: &mut Vec<u8>) {
        self.paragraphs(&card.notes, out);
        card.lists.iter().for_each(|list| self.list(list, out));
        if let Some(((total, meaning), terms)) = card.sum.split_last() {
            let items =
                terms.iter().map(|(amount, words)| format!("{amount} {}", M::escape(words)));
            if !terms.is_empty() {
                self.0.list(&Vec::from_iter(items), out);
            }
            self.0.paragraph(&format!("{} {}.", M::strong(total), M::escape(meaning)), out);
        }
        self.paragraphs(&card.remarks, out);
        charts(out);
        let headings =
            if card.outcomes.is_empty() { ["Measure", "Value"] } else { ["Outcome", "Chance"] };
        let mut cells = headings.map(CompactString::new).to_vec();
        let mut amounts = Vec::new();
        for line in card.outcomes.iter().chain(&card.measures) {
            let figure = match line.detail.as_str() {
                "" => line.rounded.to_string(),
                detail => format!("{} ({detail})", line.rounded),
            };
            if line.is_chance || card.outcomes.is_empty() {
                let texts = [M::escape(&line.label), M::figure(figure.into()).into()];
                let is_strong = line.role == Role::Headline;
                cells.extend(
                    texts.map(|text| if is_strong { M::strong(&text) } else { text }.into()),
                );
            } else {
                amounts.push(format!("{}: {figure}.", line.label));
            }
        }
        if cells.len() > headings.len() {
            self.0.table(Cells { cells: &cells, is_wordy: &[true, false], is_first: true }, out);
        }
        self.paragraphs(amounts.iter().chain([&card.footer]), out);
    }

    fn rows<'v>(
        &self,
        view: &View<'v>,
        batch: &'v Batch,
        charts: impl Fn(&mut Vec<u8>),
        out: &mut Vec<u8>,
    ) {
        if batch.first == 0 {
            self.paragraphs(&view.preamble(), out);
            charts(out);
        }
        let has_bar = |role| role == Role::Share && !M::BAR.is_empty();
        let is_wordy: Vec<_> =
            view.columns.iter().map(|shown| has_bar(shown.role) || shown.is_wordy(batch)).collect();
        let (tallest, bar) = (view.tallest(batch), (BARS / view.histograms().max(2)) as f64);
        let mut cells = Vec::with_capacity((batch.rows().len() + 1) * is_wordy.len());
        cells.extend(view.columns.iter().map(|shown| M::escape(shown.label).into()));
        for row in batch.rows() {
            cells.extend(view.columns.iter().zip(&is_wordy).map(|(shown, &is_wordy)| {
                let text = view.text(shown, row);
                match row.get(&shown.parts[0].cell).figure().filter(|_| has_bar(shown.role)) {
                    Some(chance) => {
                        let blocks = (chance.value / tallest * bar).round() as usize;
                        format_compact!("{text:>6} {}", M::BAR.repeat(blocks))
                    }
                    None if is_wordy => M::escape(&text).into(),
                    None => M::figure(text),
                }
            }));
        }
        if !cells.is_empty() {
            self.0.table(
                Cells { cells: &cells, is_wordy: &is_wordy, is_first: batch.first == 0 },
                out,
            );
        }
        if batch.ends(view.header) {
            self.paragraphs(&view.footer(batch), out);
        }
    }
}
