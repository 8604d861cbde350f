//! Charts with two axes: lines along a sweep, and histograms.

use super::canvas::{Canvas, LINE, Scale, cut, spans};
use super::{Plot, Point};

const HEIGHT: f64 = 190.0;
/// More points than this on a line are not marked one by one.
const MOST_DOTS: usize = 30;
/// Lines differ in these, as well as in colour.
const DASHES: [&str; 6] = ["none", "8 4", "2 3", "10 3 2 3", "5 5", "14 4"];
const DOTS: [&str; 6] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.5 8h-9z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l4.5-8h-9z",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];
pub const MOST_SERIES: usize = DOTS.len();

struct Frame {
    scale: Scale,
    left: f64,
    bottom: f64,
}

impl Frame {
    /// Draws the legend, the scale and its rules.
    fn draw(plot: &Plot, sample: impl Fn(usize) -> String, canvas: &mut Canvas) -> Self {
        if plot.series.len() > 1 {
            let entries =
                plot.series.iter().zip(0..).map(|(own, place)| (own.name.as_str(), sample(place)));
            canvas.legend(&Vec::from_iter(entries), 32.0);
        }
        let values = plot.points().flat_map(|point| point.ends.unwrap_or([point.value; 2]));
        let scale = Scale::new(values, plot.is_chance);
        let left = 2.0 + scale.ticks().map(|(_, text)| spans(&text)[0]).fold(0.0, f64::max);
        let bottom = canvas.y + 6.0 + HEIGHT;
        for (share, text) in scale.ticks() {
            let y = bottom - share * HEIGHT;
            canvas.line([left, y], [100.0, y], "rule");
            canvas.text([left - 1.5, y], "end", "faint", &text);
        }
        canvas.y = bottom + 4.0;
        Self { scale, left, bottom }
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.scale.share(value) * HEIGHT
    }

    fn whisker(&self, x: f64, point: &Point, canvas: &mut Canvas) {
        point
            .ends
            .into_iter()
            .for_each(|ends| canvas.whisker(ends.map(|end| [x, self.y(end)]), true));
    }

    fn name_marks(&self, plot: &Plot, places: &[f64], canvas: &mut Canvas) {
        canvas.marks(&plot.marks, places);
        canvas.text(
            [(self.left + 100.0) / 2.0, canvas.y + LINE / 2.0],
            "middle",
            "",
            &cut(&plot.axis, 36),
        );
        canvas.y += LINE + 2.0;
    }
}

fn numbers(plot: &Plot) -> Vec<f64> {
    plot.marks.iter().zip(0..).map(|(mark, place)| mark.number.unwrap_or(place.into())).collect()
}

pub fn lines(plot: &Plot, canvas: &mut Canvas) {
    let stroke =
        |place: usize| format!(r#"class="line s{place}" stroke-dasharray="{}""#, DASHES[place]);
    let dot = |place: usize| format!(r#"d="{}" class="ink s{place}""#, DOTS[place]);
    let sample = |place| {
        format!(
            r#"<path d="M0 0h26" {}/><path transform="translate(13)" {}/>"#,
            stroke(place),
            dot(place)
        )
    };
    let frame = Frame::draw(plot, sample, canvas);
    let numbers = numbers(plot);
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    let x =
        |number: &f64| frame.left + 3.0 + (number - first) / (last - first) * (94.0 - frame.left);
    let places = Vec::from_iter(numbers.iter().map(x));
    for (place, series) in plot.series.iter().enumerate() {
        let (mut path, mut verb) = (String::new(), 'M');
        for (x, point) in places.iter().zip(&series.points) {
            path.extend(
                point.iter().map(|point| format!("{verb}{x:.2} {:.1}", frame.y(point.value))),
            );
            verb = if point.is_some() { 'L' } else { 'M' };
        }
        // A path knows no percent, so it is stretched.
        canvas.svg += &format!(
            "<svg height=\"{0}\" viewBox=\"0 0 100 {0}\" preserveAspectRatio=\"none\" overflow=\"visible\"><path d=\"{path}\" {1}/></svg>\n",
            frame.bottom,
            stroke(place)
        );
        for ((&x, mark), point) in places.iter().zip(&plot.marks).zip(&series.points) {
            let Some(point) = point else { continue };
            if places.len() <= MOST_DOTS {
                let tip = crate::report::escape::xml(&plot.tip(series, mark, point));
                canvas.at(
                    [x, frame.y(point.value)],
                    &format!("<path {}><title>{tip}</title></path>", dot(place)),
                );
            }
            frame.whisker(x, point, canvas);
        }
    }
    frame.name_marks(plot, &places, canvas);
}

pub fn columns(plot: &Plot, canvas: &mut Canvas) {
    let frame = Frame::draw(plot, |_| String::new(), canvas);
    let numbers = numbers(plot);
    let room = (100.0 - frame.left) / (numbers[numbers.len() - 1] - numbers[0] + 1.0);
    let places =
        Vec::from_iter(numbers.iter().map(|own| frame.left + (own - numbers[0] + 0.5) * room));
    let series = &plot.series[0];
    for ((&x, mark), point) in places.iter().zip(&plot.marks).zip(&series.points) {
        let Some(point) = point else { continue };
        let (reach, tip) = (0.42 * room.min(15.0), plot.tip(series, mark, point));
        canvas.rect(
            x - reach..x + reach,
            frame.y(point.value)..frame.y(0.0),
            r#"class="ink s0""#,
            &tip,
        );
        frame.whisker(x, point, canvas);
    }
    frame.name_marks(plot, &places, canvas);
}
