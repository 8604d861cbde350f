//! The shipped reports and the docs' examples are what the program gives today.

use crate::support::Folder;
use std::fs;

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
    let fresh = folder.list("fresh");
    assert_eq!(fresh.len(), fs::read_dir(root.join("reports")).unwrap().count());
    for name in fresh {
        let kept = fs::read_to_string(root.join("reports").join(&name)).unwrap();
        assert_eq!(folder.read(&format!("fresh/{name}")), kept, "reports/{name} is stale");
    }
}

/// To bring them up to date: `TRYCMD=overwrite cargo test`.
#[test]
fn the_docs_show_real_output() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

const MANUAL: [&str; 5] = [
    include_str!("../../docs/rules.md"),
    include_str!("../../docs/encounters.md"),
    include_str!("../../docs/roster.md"),
    include_str!("../../docs/scenarios.md"),
    include_str!("../../docs/guide.md"),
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
