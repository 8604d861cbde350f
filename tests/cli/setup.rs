//! `init`, `schema`, `completions`, `man` and `--help`.

use crate::support::{Folder, yesand};
use std::fs;

const COMMANDS: &str =
    "odds fight dice game run tune check diff list show init schema completions man";

#[test]
fn the_starter_runs_and_nothing_is_overwritten() {
    let folder = Folder::with(&[]);
    folder.run("init").text();
    assert!(folder.run("check scenario.toml").text().ends_with("6 expectations passed.\n"));
    folder.write("scenario.toml", "# mine");
    folder.run("init").refuses(&["already there"]);
    folder.run("init --ci").text();
    assert_eq!(folder.read("scenario.toml"), "# mine");
    let workflow = folder.read(".github/workflows/balance.yml");
    assert!(workflow.contains("SCENARIOS: \"scenario.toml\""));
    let shown = workflow.replace("\"scenario.toml\"", "\"scenarios\"");
    assert!(include_str!("../../docs/ci.md").contains(&shown));
}

#[test]
fn the_schema_takes_every_shipped_scenario_and_marks_slips() {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("file:///schema.json", yesand("schema").json()).unwrap();
    let schema = compiler.compile("file:///schema.json", &mut schemas).unwrap();
    let is_valid = |text: &str| {
        let value: serde_json::Value = toml::from_str(text).unwrap();
        schemas.validate(&value, schema).is_ok()
    };
    let files =
        walkdir::WalkDir::new("scenarios").into_iter().map(|file| file.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|own| own == "toml"));
    let files = Vec::from_iter(files.chain(["src/cli/starter/scenario.toml".into()]));
    assert!(files.len() > 20);
    files.iter().for_each(|path| assert!(is_valid(&fs::read_to_string(path).unwrap()), "{path:?}"));
    for slip in ["[[roll]]\nbonsu = 1", "[[rol]]", "[[game]]\ngame = 'earthdawn/step'\nstpe = 4"] {
        assert!(!is_valid(slip), "{slip}");
    }
}

#[test]
fn every_command_has_examples_completion_and_a_part_of_the_manual() {
    let (manual, script) = (yesand("man").text(), yesand("completions bash").text());
    for command in COMMANDS.split(' ') {
        let help = yesand(&format!("{command} --help")).text();
        assert!(help.contains("Examples:") && help.contains(&format!("  yesand {command}")));
        assert!(manual.contains(&format!("YESAND {}", command.to_uppercase())), "{command}");
        assert!(script.contains(&format!("yesand,{command})")), "{command}");
    }
    assert!(script.contains("--opponent-circle") && script.contains("--tolerance"));
    yesand("completions dos").refuses(&["zsh"]);
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_verdict() {
    let folder = Folder::with(&[("a.toml", "[[roll]]\nexpect = ['success > 1']")]);
    for (arguments, status) in [("man", 0), ("schema", 0), ("list", 0), ("check a.toml", 1)] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), vec![]), "{arguments}");
    }
}

#[test]
fn the_starter_rule_file_answers_what_its_comments_suggest() {
    let folder = Folder::with(&[]);
    folder.run("init mine.dice").text();
    let text = folder.read("mine.dice");
    let lines =
        text.lines().filter_map(|line| line.strip_prefix("#   yesand ")?.split("   ").next());
    let runs = lines.map(|line| folder.run(&line.replace("FILE", "mine.dice")).text());
    assert_eq!(runs.filter(|said| said.contains("Exact odds")).count(), 3);
}
