//! What charts are drawn with: across in percent, and down in pixels.

use super::Mark;
use crate::question::{Figure, Sense};
use crate::report::escape::xml;
use crate::report::people::width;
use crate::report::printable;
use std::ops::Range;

/// A chart's pixels across on a phone, and where it has room. Text of class `roomy` shows only there.
pub const WIDTHS: [f64; 2] = [328.0, 600.0];
pub const LINE: f64 = 17.0;
/// The pixels of a letter, with some to spare for wide fonts.
const LETTER: f64 = 7.2;
const MOST_LINES: usize = 3;

pub struct Canvas {
    pub svg: String,
    /// Where the next part begins.
    pub y: f64,
}

/// The percent of a chart's width that a text takes, on a phone and where there is room.
pub fn spans(text: &str) -> [f64; 2] {
    let broad = text.matches(['%', '<', '>', '+']).count();
    WIDTHS.map(|whole| (width(text) as f64 + 0.6 * broad as f64) * LETTER / whole * 100.0)
}

/// The class of a text that has `room` percent, or None if it never fits.
pub fn fitting(text: &str, room: f64) -> Option<&'static str> {
    spans(text)
        .into_iter()
        .zip(["", " roomy"])
        .find(|&(span, _)| span <= room)
        .map(|(_, class)| class)
}

pub fn cut(text: &str, letters: usize) -> String {
    console::truncate_str(&printable(text), letters, "…").into_owned()
}

impl Canvas {
    pub fn titled(title: &str) -> Self {
        let mut canvas = Self { svg: String::new(), y: 0.0 };
        canvas.caption(title, "title");
        canvas.y += 6.0;
        canvas
    }

    /// Lines of text across the whole chart.
    pub fn caption(&mut self, text: &str, class: &str) {
        let letters = (WIDTHS[0] / LETTER) as usize - if class == "title" { 6 } else { 0 };
        for line in textwrap::wrap(&cut(text, (MOST_LINES * letters) * 4 / 5), letters) {
            self.text([0.0, self.y + LINE / 2.0], "start", class, &line);
            self.y += LINE;
        }
    }

    /// `y` is the middle of the text's height.
    pub fn text(&mut self, [x, y]: [f64; 2], anchor: &str, class: &str, text: &str) {
        let (y, text) = (y + 4.0, xml(text));
        self.svg += &format!(
            "<text x=\"{x:.2}%\" y=\"{y:.1}\" text-anchor=\"{anchor}\" class=\"{class}\">{text}</text>\n"
        );
    }

    /// `paint` is its further attributes.
    pub fn rect(&mut self, x: Range<f64>, y: Range<f64>, paint: &str, tip: &str) {
        self.svg += &format!(
            r#"<rect x="{:.2}%" y="{:.1}" width="{:.2}%" height="{:.1}" {paint}"#,
            x.start.min(x.end),
            y.start.min(y.end),
            (x.end - x.start).abs(),
            (y.end - y.start).abs()
        );
        self.svg += &match tip {
            "" => "/>\n".into(),
            tip => format!("><title>{}</title></rect>\n", xml(tip)),
        };
    }

