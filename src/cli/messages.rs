//! Everything that goes to stderr.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::io::{self, Write};
use std::ops::Range;
use yesand::report::printable;
use yesand::scenario::{Place, Problem, Problems};

/// Of a longer line, this many bytes are shown on each side of the mistake's start.
const CONTEXT: usize = 400;

const HELP_WIDTH: usize = 68;

pub fn status(text: &str) {
    say(&printable(text));
}

pub fn note(text: &str) {
    status(&format!("note: {text}"));
}

pub fn errors(problems: &Problems) {
    let renderer =
        if console::colors_enabled_stderr() { Renderer::styled() } else { Renderer::plain() };
    let errors: Vec<_> =
        problems.in_order().iter().map(|problem| renderer.render(&[error(problem)])).collect();
    say(&errors.join("\n\n"));
    if problems.is_full() {
        note(&format!("only the first {} mistakes are shown", Problems::MOST));
    }
}

/// There is nowhere left to report a failure to write here.
fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn error(problem: &Problem) -> Group<'_> {
    let title = Group::with_title(Level::ERROR.primary_title(printable(&problem.mistake.message)));
    let placed = match &problem.place {
        Place::Text(source, span) => {
            let (line, span) = line_around(&source.text, span);
            let snippet = Snippet::source(line).line_start(problem.place.line().unwrap_or(1));
            let path = (!source.is_typed())
                .then(|| printable(&source.path.to_string_lossy()).into_owned());
            title.element(snippet.path(path).annotation(AnnotationKind::Primary.span(span)))
        }
        Place::File(path) => {
            title.element(Origin::path(printable(&path.to_string_lossy()).into_owned()))
        }
        Place::Flag(flag) => {
            let flag: String = printable(flag).chars().take(CONTEXT).collect();
            title.element(Level::NOTE.with_name("in").message(flag))
        }
        Place::Nowhere => title,
    };
    let helps =
        problem.mistake.help.lines().map(|help| textwrap::fill(&printable(help), HELP_WIDTH));
    placed.elements(helps.map(|help| Level::HELP.message(help)))
}

/// The line on which a span begins, and the part of it that the span covers.
fn line_around(text: &str, span: &Range<usize>) -> (String, Range<usize>) {
    let at = text.floor_char_boundary(span.start);
    let (earliest, latest) = (
        text.ceil_char_boundary(at.saturating_sub(CONTEXT)),
        text.floor_char_boundary(at + CONTEXT),
    );
    let start = text[earliest..at].rfind('\n').map_or(earliest, |end| earliest + end + 1);
    let end = text[at..latest].find('\n').map_or(latest, |end| at + end);
    let to = text.ceil_char_boundary(span.end).clamp(at, end);
    let [before, marked, after] = [start..at, at..to, to..end].map(|part| printable(&text[part]));
    (format!("{before}{marked}{after}"), before.len()..before.len() + marked.len())
}
