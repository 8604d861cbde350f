//! Every mistake gets its place, a way forward and exit status 2.

use crate::support::{Folder, yesand};

#[test]
fn mistakes_in_toml() {
    for (text, words) in [
        ("[[roll]]\nbonsu = 2", &["a.toml:2:1", "did you mean `bonus`"][..]),
        ("[[roll]]\n[[roll]]\ncircle = 'wardn'", &["a.toml:3:10", "did you mean `warden`"]),
        ("[[rol]]", &["a.toml:1:3", "did you mean `roll`"]),
        ("bonus = 1", &["a.toml:1:1", "[[roll]]"]),
        ("[defaults]\nplus_one = 4\n[[roll]]", &["a.toml:2:1", "did you mean `plus_on`"]),
        ("[[roll]]\nbonus = 1.5", &["a.toml:2:9", "whole number"]),
        ("[[roll]]\nbonus = '0..2'", &["a.toml:2:9", "sweep = { bonus = '0..2' }"]),
        ("[[roll]]\nbonus = 1\nBonus = 2", &["a.toml:3:1", "twice"]),
        ("[[roll]]\ncircle = 1\nvs = 1\nopponent_circle = 2", &["a.toml:4:1", "twice"]),
        ("[[roll]]\nbonus_tags = 2", &["a.toml:2:14", "`bonus`"]),
        ("[[roll]]\nsweep = { bonus = [] }", &["a.toml:2:19", "no values"]),
        ("[[roll]]\nsweep = 'bonus'", &["a.toml:2:9", "sweep = {"]),
        ("[[roll]]\nopponent_circle = 'novice'", &["a.toml:2:19", "`circle`"]),
        ("[defaults]\nreroll = false\n[[roll]]\nkarma = 1", &["a.toml:2:10", "`karma`"]),
        ("[[roll]]\nname = 'x'\n[[roll]]\nname = 'x'", &["a.toml:4:8", "line 2"]),
        ("[[roll]]\ngrid = 'bonus,penalty'", &["a.toml:2:8", "not swept"]),
        ("[[roll]]\nname = “Climb”", &["a.toml:2:8", "straight quotes"]),
        ("[[roll]]\nmodifier = −1", &["a.toml:2:12", "plain hyphen"]),
        ("include = ['a.toml']\n[[roll]]", &["a.toml:1:12", "itself"]),
        ("include = ['sub/../a.toml']\n[[roll]]", &["over 100 files"]),
        ("include = ['sub/bad.toml']\n[[roll]]", &["bad.toml:2:1", "did you mean `ladder`"]),
        ("include = ['sub/bda.toml']\n[[roll]]", &["a.toml:1:12", "did you mean `bad.toml`"]),
        ("[[roll]]\nbonsu = 1\n[[roll]]\ngoal = 'maybe'", &["a.toml:2:1", "a.toml:4:8"]),
    ] {
        Folder::with(&[("a.toml", text), ("sub/bad.toml", "[defaults]\nlader = 'six'")])
            .run("run a.toml")
            .refuses(words);
    }
}

