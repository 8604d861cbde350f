//! One page that needs no other file, no script and no network.

use super::{Cells, Markup};
use crate::report::chart::{self, Plot};
use crate::report::{Table, escape};
use compact_str::CompactString;

pub const SIGNATURE: &str = r#"<meta name="generator" content="yesand">"#;
/// A page with more sections than this opens with links to them.
const FEW_SECTIONS: usize = 3;
const MOST_LINKS: usize = 200;

pub struct Html {
    /// The names of the sections.
    pub sections: Vec<String>,
}

impl Markup for Html {
    const BAR: &'static str = "";

    fn escape(text: &str) -> String {
        escape::xml(text)
    }

    fn figure(text: CompactString) -> CompactString {
        if text.starts_with(['<', '>']) { escape::xml(&text).into() } else { text }
    }

    fn strong(text: &str) -> String {
        format!("<strong>{text}</strong>")
    }

    fn link(text: &str, path: &str) -> String {
        format!(r#"<a href="{}">{text}</a>"#, escape::url(path))
    }

    fn open(&self, title: Option<&str>, out: &mut Vec<u8>) {
        let first = self.sections.iter().find(|name| !name.is_empty());
        let name = title.map_or(Self::escape(first.map_or("Odds", |name| name)), Into::into);
        let styles = [include_str!("page.css"), chart::STYLE].concat();
        let head = format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{name}</title>
<style>
{styles}</style>
</head>
<body>
<main>
"#
        );
        out.extend(head.bytes());
        title.iter().for_each(|title| self.heading(1, title, None, out));
        if (FEW_SECTIONS + 1..=MOST_LINKS).contains(&self.sections.len()) {
            let named = self.sections.iter().enumerate().filter(|(_, name)| !name.is_empty());
            let link = |(place, name): (usize, &String)| {
                format!("<a href=\"#section-{}\">{}</a>\n", place + 1, Self::escape(name))
            };
            let links = String::from_iter(named.map(link));
            out.extend(format!("<nav>\n{links}</nav>\n").bytes());
        }
    }

    fn close(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"</main>\n</body>\n</html>\n");
    }

    fn heading(&self, level: usize, text: &str, section: Option<usize>, out: &mut Vec<u8>) {
        let id = section.map_or(String::new(), |place| format!(r#" id="section-{}""#, place + 1));
        out.extend(format!("<h{level}{id}>{text}</h{level}>\n").bytes());
    }

    fn paragraph(&self, text: &str, out: &mut Vec<u8>) {
        out.extend(format!("<p>{text}</p>\n").bytes());
    }

    fn list(&self, items: &[String], out: &mut Vec<u8>) {
        out.extend(format!("<ul>\n<li>{}</li>\n</ul>\n", items.join("</li>\n<li>")).bytes());
    }

    fn charts(&self, _: Table, plots: &dyn Fn() -> Vec<Plot>, out: &mut Vec<u8>) {
        let charts = String::from_iter(plots().iter().map(Plot::inline));
        if !charts.is_empty() {
            out.extend(format!("<figure>\n{charts}</figure>\n").bytes());
        }
    }

    /// Each batch is a table of its own, as it is a page in the terminal.
    fn table(&self, Cells { cells, is_wordy, .. }: Cells, out: &mut Vec<u8>) {
        let row = |cells: &[CompactString], tag: &str, out: &mut Vec<u8>| {
            out.extend_from_slice(b"<tr>");
            for (cell, &is_wordy) in cells.iter().zip(is_wordy) {
                let class = if is_wordy { r#" class="words""# } else { "" };
                for part in ["<", tag, class, ">", cell, "</", tag, ">"] {
                    out.extend_from_slice(part.as_bytes());
                }
            }
            out.extend_from_slice(b"</tr>\n");
        };
        let (headings, body) = cells.split_at(is_wordy.len());
        let table = format!(r#"<table style="--columns: {}">"#, headings.len());
        out.extend(format!("<div class=\"table\" tabindex=\"0\">{table}\n<thead>").bytes());
        row(headings, "th", out);
        out.extend_from_slice(b"</thead>\n<tbody>\n");
        body.chunks(is_wordy.len()).for_each(|cells| row(cells, "td", out));
        out.extend_from_slice(b"</tbody>\n</table></div>\n");
    }
}
