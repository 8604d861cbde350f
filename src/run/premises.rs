//! What people are told of the fields that a table rests on, beyond those that they gave.

use crate::question::{Assumption, Field, Survey, Value};
use crate::scenario::Section;

/// Those that were left out, by their labels. One that is off or 0 goes without saying.
pub fn defaults(section: &Section, survey: &Survey) -> Vec<(String, Value)> {
    let is_telling =
        |value: &Value| !["", "0", "false", "none"].contains(&value.spelled().as_str());
    let left_out = survey.used.iter().filter(|&(&field, value)| {
        section.setting(field).is_none() && !section.declared(field).is_assumed && is_telling(value)
    });
    left_out
        .map(|(&field, value)| (section.declared(field).label.to_string(), value.clone()))
        .collect()
}

pub fn assumptions(section: &Section, survey: &Survey) -> Vec<Assumption> {
    let assumption = |(&field, value): (&usize, &Value)| {
        let Field { name, help, is_assumed, .. } = section.declared(field);
        let setting = match value {
            Value::Empty => format!("{name} as in each row"),
            _ => format!("{name} = {}", value.spelled()),
        };
        let text = match help.trim_end_matches('.') {
            "" => format!("Assumed: {setting}."),
            help => format!("{help} (assumed: {setting})."),
        };
        is_assumed.then(|| Assumption { field: name.clone(), text: text.into() })
    };
    survey.used.iter().filter_map(assumption).collect()
}
