//! Everything that goes to stderr.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::io::{self, Write};
use std::ops::Range;
use yesand::report::printable;
use yesand::scenario::{Place, Problem, Problems};

/// Of a longer line, this many bytes are shown on each side of the mistake's start.
const CONTEXT: usize = 400;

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
        problems.all().iter().map(|problem| renderer.render(&[error(problem)])).collect();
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
            let path = printable(&source.path.to_string_lossy()).into_owned();
            title.element(snippet.path(path).annotation(AnnotationKind::Primary.span(span)))
        }
        Place::File(_) | Place::Flag(_) => {
            let place: String =
                printable(&format!("{:?}", problem.place)).chars().take(CONTEXT).collect();
            title.element(Origin::path(place))
        }
        Place::Nowhere => title,
    };
    placed.elements(problem.mistake.help.lines().map(|help| Level::HELP.message(printable(help))))
}

/// The line on which a span begins, and the part of it that the span covers.
fn line_around<'a>(text: &'a str, span: &Range<usize>) -> (&'a str, Range<usize>) {
    let at = text.floor_char_boundary(span.start);
    let (earliest, latest) = (
        text.ceil_char_boundary(at.saturating_sub(CONTEXT)),
        text.floor_char_boundary(at + CONTEXT),
    );
    let start = text[earliest..at].rfind('\n').map_or(earliest, |end| earliest + end + 1);
    let end = text[at..latest].find('\n').map_or(latest, |end| at + end);
    (&text[start..end], at - start..text.ceil_char_boundary(span.end).clamp(at, end) - start)
}
