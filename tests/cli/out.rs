//! `--out`: whole reports, and no file lost.

use crate::support::Folder;
use std::io::{BufRead, BufReader};

const ROLL: &str = "[[roll]]\nbonus = 1";

#[test]
fn reports_are_named_after_their_files_and_match_standard_output() {
    let folder = Folder::with(&[("in/a.v2.toml", ROLL), ("in/sub/a.v2.csv", "bonus\n2")]);
    assert_eq!(folder.run("run in --out out").text(), "");
    assert_eq!(folder.list("out"), ["a.v2.csv", "a.v2.md", "index.md", "sub"]);
    assert_eq!(
        folder.read("out/sub/a.v2.md"),
        folder.run("run in/sub/a.v2.csv --format md").text()
    );
    folder.run("odds --out one --format json,table,json").text();
    assert_eq!(folder.list("one"), ["odds.json", "odds.txt"]);
}

#[test]
fn a_second_run_replaces_its_own_reports_even_beside_the_scenario() {
    let folder = Folder::with(&[("a.toml", ROLL)]);
    for flags in ["--set penalty=0,1 --grid bonus,penalty", "--trials 10", "--set bonus=3"] {
        folder.run(&format!("run . --out . --format md,csv,json,table {flags}")).text();
    }
    assert_eq!(folder.list(""), ["a.csv", "a.json", "a.md", "a.toml", "a.txt", "index.md"]);
    assert!(folder.read("a.csv").contains("0.851851851852"));
}

#[test]
fn a_mistake_anywhere_leaves_every_report_untouched() {
    let folder = Folder::with(&[("in/a.toml", ROLL), ("in/b.toml", ROLL)]);
    folder.run("run in --out out").text();
    let before = folder.read("out/a.csv");
    folder.write("in/a.toml", "[[roll]]\nbonus = 2");
    folder.write("in/b.toml", "[[roll]]\n[[roll]]\nvs = 'novice'");
    folder.run("run in --out out").refuses(&["b.toml:3"]);
    folder.run("run in --out new").refuses(&["b.toml:3"]);
    assert_eq!(folder.read("out/a.csv"), before);
    assert_eq!([folder.list("").len(), folder.list("out").len()], [2, 5]);
}

#[test]
fn no_report_replaces_a_scenario_or_another_report() {
    let sheet = "name,bonus,method\nx,1,exact";
    let folder = Folder::with(&[
        ("a.toml", ROLL),
        ("a.csv", sheet),
        ("b.csv", "bonus\n1"),
        ("other/A.toml", ROLL),
    ]);
    folder.run("run b.csv --out .").refuses(&["b.csv", "scenario file"]);
    folder.run("run a.toml --out other/..").refuses(&["a.csv", "scenario file"]);
    folder.run("run a.toml other/A.toml --out out").refuses(&["same name"]);
    folder.run("run a.toml --out b.csv").refuses(&["cannot write"]);
    assert_eq!(folder.list(""), ["a.csv", "a.toml", "b.csv", "other"]);
    assert_eq!(folder.read("a.csv"), sheet);
}

#[test]
fn a_users_own_page_is_set_aside() {
    let folder = Folder::with(&[
        ("combat.toml", ROLL),
        ("combat.md", "# My chapter"),
        ("combat.md.bak", "older"),
    ]);
    let run = folder.run("run combat.toml --out . --format md");
    assert!(run.stderr.contains("combat.md.bak.bak"), "{}", run.stderr);
    assert_eq!(
        [folder.read("combat.md.bak.bak"), folder.read("combat.md.bak")],
        ["# My chapter", "older"]
    );
    assert!(folder.read("combat.md").contains("66.7%"));
}

#[test]
fn verify_writes_nothing_and_fails_on_any_stale_report() {
    let folder = Folder::with(&[("in/a.toml", ROLL), ("in/b.toml", "[[dice]]\nroll = '2d6'")]);
    let run = "run in --out out --format md,csv,json,html,table --charts --trials 1e4";
    let stale = |words: &str| {
        let run = folder.run(&format!("{run} --verify"));
        assert!(run.stderr.contains(words), "{}", run.stderr);
        run.failure();
    };
    stale("a.md is missing");
    assert_eq!(folder.list(""), ["in"]);
    folder.run(run).text();
    let files =
        || Vec::from_iter(folder.list("out").iter().map(|own| folder.read(&format!("out/{own}"))));
    let first = files();
    folder.run(&format!("{run} --threads 1")).text();
    assert_eq!(files(), first);

    folder.write("out/a.csv", folder.read("out/a.csv").replace('\n', "\r\n"));
    folder.run(&format!("{run} --verify")).text();
    folder.write("in/a.toml", "[[roll]]\nbonus = 2");
    stale("a.csv differs from line 2");
    std::fs::remove_file(folder.path("in/b.toml")).unwrap();
    folder.run(run).text();
    stale("b.md has no scenario");
}

#[test]
fn verify_finds_the_reports_of_a_deleted_folder_but_not_those_of_another_run() {
    let folder =
        Folder::with(&[("in/a.toml", ROLL), ("in/old/b.toml", ROLL), ("more/c.toml", ROLL)]);
    for run in ["run in --out out", "run more --out out/more", "run in --out out --verify"] {
        folder.run(run).text();
    }
    std::fs::remove_dir_all(folder.path("in/old")).unwrap();
    folder.run("run in --out out").text();
    let run = folder.run("run in --out out --verify");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("b.md has no scenario") && !run.stderr.contains("c.md"));
}

#[test]
fn the_index_gives_way_to_a_report_and_to_a_users_page() {
    let folder =
        Folder::with(&[("in/index.toml", ROLL), ("my/index.md", "# Mine"), ("b/b.toml", ROLL)]);
    folder.run("run in --out out").text();
    assert!(folder.read("out/index.md").contains("66.7%"));
    folder.run("run b --out my").text();
    assert_eq!(folder.read("my/index.md"), "# Mine");
}

#[test]
fn an_interrupted_run_leaves_the_old_report_and_nothing_else() {
    let endless = "[[roll]]\nbonus = 1000\ntrials = 1e12";
    let folder = Folder::with(&[("a.toml", ROLL), ("b.toml", ROLL)]);
    folder.run("run b.toml --out out --format csv").text();
    let before = folder.read("out/b.csv");
    folder.write("b.toml", endless);
    let mut child = folder.command("run . --out out --format csv --threads 1").spawn().unwrap();
    let first = BufReader::new(child.stderr.as_mut().unwrap()).lines().next();
    std::thread::sleep(std::time::Duration::from_millis(100));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().unwrap().contains("a.csv"));
    assert_eq!((folder.list("out").len(), folder.read("out/b.csv")), (2, before));
}
