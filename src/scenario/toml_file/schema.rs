//! A JSON Schema of scenario files, from which editors complete names and mark misspelt ones.
//! Values may be spelt in many ways, so it offers the usual ones and leaves the checking to yesand.

use crate::dice::RuleFile;
use crate::games;
use crate::legend::SCHEMAS;
use crate::question::{Domain, Field, Kind, Record, Schema};
use crate::scenario::{Library, Path, kinds};
use serde_json::{Map, Value, json};

const OWN_KEYS: [(&str, &str); 5] = [
    ("name", "The section's name in reports"),
    ("note", "Shown with the table"),
    ("expect", "What `yesand check` tests, such as \"success >= 60%\""),
    ("grid", "ROWS,COLUMNS or ROWS,COLUMNS,MEASURE: show the sweep as a matrix"),
    ("rank", "A measure to sort the rows by, highest first"),
];
/// Paths, and names with capitals, spaces or hyphens.
const OTHER_SPELLINGS: &str = "[^a-z0-9_]";

type Properties = Map<String, Value>;

pub fn schema() -> Value {
    let (kinds, game) = (kinds(), RuleFile::unread().name());
    let mut defaults: Properties = kinds.iter().flat_map(|kind| fields(kind.fields())).collect();
    defaults.extend(shared_keys());
    let mut top = Properties::from_iter([
        ("title".into(), json!({ "description": "The heading of the report" })),
        ("include".into(), json!({ "description": "Files whose defaults and names to take" })),
        (
            "defaults".into(),
            json!({ "description": "Fields for every section that has them", "properties": defaults }),
        ),
    ]);
    for kind in &kinds {
        let section = if kind.name() == game { any_game() } else { closed(section(&**kind)) };
        top.insert(kind.name().into(), json!({ "items": section }));
    }
    top.extend(SCHEMAS.map(|schema| (schema.name.into(), json!({ "items": reference(schema) }))));
    let (records, library) = (SCHEMAS.into_iter(), Library::default());
    let records = records.map(|schema| {
        let mut record = closed(fields(schema.fields));
        record["anyOf"] = offering(library.all(schema).map(Record::name));
        (schema.name.into(), record)
    });
    let mut whole = closed(top);
    whole["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    whole["title"] = "A yesand scenario".into();
    whole["definitions"] = Properties::from_iter(records).into();
    whole
}

fn any_game() -> Value {
    let (unread, no_files) =
        (RuleFile::unread(), |_: &_| unreachable!("a bundled game stands alone"));
    let bundled = games::names().filter_map(|name| {
        let rules = RuleFile::read(games::find(name)?, &no_files).ok()?;
        let is_it = json!({ "properties": { "game": { "const": name } }, "required": ["game"] });
        Some(json!({ "if": is_it, "then": closed(section(&rules)) }))
    });
    let mut properties = section(&unread);
    properties["sweep"] = json!({ "type": "object" });
    properties["game"]["anyOf"] = offering(games::names());
    json!({ "properties": properties, "required": ["game"], "allOf": Vec::from_iter(bundled) })
}

fn section(kind: &dyn Kind) -> Properties {
    let inner = kind.fields().iter().filter_map(|outer| Some((outer, outer.domain.schema()?)));
    let paths = inner.flat_map(|(outer, schema)| {
        schema
            .fields
            .iter()
            .filter_map(|own| Path::read(kind, &format!("{}.{}", outer.name, own.name))?.ok())
    });
    let all = Vec::from_iter(kind.fields().iter().cloned().chain(paths.map(|path| path.field)));
    let swept = all
        .iter()
        .flat_map(|field| names(field).map(|name| (name, json!({ "description": help(field) }))));
    let mut sweep = closed(swept.collect());
    sweep["description"] =
        "Fields to try several values of: a list, a range such as \"0..3\", or \"all\"".into();
    let own = OWN_KEYS.map(|(key, help)| (key.into(), json!({ "description": help })));
    own.into_iter()
        .chain(shared_keys())
        .chain([("sweep".into(), sweep)])
        .chain(fields(kind.fields()))
        .collect()
}

fn shared_keys() -> [(String, Value); 2] {
    let methods = offering(["auto", "exact", "simulate"]);
    [
        ("method".into(), json!({ "description": "How to work the odds out", "anyOf": methods })),
        ("trials".into(), json!({ "description": "Trials to simulate for each row" })),
    ]
}

fn fields(fields: &[Field]) -> Properties {
    let property = |field: &Field| {
        let offered = match field.domain {
            Domain::Flag => json!([{ "type": "boolean" }, {}]),
            _ if let Some(schema) = field.domain.schema() => {
                json!([{ "allOf": [reference(schema), { "items": reference(schema) }] }])
            }
            _ => offering(field.words()),
        };
        json!({ "description": help(field), "anyOf": offered })
    };
    fields.iter().flat_map(|field| names(field).map(move |name| (name, property(field)))).collect()
}

fn names(field: &Field) -> impl Iterator<Item = String> {
    [field.name.clone()].into_iter().chain(field.other_names()).map(Into::into)
}

fn help(field: &Field) -> String {
    match field.domain {
        Domain::Integer { .. } | Domain::Fraction { .. } => {
            format!("{} ({})", field.help, field.takes())
        }
        _ => field.help.to_string(),
    }
}

/// Any value, with these to choose from.
fn offering<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    let words = std::collections::BTreeSet::from_iter(words);
    if words.is_empty() { json!([{}]) } else { json!([{ "enum": words }, {}]) }
}

fn closed(properties: Properties) -> Value {
    json!({
        "properties": properties,
        "patternProperties": { OTHER_SPELLINGS: {} },
        "additionalProperties": false,
    })
}

fn reference(schema: &Schema) -> Value {
    json!({ "$ref": format!("#/definitions/{}", schema.name) })
}
