//! Ramps that run from light to dark, so that they read in grey and with any colour blindness.

#[derive(Clone, Copy)]
pub struct Colour([u8; 3]);

pub const BLUES: &[u32] = &[0xdcebf7, 0x8fc1e3, 0x3c8dc5, 0x14559c];
pub const ORANGES: &[u32] = &[0xfde3c3, 0xfbb168, 0xe87624, 0xa8420a];
/// For outcomes that are neither good nor bad.
pub const YELLOW_TO_BLUE: &[u32] = &[0xf6e27a, 0x8fd0a0, 0x36a3b5, 0x2a6fb0, 0x4a479e];

impl Colour {
    /// `share` runs from 0 to 1.
    pub fn along(ramp: &[u32], share: f64) -> Self {
        let place = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
        let stop = (place as usize).min(ramp.len() - 2);
        let [from, to] = [ramp[stop], ramp[stop + 1]].map(|rgb| rgb.to_be_bytes().map(f64::from));
        Self([1, 2, 3].map(|part| {
            (from[part] + (to[part] - from[part]) * (place - stop as f64)).round() as u8
        }))
    }

    pub fn paint(self) -> String {
        let [red, green, blue] = self.0;
        format!(r##"class="tile" fill="#{red:02x}{green:02x}{blue:02x}""##)
    }

    /// The class of the text that stands out most on it.
    pub fn text(self) -> &'static str {
        let [red, green, blue] = self.0.map(|part| libm::pow(f64::from(part) / 255.0, 2.2));
        if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18 { "on-dark" } else { "on-light" }
    }
}
