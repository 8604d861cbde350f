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

#[test]
fn the_docs_name_every_field_and_their_scenarios_run() {
    let (rules, scenarios) =
        (include_str!("../../docs/rules.md"), include_str!("../../docs/scenarios.md"));
    for field in yesand::scenario::rolls().fields() {
        assert!(rules.contains(&format!("`{}`", field.name)), "{}", field.name);
    }
    let folder =
        Folder::with(&[("house-rules.toml", include_str!("../../scenarios/house-rules.toml"))]);
    let blocks = scenarios
        .split("```")
        .filter_map(|block| block.strip_prefix("toml\n").or(block.strip_prefix("csv\n")));
    let rows: Vec<_> =
        blocks.map(|block| folder.pipe(block, "run - --format csv").rows().len()).collect();
    assert!(rows.len() >= 3 && !rows.contains(&0));
}
