//! What each format promises its readers.

use crate::support::{Folder, column, odds, yesand};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

const NASTY: [&str; 14] = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "a|b",
    "<b>x</b>",
    "**x** _y_ `z`",
    "[x](y) ![i](j)",
    "# x #",
    "1. x",
    "- x",
    "> x",
    "&amp; \\|",
    "~~x~~ $y$",
];

/// A file that has `text` wherever a user's words can stand.
fn with_words(text: &str) -> Folder {
    let quoted = Value::from(text);
    let toml = format!(
        "title = {quoted}\n[[roll]]\nname = {quoted}\nnote = {quoted}\nbonus_tags = [{quoted}]\n\
        [[roll]]\nnote = {quoted}\npenalty_tags = [{quoted}]\nsweep = {{ bonus = [0, 1], bonus_tags = [[{quoted}], []] }}\ngrid = 'bonus,bonus_tags'"
    );
    Folder::with(&[
        ("a.toml", &toml),
        ("b.csv", &format!("name,note,# {text}\n{text},{text},{text}\nx,x,x")),
    ])
}

#[test]
fn users_words_are_no_formula_in_csv() {
    for text in &NASTY[..4] {
        let rows = with_words(text).run("run a.toml b.csv --format csv").rows();
        let guarded = format!("'{text}");
        assert_eq!(
            [&rows[0]["name"], &rows[0]["note"], &rows[0]["bonus_tags"], &rows[5]["name"]],
            [&guarded; 4]
        );
        let grid = with_words(text)
            .run("run a.toml --only 'roll 2' --grid bonus,bonus_tags --format csv")
            .rows();
        assert_eq!(grid[0][&guarded], "0.5");
    }
    assert_eq!(column(&odds("--modifier -1 --bonus-tags \"x\""), "bonus_tags"), ["\"x\""]);
    assert_eq!(odds("--modifier -1")[0]["net"], "-1");
}

#[test]
fn users_words_are_no_markup_in_markdown() {
    // The page's structure, and its text with the words taken out.
    let rendered = |text: &str| {
        let markdown = with_words(text).run("run a.toml b.csv --format md").text();
        let events = Parser::new_ext(
            &markdown,
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH,
        );
        let page: String = events
            .map(|event| match event {
                Event::Text(text) => text.into_string(),
                Event::Start(Tag::Table(_)) => "\u{1}table\u{1}".into(),
                other => format!("\u{1}{other:?}\u{1}"),
            })
            .collect();
        assert!(page.contains("\u{1}table\u{1}") && !page.contains("yesand"));
        page
    };
    let plain = rendered("WORDS");
    NASTY.iter().for_each(|text| assert_eq!(rendered(text), plain.replace("WORDS", text)));
}

#[test]
fn control_codes_reach_no_format_but_as_json_escapes() {
    let folder = with_words("a\u{1b}[2J\u{7}b");
    for format in ["table", "csv", "md", "json"] {
        let text = folder.run(&format!("run a.toml b.csv --format {format}")).text();
        assert!(!text.contains(|sign: char| sign.is_control() && sign != '\n'), "{format}");
    }
}

#[test]
fn json_has_the_columns_of_csv_with_their_types() {
    let roll = "odds --bonus-tags a,b --reroll --circle novice --opponent-scale 2,3 --format";
    let report: Value = serde_json::from_str(&yesand(&format!("{roll} json")).text()).unwrap();
    let table = &report["tables"][0];
    assert_eq!(
        [&report["version"], &table["name"], &table["kind"]],
        [&json!(1), &json!("roll 1"), &json!("roll")]
    );
    let row = table["rows"][0].as_object().unwrap();
    assert!(row.keys().eq(yesand(&format!("{roll} csv")).rows()[0].keys()));
    let some = ["bonus_tags", "reroll", "circle", "net", "success", "reason"]
        .map(|name| row[name].clone());
    assert_eq!(Value::from(some.to_vec()), json!([["a", "b"], true, "novice", 0, 0.75, null]));
    assert_eq!(table["rows"][1]["success"], Value::Null);
}

#[test]
fn json_stays_whole_across_batches_and_tables() {
    let toml = "[[roll]]\nauto_plus = 1\nsweep = { penalty = '1..3', modifier = '0..999' }\n[[roll]]\nbonus = 3";
    let report: Value = serde_json::from_str(
        &Folder::with(&[]).pipe(toml, "run - --format json --fractions").text(),
    )
    .unwrap();
    let tables = report["tables"].as_array().unwrap();
    let sizes: Vec<_> = tables
        .iter()
        .map(|table| (table["kind"].as_str().unwrap(), table["rows"].as_array().unwrap().len()))
        .collect();
    assert_eq!(sizes, [("roll", 3_000), ("model", 1), ("roll", 1)]);
    assert_eq!(tables[2]["rows"][0]["success"], "23/27");
}

#[test]
fn a_long_markdown_table_stays_one_table() {
    let markdown = yesand("odds --bonus 0..49 --penalty 0..49 --format md").text();
    let events = || Parser::new_ext(&markdown, Options::ENABLE_TABLES);
    assert_eq!(events().filter(|event| matches!(event, Event::Start(Tag::Table(_)))).count(), 1);
    assert_eq!(
        events().filter(|event| matches!(event, Event::Start(Tag::TableRow))).count(),
        2_500
    );
}

#[test]
fn people_never_see_the_possible_as_0_or_the_uncertain_as_100() {
    let figure = |roll: &str, label: &str| {
        let card = yesand(&format!("odds {roll}")).text();
        let line = card.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
        line.split_whitespace().next().unwrap().to_owned()
    };
    for roll in
        ["--bonus 30", "--bonus 10000", "--bonus 30 --fractions", "--bonus 100 --trials 1000"]
    {
        assert_eq!(
            [figure(roll, "Success"), figure(roll, "No, and…"), figure(roll, "No, but… and…")],
            [">99.9%", "<0.1%", "0%"],
            "{roll}"
        );
    }
    assert_eq!(figure("--auto-plus 1", "Success"), "100%");
    assert_eq!(figure("--bonus 30 --reroll", "Mean Karma spent"), "<0.01");
}

#[test]
fn the_terminal_fits_80_columns_without_colour() {
    let long = "A very long name that goes on, and on 崖を登る ".repeat(5);
    let mut screens = vec![with_words(&long.replace(',', "")).run("run a.toml b.csv").text()];
    for roll in [
        "--bonus 200 --fractions --karma 2 --goal yes",
        "--bonus 12 --ladder full --trials 1e6 --reroll",
        "--circle all --vs all --karma 0,2 --goal yes",
        "--modifier -60,60 --fractions",
        "--modifier -9..9 --ladder all",
        "--bonus 0..30 --penalty 0..30 --grid bonus,penalty",
        "--circle 1,2 --vs 1,2 --scale 0,1 --opponent-scale 0,1 --rules all --opponent-wounds 0,1 --modifier 0,1 --goal no,yes",
    ] {
        screens.push(yesand(&format!("odds {roll}")).text());
    }
    for line in screens.iter().flat_map(|screen| screen.lines()) {
        assert!(line.width() <= 80 && !line.contains('\u{1b}') && !line.ends_with(' '), "{line}");
    }
}
