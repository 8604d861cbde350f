//! Verdicts for people, for programs and for CI servers.

use super::{Fault, Outcome, Verdict};
use crate::question::spelling::{counted, grouped, same_word};
use crate::question::{Detail, Mistake, Role, Value};
use crate::report::{self, Format, Output, Screen, escape, printable};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Report(Format),
    JUnit,
    /// Plain lines, and the workflow commands that put each failure beside its line of the file.
    GitHub,
}

impl Style {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let own = [("junit", Self::JUnit), ("github", Self::GitHub)];
        let names = Format::names().chain(own.map(|(name, _)| name));
        let found = own.iter().find(|(name, _)| same_word(text, name)).map(|&(_, style)| style);
        found
            .or(Format::read(text).ok().map(Self::Report))
            .ok_or_else(|| Mistake::unknown(text, "a format", names))
    }
}

impl Outcome {
    fn word(self) -> &'static str {
        match self {
            Self::Holds => "pass",
            Self::Fails => "fail",
            Self::Undecided => "undecided",
        }
    }
}

impl Verdict {
    fn title(&self) -> String {
        format!("{}: {}", self.section, self.text)
    }

    fn reasons(&self) -> impl Iterator<Item = String> {
        let line = |Fault { row, message, .. }: &Fault| match row.as_str() {
            "" => message.clone(),
            _ => format!("{row}: {message}"),
        };
        let more = (self.more > 0).then(|| format!("and {} more", grouped(self.more)));
        self.faults.iter().map(line).chain(more).map(|line| printable(&line).into_owned())
    }
}

fn failures(verdicts: &[Verdict]) -> impl Iterator<Item = &Verdict> {
    verdicts.iter().filter(|verdict| verdict.outcome != Outcome::Holds)
}

pub fn summary(verdicts: &[Verdict]) -> String {
    let all = counted(verdicts.len() as i64, "expectation", "expectations");
    match failures(verdicts).count() {
        0 => format!("{all} passed."),
        failed => format!("{} of {all} failed.", grouped(failed)),
    }
}

pub fn write(
    verdicts: &[Verdict],
    style: Style,
    screen: Screen,
    writer: &mut (dyn Write + Send),
) -> io::Result<()> {
    let text = match style {
        Style::Report(Format::Table) => lines(verdicts, screen),
        Style::GitHub => {
            lines(verdicts, screen) + &String::from_iter(failures(verdicts).map(annotation))
        }
        Style::JUnit => junit(verdicts),
        Style::Report(format) => {
            return report::write_details(&[table(verdicts)], Output { format, writer }, screen);
        }
    };
    writer.write_all(text.as_bytes())
}

/// Failures come last, where the eye is when the run ends.
fn lines(verdicts: &[Verdict], screen: Screen) -> String {
    let mut text = String::new();
    let passes = verdicts.iter().filter(|verdict| verdict.outcome == Outcome::Holds);
    for verdict in passes.chain(failures(verdicts)) {
        let (word, style) = match verdict.outcome {
            Outcome::Holds => {
                (verdict.outcome.word().into(), console::Style::new().blue().bright())
            }
            outcome => (outcome.word().to_uppercase(), console::Style::new().yellow().bold()),
        };
        let word = style.force_styling(screen.colour).apply_to(word);
        let head = format!("{}:{}: {}", verdict.file, verdict.line, verdict.title());
        text += &format!("{word}  {}\n", printable(&head));
        // A log keeps each reason on one line, to be searched.
        let width = if screen.is_terminal { screen.width.max(30) } else { usize::MAX };
        let wrapping =
            textwrap::Options::new(width).initial_indent("      - ").subsequent_indent("        ");
        text.extend(verdict.reasons().map(|reason| textwrap::fill(&reason, &wrapping) + "\n"));
    }
    // A CI server would obey a line with this in it.
    format!("{}\n{}\n", text.replace("##[", "## ["), summary(verdicts))
}

fn annotation(verdict: &Verdict) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::error file={},line={},title={}::{}\n",
        property(verdict.file.trim_start_matches("./")),
        verdict.line,
        property(&verdict.title()),
        Vec::from_iter(verdict.reasons().map(|reason| data(&reason))).join("%0A")
    )
}

fn junit(verdicts: &[Verdict]) -> String {
    let counts = |verdicts: &[Verdict]| {
        format!(
            r#"tests="{}" failures="{}" errors="0""#,
            verdicts.len(),
            failures(verdicts).count()
        )
    };
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"yesand\" {}>\n", counts(verdicts));
    for suite in verdicts.chunk_by(|a, b| a.file == b.file) {
        let file = escape::xml(&suite[0].file);
        xml += &format!("  <testsuite name=\"{file}\" {}>\n", counts(suite));
        for verdict in suite {
            let (name, line) = (escape::xml(&verdict.title()), verdict.line);
            xml += &format!(
                r#"    <testcase classname="{file}" name="{name}" file="{file}" line="{line}""#
            );
            let reasons = Vec::from_iter(verdict.reasons().map(|reason| escape::xml(&reason)));
            xml += &match reasons.first().filter(|_| verdict.outcome != Outcome::Holds) {
                None => "/>\n".into(),
                Some(first) => format!(
                    ">\n      <failure type=\"{}\" message=\"{first}\">{}</failure>\n    </testcase>\n",
                    verdict.outcome.word(),
                    reasons.join("\n")
                ),
            };
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// A row for each fault that is listed, and for each expectation that has none.
fn table(verdicts: &[Verdict]) -> Detail {
    let columns = [
        ("name", "Section", Role::Name),
        ("expect", "Expectation", Role::Swept),
        ("result", "Result", Role::Picked),
        ("row", "Row", Role::Picked),
        ("value", "", Role::Unshown),
        ("bound", "", Role::Unshown),
        ("reason", "Why", Role::Note),
        ("file", "File", Role::Note),
        ("line", "Line", Role::Note),
    ];
    let (mut table, none) = (Detail::new("check", "Balance checks", &columns), [Fault::said("")]);
    for verdict in verdicts {
        for fault in if verdict.faults.is_empty() { &none[..] } else { &verdict.faults } {
            let text =
                |text: &str| if text.is_empty() { Value::Empty } else { Value::text_of(text) };
            let figures = [&fault.value, &fault.bound];
            let cells = [&verdict.section, &verdict.text, verdict.outcome.word(), &fault.row]
                .map(text)
                .into_iter()
                .chain(figures.map(|figure| figure.clone().map(Value::Figure).unwrap_or_default()))
                .chain([text(&fault.message), text(&verdict.file)]);
            table.row(cells.chain([Value::Integer(verdict.line as i64)]));
        }
    }
    table.header.remarks.push(summary(verdicts));
    table
}