    pub fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], class: &str) {
        self.svg += &format!(
            "<line x1=\"{x1:.2}%\" y1=\"{y1:.1}\" x2=\"{x2:.2}%\" y2=\"{y2:.1}\" class=\"{class}\"/>\n"
        );
    }

    /// Shapes that are measured in pixels from a point.
    pub fn at(&mut self, [x, y]: [f64; 2], shapes: &str) {
        self.svg +=
            &format!("<svg x=\"{x:.2}%\" y=\"{y:.1}\" overflow=\"visible\">{shapes}</svg>\n");
    }

    /// An interval, with a stroke across each end.
    pub fn whisker(&mut self, [from, to]: [[f64; 2]; 2], is_upright: bool) {
        let stroke = if is_upright { "M-3 0h6" } else { "M0-4v8" };
        self.line(from, to, "whisker");
        for end in [from, to] {
            self.at(end, &format!(r#"<path d="{stroke}" class="whisker"/>"#));
        }
    }

    /// Each entry is a name and its sample, which is `indent` pixels wide. They run down, then across.
    pub fn legend(&mut self, entries: &[(&str, String)], indent: f64) {
        let letters = ((WIDTHS[0] - indent) / LETTER) as usize;
        let widest = entries.iter().map(|(name, _)| width(name).min(letters)).max().unwrap_or(0);
        let columns = (WIDTHS[0] / (widest as f64 * LETTER + indent + 8.0)).max(1.0) as usize;
        let rows = entries.len().div_ceil(columns);
        for (place, (name, sample)) in entries.iter().enumerate() {
            let x = (place / rows * 100) as f64 / columns as f64;
            let name = xml(&cut(name, letters));
            let y = self.y + ((place % rows) as f64 + 0.5) * LINE;
            self.at([x, y], &format!(r#"{sample}<text x="{indent}" y="4">{name}</text>"#));
        }
        self.y += rows as f64 * LINE + 8.0;
    }

    /// Labels at `places`. Words take turns on several lines, and of numbers only those that fit show.
    pub fn marks(&mut self, marks: &[Mark], places: &[f64]) {
        let labels = Vec::from_iter(marks.iter().map(|mark| cut(&mark.label, 20)));
        let is_wordy = marks.iter().all(|mark| mark.number.is_none()) && marks.len() <= 12;
        let mut ends = vec![[f64::MIN; 2]];
        for (label, &x) in labels.iter().zip(places) {
            let spans = spans(label);
            let x = x.clamp(spans[0] / 2.0, 100.0 - spans[0] / 2.0);
            let fits = |ends: &[f64; 2], side: usize| ends[side] + 1.0 <= x - spans[side] / 2.0;
            if is_wordy && ends.len() < MOST_LINES && !ends.iter().any(|ends| fits(ends, 0)) {
                ends.push([f64::MIN; 2]);
            }
            let line = ends.iter().position(|ends| fits(ends, 0)).unwrap_or(0);
            if fits(&ends[line], 1) {
                let least = usize::from(!fits(&ends[line], 0));
                (least..2).for_each(|side| ends[line][side] = x + spans[side] / 2.0);
                let y = self.y + (line as f64 + 0.5) * LINE;
                self.text([x, y], "middle", ["faint", "faint roomy"][least], label);
            }
        }
        self.y += ends.len() as f64 * LINE;
    }
}

/// From 0 to round numbers that hold all the values.
pub struct Scale {
    step: f64,
    steps: [i32; 2],
    is_chance: bool,
}

impl Scale {
    pub fn new(values: impl Iterator<Item = f64>, is_chance: bool) -> Self {
        let [low, high] =
            values.fold([0.0f64; 2], |[low, high], own| [low.min(own), high.max(own)]);
        let high = if high - low < 1e-12 { 1.0 } else { high };
        let unit = libm::exp10(libm::log10(high - low).floor() - 1.0);
        let mut steps = [2.0, 2.5, 5.0, 10.0, 20.0].into_iter().map(|digits| digits * unit);
        let step = steps.find(|step| (high - low) / step <= 5.001).unwrap_or(high - low);
        let steps =
            [(low / step + 1e-9).floor(), (high / step - 1e-9).ceil()].map(|end| end as i32);
        Self { step, steps, is_chance }
    }

    /// From 0 at its low end to 1.
    pub fn share(&self, value: f64) -> f64 {
        let [low, high] = self.steps.map(f64::from);
        (value / self.step - low) / (high - low)
    }

    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let (factor, unit) = if self.is_chance { (100.0, "%") } else { (1.0, "") };
        (self.steps[0]..=self.steps[1]).map(move |step| {
            let value = f64::from(step) * self.step;
            (
                self.share(value),
                format!("{}{unit}", Figure::float(value * factor, Sense::Amount).text),
            )
        })
    }
}
