//! Bars that lie across: a ladder in its parts, or one measure.

use super::canvas::{Canvas, Scale, fitting, spans};
use super::colour::{BLUES, Colour, ORANGES, YELLOW_TO_BLUE};
use super::{Mark, Plot};
use crate::question::Tone;

const HEIGHT: f64 = 20.0;
const GAP: f64 = 4.0;
/// Labels that take more of the width, in percent, go above their bars.
const MOST_INDENT: f64 = 44.0;

/// Draws each mark's label, and has `bar` draw beside or below it from the percent that it is given.
fn rows(plot: &Plot, canvas: &mut Canvas, bar: impl Fn(usize, &Mark, f64, &mut Canvas)) {
    let widest = plot.marks.iter().map(|mark| spans(&mark.label)[0]).fold(0.0, f64::max);
    let indent = if widest > 0.0 && widest <= MOST_INDENT { widest + 2.0 } else { 0.0 };
    for (place, mark) in plot.marks.iter().enumerate() {
        if indent > 0.0 {
            canvas.text([0.0, canvas.y + HEIGHT / 2.0], "start", "", &mark.label);
        } else if widest > 0.0 {
            canvas.caption(&mark.label, "");
        }
        bar(place, mark, indent, canvas);
        canvas.y += HEIGHT + GAP;
    }
}

pub fn stacked(plot: &Plot, canvas: &mut Canvas) {
    let all = plot.series.len();
    let good = plot.series.iter().filter(|series| series.tone == Some(Tone::Good)).count();
    let share = |place: usize, of: usize| if of > 1 { place as f64 / (of - 1) as f64 } else { 0.7 };
    let colour = |place: usize| match place.checked_sub(good) {
        _ if good == all => Colour::along(YELLOW_TO_BLUE, share(all - 1 - place, all)),
        None => Colour::along(BLUES, 0.15 + 0.85 * share(good - 1 - place, good)),
        Some(bad) => Colour::along(ORANGES, 0.1 + 0.9 * share(bad, all - good)),
    };
    let sample =
        |place| format!(r#"<rect y="-6" width="12" height="12" {}/>"#, colour(place).paint());
    let entries =
        plot.series.iter().enumerate().map(|(place, own)| (own.name.as_str(), sample(place)));
    canvas.legend(&Vec::from_iter(entries), 17.0);
    rows(plot, canvas, |row, mark, indent, canvas| {
        let (mut x, y) = (indent, canvas.y);
        canvas.rect(x..100.0, y..y + HEIGHT, r#"class="track""#, "");
        for (place, series) in plot.series.iter().enumerate() {
            let Some(point) = series.points[row].as_ref().filter(|point| point.value > 0.0) else {
                continue;
            };
            let (width, colour) = (point.value * (100.0 - indent), colour(place));
            canvas.rect(
                x..x + width,
                y..y + HEIGHT,
                &colour.paint(),
                &plot.tip(series, mark, point),
            );
            if let Some(class) = fitting(&point.rounded, width) {
                let class = format!("{}{class}", colour.text());
                canvas.text([x + width / 2.0, y + HEIGHT / 2.0], "middle", &class, &point.rounded);
            }
            x += width;
        }
    });
}

pub fn single(plot: &Plot, canvas: &mut Canvas) {
    let values = plot.points().flat_map(|point| point.ends.unwrap_or([point.value; 2]));
    let is_plain_chance = plot.is_chance && plot.points().all(|point| point.value >= 0.0);
    let scale = Scale::new(values.chain(is_plain_chance.then_some(1.0)), plot.is_chance);
    let end = 98.0 - plot.points().map(|point| spans(&point.rounded)[0]).fold(0.0, f64::max);
    rows(plot, canvas, |row, mark, indent, canvas| {
        let (x, y) = (|value| indent + scale.share(value) * (end - indent), canvas.y);
        canvas.rect(indent..end, y..y + HEIGHT, r#"class="track""#, "");
        let Some(point) = &plot.series[0].points[row] else { return };
        let (tip, middle) = (plot.tip(&plot.series[0], mark, point), y + HEIGHT / 2.0);
        canvas.rect(x(0.0)..x(point.value), y..y + HEIGHT, r#"class="ink s0""#, &tip);
        canvas.text([100.0, middle], "end", "", &point.rounded);
        if let Some(ends) = point.ends {
            canvas.whisker(ends.map(|end| [x(end), middle]), false);
        }
    });
}
