//! The shipped reports and the docs' examples are what the program gives today.

use crate::support::{Folder, number};
use std::fs;
use std::path::PathBuf;
use walkdir::WalkDir;

/// To bring them up to date: `cargo run -- run scenarios --out reports`.
#[test]
fn the_reports_are_those_of_the_scenarios() {
    let folder = Folder::with(&[]);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(
        folder
            .command("run --out fresh")
            .arg(root.join("scenarios"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let files = |folder: PathBuf| {
        let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        Vec::from_iter(files.map(|file| {
            (file.relative_path().to_owned(), fs::read_to_string(file.path()).unwrap())
        }))
    };
    let [fresh, kept] = [folder.path("fresh"), root.join("reports")].map(files);
    assert_eq!(fresh.len(), kept.len());
    fresh.iter().zip(&kept).for_each(|(fresh, kept)| assert_eq!(fresh, kept, "a report is stale"));
}

/// To bring it up to date, run the same without `--verify`.
#[test]
fn the_readmes_chart_is_current_and_the_scenarios_hold() {
    const CHART: &str = "odds --modifier -3..3 --ladder six --out docs/chart --format md --charts";
    assert!(include_str!("../../README.md").contains(CHART));
    for arguments in [&format!("{CHART} --verify"), "check scenarios"] {
        let mut command = Folder::with(&[]).command(arguments);
        let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// To bring them up to date: `TRYCMD=overwrite cargo test`.
#[test]
fn the_docs_show_real_output() {
    trycmd::TestCases::new().case("README.md").case("docs/**/*.md");
}

const MANUAL: [&str; 7] = [
    include_str!("../../docs/dice-tutorial.md"),
    include_str!("../../docs/rules.md"),
    include_str!("../../docs/encounters.md"),
    include_str!("../../docs/roster.md"),
    include_str!("../../docs/scenarios.md"),
    include_str!("../../docs/guide.md"),
    include_str!("../../docs/balance.md"),
];

#[test]
fn the_docs_name_every_field() {
    let (kinds, manual) = (yesand::scenario::kinds(), MANUAL.concat());
    let of_records = yesand::legend::SCHEMAS.iter().flat_map(|schema| schema.fields);
    for field in kinds.iter().flat_map(|kind| kind.fields()).chain(of_records) {
        assert!(manual.contains(&format!("`{}`", field.name)), "{}", field.name);
    }
}

#[test]
fn the_scenarios_in_the_docs_run() {
    let folder = Folder::with(&[
        ("house-rules.toml", include_str!("../../scenarios/house-rules.toml")),
        ("heist.dice", include_str!("../../scenarios/tutorial/heist.dice")),
        ("party.toml", include_str!("../../scenarios/party.toml")),
    ]);
    let blocks = MANUAL.iter().flat_map(|page| page.split("```"));
    let scenarios =
        blocks.filter_map(|block| block.strip_prefix("toml\n").or(block.strip_prefix("csv\n")));
    // A party alone asks nothing.
    let asking = scenarios.map(|block| {
        if block.starts_with("[[hero]]") {
            format!("{block}[[fight]]\nfoe = 'kue'")
        } else {
            block.into()
        }
    });
    let rows: Vec<_> =
        asking.map(|block| folder.pipe(&block, "run - --format csv").rows().len()).collect();
    assert!(rows.len() >= 10 && !rows.contains(&0));
}

#[test]
fn the_examples_of_the_dice_language_run() {
    let (reference, folder) =
        (include_str!("../../docs/dice.md"), Folder::with(&[("core.dice", "")]));
    let files =
        |page: &'static str| page.split("```").filter_map(|block| block.strip_prefix("dice\n"));
    let shipped = [
        include_str!("../../scenarios/tutorial/heist.dice"),
        include_str!("../../scenarios/tutorial/vault.dice"),
    ];
    assert!(files(MANUAL[0]).eq(shipped));
    assert!(
        files(reference)
            .map(|text| folder.pipe(text, "run - --format csv").rows().len())
            .map(|rows| rows > 4)
            .eq([true; 3])
    );
    let rows = reference.lines().filter_map(|line| {
        let (roll, rest) = line.strip_prefix("| `")?.split_once("` |")?;
        Some((roll, rest.rsplit('|').nth(1)?.trim().parse::<f64>().ok()?))
    });
    for (roll, mean) in rows.clone() {
        let found =
            number(&folder.run(&format!("dice '{roll}' --summary --format csv")).rows()[0], "mean");
        assert!((found - mean).abs() < 0.005_001, "{roll}: {found}");
    }
    assert!(rows.count() > 40);
}

#[test]
fn every_shipped_scenario_can_be_simulated() {
    let scenarios = format!("'{}/scenarios'", env!("CARGO_MANIFEST_DIR"));
    let rows = Folder::with(&[])
        .run(&format!("run {scenarios} --trials 50 --summary --format csv"))
        .rows();
    assert!(rows.iter().all(|row| row["method"] != "exact"));
    Folder::with(&[])
        .run(&format!("run {scenarios} --trials 50 --out . --format json,html"))
        .text();
}