#[test]
fn mistakes_in_csv() {
    for (text, words) in [
        (
            "Title\r\n\r\nname;Oponent Circle\r\nx;1",
            &["a.csv:3:6", "did you mean `opponent_circle`"][..],
        ),
        ("bonsu\n1", &["a.csv:1:1", "did you mean `bonus`"]),
        ("1,2\n3,4", &["a.csv:1:1", "header"]),
        ("bonus,Bonus\n1,2", &["a.csv:1:7", "two columns"]),
        (
            "name,circle\n\"two\nlines\",novice\n\nx,jorneyman",
            &["a.csv:5:3", "did you mean `journeyman`"],
        ),
        ("bonus\n1\n0..2\n#REF!", &["a.csv:3:1", "--set bonus=", "a.csv:4:1"]),
        ("name;bonus\nx;1,5", &["a.csv:2:3", "one whole number"]),
        ("name;bonus\nx;1.000", &["a.csv:2:3", "as 1 or 1000"]),
        ("name,bonus\nx,1,2", &["a.csv:2:5", "no heading"]),
        ("name,bonus\n\"x,1\ny,2\n", &["a.csv:2:1", "not closed"]),
        ("name,bonus\n\"x,1\n\"y\",2\n", &["a.csv:2:1", "not closed"]),
        ("x,1,2\nname,bonus,penalty\ny,1,2", &["a.csv:1:1", "above the header"]),
        ("name,bonus\nx,1\nTotal,1", &["a.csv:3:1", "totals"]),
        ("karma,reroll\n1,\n1,true", &["a.csv:3:3", "`karma`"]),
        ("name,bonus\n", &["nothing to answer"]),
        ("PK\u{3}\u{4}\u{14}\0", &["a.csv", "not plain text"]),
    ] {
        Folder::with(&[("a.csv", text)]).run("run a.csv").refuses(words);
    }
}

#[test]
fn mistakes_in_flags() {
    for (flags, word) in [
        ("--bonus -1", "0 to 10,000"),
        ("--bonus 3..1", "write `1..3`"),
        ("--bonus 1,000", "thousands"),
        ("--bonus all", "give a range"),
        ("--circle novice..", "missing"),
        ("--vs warden", "`circle`"),
        ("--karma 2 --karma-dice 1", "`karma`"),
        ("--trials 0", "--trials 0"),
        ("--trials 1,5", "--trials 1,5"),
        ("--precision 0", "--precision 0"),
        ("--precision nan", "--precision nan"),
        ("--seed -1", "--seed -1"),
        ("--threads 0", "--threads"),
        ("--fractions --trials 10", "fractions"),
        ("--format cvs", "csv"),
        ("--format csv,md", "--out"),
        ("--set bonus", "FIELD=VALUES"),
        ("--bonus 0,1 --grid bonus,penalty", "sweeps both"),
        ("--bonus 0,1 --grid bonus,bonus", "two fields"),
        ("--bonus 0,1 --penalty 0,1 --grid bonus,penalty,sucess", "did you mean `success`"),
    ] {
        yesand(&format!("odds {flags}")).refuses(&[word]);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    yesand("odds --bonus 99999999999999999999").refuses(&["0 to 10,000"]);
    yesand("odds --bonus 10000 --karma 1").refuses(&["10,001 net dice"]);
    yesand("odds --bonus 0..9999 --penalty 0..9999 --wounds 0,1").refuses(&["100,000,000 rows"]);
    yesand("odds --bonus 0..500 --penalty 0..500 --grid bonus,penalty").refuses(&["250,000"]);
    yesand("odds --trials 1e13").refuses(&["1,000,000,000,000"]);
    yesand(&format!("odds --bonus 0{}", ",0..9999".repeat(11))).refuses(&["100,000 values"]);
    let folder = Folder::with(&[
        ("many.toml", &"[[roll]]\n".repeat(100_001)),
        ("large.toml", &"#".repeat((16 << 20) + 1)),
    ]);
    folder.run("run many.toml").refuses(&["many.toml:100001", "100,000 sections"]);
    folder.run("run large.toml").refuses(&["16 MiB"]);
    std::fs::File::create(folder.path("huge.csv")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.run("run huge.csv").refuses(&["1 GiB"]);
}

#[test]
fn a_message_carries_no_escape_codes_from_the_file() {
    let run =
        Folder::with(&[("a.csv", "name,circle\nfirst row,\n\u{1b}[2J\u{9b},\u{1b}]0;x\u{7}")])
            .run("run a.csv");
    assert!(
        !run.stderr.contains(|sign: char| sign.is_control() && sign != '\n'),
        "{:?}",
        run.stderr
    );
    run.refuses(&["a.csv:3"]);
}
