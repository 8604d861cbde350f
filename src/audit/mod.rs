//! Holds the odds to account: against a scenario's promises, and against another version.

pub mod check;
pub mod diff;

/// `bonus = 1, circle = warden`
fn row_label<'a>(swept: impl Iterator<Item = (&'a str, impl AsRef<str>)>) -> String {
    let mut label = String::new();
    for (field, value) in swept {
        let value = Some(value.as_ref()).filter(|value| !value.is_empty()).unwrap_or("none");
        label.extend([if label.is_empty() { "" } else { ", " }, field, " = ", value]);
    }
    label
}
