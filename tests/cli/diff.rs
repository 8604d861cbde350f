//! `yesand diff`.

use crate::support::{Folder, Row, cells, column, number, read_csv};

const OLD: &str = "[[roll]]\nname = 'Climb'\nsweep = { bonus = '0..2' }\n[[roll]]\nname = 'Swim'";

fn changes(folder: &Folder, arguments: &str) -> Vec<Row> {
    read_csv(&folder.run(&format!("diff {arguments} --format csv")).failure())
}

#[test]
fn a_house_rule_moves_figures_largest_first() {
    let folder = Folder::with(&[("a.toml", OLD)]);
    let rows = changes(&folder, "a.toml --set plus_on=4");
    assert!(rows.is_sorted_by_key(|row| -number(row, "change").abs()));
    let success = rows.iter().rfind(|row| row["measure"] == "success").unwrap();
    assert_eq!(cells(success, ["row", "old", "new"]), ["bonus = 1", "0.666666666667", "0.75"]);
    let large = changes(&folder, "a.toml --set plus_on=4 --tolerance 9.5%");
    assert_eq!(column(&large, "measure"), ["pair", "success"]);
    folder.run("diff a.toml --set plus_on=4 --tolerance 0.2").text();
    assert!(folder.run("diff a.toml a.toml").text().contains("Nothing moved in 4 rows"));
}

#[test]
fn rows_match_by_name_and_sweep_and_not_by_place() {
    let new = "[[roll]]\nname = 'Jump'\n[[roll]]\nname = 'Climb'\nsweep = { bonus = [3, 2, 1] }";
    let rows = changes(&Folder::with(&[("a.toml", OLD), ("b.toml", new)]), "a.toml b.toml");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| cells(row, ["name", "row", "status"]))),
        [
            ["Jump", "", "added"],
            ["Climb", "bonus = 3", "added"],
            ["Climb", "bonus = 0", "removed"],
            ["Swim", "", "removed"]
        ]
    );
}

#[test]
fn noise_is_no_change_but_a_rule_still_is() {
    let folder = Folder::with(&[("a.toml", &format!("{OLD}\n[[dice]]\nroll = '3d6!'"))]);
    for seed in 2..8 {
        let report = folder.run(&format!("run a.toml --trials 1e4 --seed {seed} --format json"));
        folder.write("a.json", report.text());
        folder.run("diff a.json a.toml").text();
        folder.run("diff a.json a.toml --trials 1e3").text();
    }
    assert!(changes(&folder, "a.json a.toml --set plus_on=4 --trials 1e4").len() > 4);
}

#[test]
fn a_saved_report_stands_in_for_its_scenarios() {
    let folder = Folder::with(&[]);
    let scenarios = format!("'{}/scenarios'", env!("CARGO_MANIFEST_DIR"));
    folder.run(&format!("run {scenarios} --out old --format json")).text();
    let new = folder.run(&format!("run {scenarios} --set pairs=one --format json"));
    folder.write("new.json", new.text());
    let [saved, answered] = ["old new.json", &format!("{scenarios} --set pairs=one")].map(|both| {
        let rows = changes(&folder, both);
        let mut keys = Vec::from_iter(
            rows.iter().map(|row| cells(row, ["file", "name", "measure", "status"]).join("/")),
        );
        keys.sort();
        keys
    });
    assert!(saved.len() > 100);
    assert_eq!(saved, answered);
}

#[test]
fn its_markdown_fits_a_comment() {
    let section = |place| {
        format!("[[roll]]\nname = '{place} <b>{}'\nsweep = {{ bonus = '0..9' }}\n", "|".repeat(500))
    };
    let folder = Folder::with(&[("a.toml", &String::from_iter((0..200).map(section)))]);
    let comment = folder.run("diff a.toml --set plus_on=4 --format md").failure();
    assert!(comment.len() < 65_536 && !comment.contains("<b>"));
    assert!(comment.contains("in 1,800 of 2,000 rows"), "{comment}");
}

#[test]
fn what_cannot_be_compared_is_bad_input() {
    let folder = Folder::with(&[
        ("a.toml", OLD),
        ("later.json", r#"{"version": 2, "tables": []}"#),
        ("cut.json", r#"{"version": 1, "tables": [{"na"#),
    ]);
    folder.run("diff a.toml").refuses(&["--set"]);
    folder.run("diff a.toml a.toml --tolerance -1").refuses(&["tolerance"]);
    folder.run("diff a.toml a.toml --only Fly").refuses(&["`Fly`"]);
    folder.run("diff later.json a.toml").refuses(&["later.json", "version"]);
    folder.run("diff cut.json a.toml").refuses(&["cut.json"]);
}
