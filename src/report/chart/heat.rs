//! A grid in shades, darker for more.

use super::Plot;
use super::canvas::{Canvas, LINE, cut, fitting, spans};
use super::colour::{BLUES, Colour};

const MOST_LETTERS: usize = 18;
/// More rows than this are drawn lower.
const FEW_ROWS: usize = 16;
const KEY_STEPS: u8 = 8;

pub fn map(plot: &Plot, canvas: &mut Canvas) {
    let by_value = |a: &&super::Point, b: &&super::Point| a.value.total_cmp(&b.value);
    let Some((least, most)) = plot.points().min_by(by_value).zip(plot.points().max_by(by_value))
    else {
        return;
    };
    let names = Vec::from_iter(plot.series.iter().map(|series| cut(&series.name, MOST_LETTERS)));
    let left = 2.0 + names.iter().map(|name| spans(name)[0]).fold(0.0, f64::max);
    let room = (100.0 - left) / plot.marks.len() as f64;
    let places =
        Vec::from_iter((0..plot.marks.len()).map(|place| left + (place as f64 + 0.5) * room));
    canvas.text([(left + 100.0) / 2.0, canvas.y + LINE / 2.0], "middle", "", &cut(&plot.axis, 28));
    canvas.y += LINE;
    canvas.marks(&plot.marks, &places);
    let widest = plot.points().map(|point| &point.rounded).max_by_key(|text| text.len());
    let class = widest.and_then(|text| fitting(text, room));
    let (height, mut group) = (if plot.series.len() > FEW_ROWS { LINE } else { 26.0 }, "");
    for (series, name) in plot.series.iter().zip(&names) {
        if std::mem::replace(&mut group, &series.group) != series.group {
            canvas.y += 4.0;
            canvas.caption(group, "strong");
        }
        let (y, middle) = (canvas.y, canvas.y + height / 2.0);
        canvas.text([left - 2.0, middle], "end", "", name);
        for ((&x, mark), point) in places.iter().zip(&plot.marks).zip(&series.points) {
            let Some(point) = point else { continue };
            let share = (point.value - least.value) / (most.value - least.value).max(1e-9);
            let (colour, tip) = (Colour::along(BLUES, share), plot.tip(series, mark, point));
            canvas.rect(x - room / 2.0..x + room / 2.0, y..y + height, &colour.paint(), &tip);
            if let Some(class) = class {
                canvas.text(
                    [x, middle],
                    "middle",
                    &format!("{}{class}", colour.text()),
                    &point.rounded,
                );
            }
        }
        canvas.y += height;
    }
    let y = canvas.y + 10.0;
    for step in (0..KEY_STEPS).map(f64::from) {
        let (colour, x) =
            (Colour::along(BLUES, step / f64::from(KEY_STEPS - 1)), 38.0 + 4.0 * step);
        canvas.rect(x..x + 4.0, y..y + 12.0, &colour.paint(), "");
    }
    canvas.text([36.0, y + 6.0], "end", "faint", &least.rounded);
    canvas.text([72.0, y + 6.0], "start", "faint", &most.rounded);
    canvas.y = y + LINE;
}
