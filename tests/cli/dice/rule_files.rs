//! What rule files can say, and their parameters as fields.

use super::{dice, listed, rules};
use crate::support::{Folder, cells, column};

const TRAIT: &str = r#"
param trait = 8 in [4, 6, 8, 10, 12]
param target = 4

let own = d(trait)!!
let wild = d6!!
output result =
  if own == 1 and wild == 1 then "botch"
  else if max(own, wild) >= target + 4 then "raise"
  else if max(own, wild) >= target then "success"
  else "failure"
"#;

#[test]
fn a_name_is_one_roll_and_a_call_is_a_new_one() {
    assert_eq!(
        listed(&rules(TRAIT, "--fractions --format csv").rows()),
        "botch=1/48 raise=71/288 success=163/288 failure=1/6"
    );
    for (text, odds) in [
        ("let x = d2 x - x", "0=1"),
        ("function f() = d2 f() - f()", "-1=1/4 0=1/2 1=1/4"),
        ("function twice(x) = x + x twice(d2)", "2=1/2 4=1/2"),
        ("function f(n) = let x = d(n) x * x\nf(f(1) + 1)", "1=1/2 4=1/2"),
        ("let x = d2 times(2, x)", "2=1/2 4=1/2"),
        ("let cards = deck([1, 2]) draw(1, cards) - draw(1, cards)", "-1=1/2 1=1/2"),
        ("7 / 2 + 0.25", "15/4=1"),
        ("chance(30%)", "false=7/10 true=3/10"),
        (
            "table t = { ..1: [0, 5]\n 2: [d2, 6]\n else: [3, 7] }\nlet row = t(d4)\nrow[1] + row[2]",
            "5=1/4 7=1/8 8=1/8 10=1/2",
        ),
        ("table t = { 0: 5\n -1: 7\n 1: 9 }\nt(dF)", "5=1/3 7=1/3 9=1/3"),
        (
            "table worth = { \"ace\": 11, else: 2 }\nworth(draw(1, deck([\"ace\", \"two\"], 2)))",
            "2=1/2 11=1/2",
        ),
        (
            "count(draw(2, deck([\"ace hearts\", \"two hearts\", \"ace clubs\"])), \"hearts\")",
            "1=2/3 2=1/3",
        ),
        ("let p = 2d2 count(p, highest(p))", "1=1/2 2=1/2"),
        (
            "process p start s = \"a\" repeat s = if s == \"a\" then d{\"b\", \"c\"} else \"e\" until s != \"b\"\np.s",
            "a=0 b=0 c=1/2 e=1/2",
        ),
    ] {
        assert_eq!(listed(&rules(text, "--fractions --format csv").rows()), odds, "{text}");
    }
}

#[test]
fn parameters_are_set_swept_laid_out_and_tuned() {
    let folder = Folder::with(&[
        ("games/trait.dice", TRAIT),
        (
            "a.toml",
            "[defaults]\ntarget = 6\n[[game]]\ngame = 'games/trait.dice'\nsweep = { trait = '4..8' }\n[[roll]]",
        ),
    ]);
    let rows = folder.run("run a.toml --fractions --format csv").rows();
    let failures: Vec<_> = rows
        .iter()
        .filter(|row| row["outcome"] == "failure")
        .map(|row| cells(row, ["trait", "target", "probability"]))
        .collect();
    assert_eq!(failures, [["4", "6", "61/96"], ["6", "6", "2/3"], ["8", "6", "1/2"]]);
    let grid = folder.run("run games/trait.dice --set trait=all --set target=4,8 --grid trait,target,botch --fractions --format csv").rows();
    assert_eq!(column(&grid, "8"), ["1/24", "1/36", "1/48", "1/60", "1/72"]);
    let tuned =
        folder.run("tune games/trait.dice --vary trait=all --target raise=40% --format csv").rows();
    assert_eq!(cells(&tuned[0], ["trait", "raise"]), ["10", "0.397222222222"]);
    folder.run("run a.toml --set trait=7").refuses(&["one of 4, 6, 8, 10, 12"]);
    folder.run("run a.toml --set target=0..999999999").refuses(&["over 100,000 values"]);
    folder.run("run a.toml --set game=b.dice").refuses(&["cannot be changed"]);
}

#[test]
fn parameters_may_be_truths_words_and_fractions() {
    let text = "param edge = false\nparam pace = \"slow\" in [\"slow\", \"fast\"]\nparam share = 0.5 in -1..1\noutput worth = share * (if pace == \"fast\" then 6 else 3) + edge\noutput roll = d2";
    let rows =
        rules(text, "--set edge=yes --set pace=all --set share=-0.25,1/3 --summary --format csv")
            .rows();
    assert_eq!(column(&rows, "share")[..4], ["-0.25", "-0.25", "1/3", "1/3"]);
    assert_eq!(column(&rows, "mean"), ["0.25", "1.5", "2", "1.5", "-0.5", "1.5", "3", "1.5"]);
    let grid =
        rules(text, "--set pace=slow,Fast --set edge=all --grid pace,edge,worth.mean --format csv")
            .rows();
    assert_eq!(column(&grid, "true"), ["2.5", "4"]);
    rules(text, "--set share=1.5").refuses(&["from -1 to 1"]);
    rules(text, "--set pace=fst").refuses(&["did you mean `fast`"]);
}

#[test]
fn a_condition_that_never_holds_leaves_the_rest_answered() {
    let text = "param least = 2\nlet roll = d2\noutput high = roll given roll >= least\noutput one = roll == 1";
    for flags in ["", "--trials 100"] {
        let rows = rules(text, &format!("--set least=2,3 {flags} --format csv")).rows();
        assert_eq!(column(&rows, "outcome"), ["2", "false", "true", "", "false", "true"]);
        assert_eq!(
            cells(&rows[3], ["output", "method", "reason"]),
            ["high", "", "the condition after `given` never held"]
        );
    }
    assert!(rules(text, "--set least=3").text().contains("No answer: the condition"));
    let folder = Folder::with(&[("a.dice", text), ("b.toml", "[[dice]]\nroll = 'd4'")]);
    assert_eq!(
        folder.run("tune a.dice --vary least=1,2 --target one=50% --format csv").rows()[0]["one.true"],
        "0.5"
    );
    let tuned = folder
        .run("tune b.toml --vary 'roll=2d6,max(d8, d6),3d6' --target mean=5 --format csv")
        .rows();
    assert_eq!(column(&tuned, "roll"), ["max(d8, d6)", "2d6", "3d6"]);
}

#[test]
fn a_file_uses_the_definitions_of_another_once() {
    let folder = Folder::with(&[
        ("core/dice.dice", "param sides = 2\nfunction die() = d(sides)"),
        ("core/pair.dice", "use \"dice.dice\"\noutput pair = die() + die()"),
        ("game.dice", "use \"core\\pair.dice\"\nuse \"core/dice.dice\"\noutput twice = pair * 2"),
    ]);
    assert_eq!(listed(&folder.run("run game.dice --set sides=1 --format csv").rows()), "4=1");
    let files = folder.run("run . --summary --format csv").rows();
    assert_eq!(column(&files, "file"), ["core/pair.dice", "game.dice"]);
    assert_eq!(folder.pipe(TRAIT, "run - --format csv").rows().len(), 4);
}

#[test]
fn typography_and_letter_case_make_no_difference() {
    let typed = "\u{feff}LET Roll = ４D6KH3\u{a0}−\u{a0}1 × 2\r\nOutput r = IF roll ≥ 10 THEN “hit” ELSE ‘miss’\r\n";
    let clean = "let roll = 4d6kh3 - 1 * 2\noutput r = if roll >= 10 then \"hit\" else \"miss\"";
    assert_eq!(rules(typed, "--format csv").text(), rules(clean, "--format csv").text());
    assert_eq!(listed(&dice("-2d2", "--fractions")), "-4=1/4 -3=1/2 -2=1/4");
}

#[test]
fn parameters_settle_what_is_used() {
    let rules = "param twice = false\nparam again in 1..3\nparam sides = 2 + 2 * twice in 2..4\nparam plus() = 0\n\
        function throw() =\n let die = d(sides)\n die + plus()\nlet first = throw()\nlet second = throw()\n\
        output same = first.die == second.die\noutput extra = first - first.die + again when twice";
    let folder = Folder::with(&[("a.dice", rules)]);
    let means = |flags: &str| {
        let rows =
            folder.run(&format!("game a.dice {flags} --summary --fractions --format csv")).rows();
        crate::support::column(&rows, "mean").join(" ")
    };
    assert_eq!(
        [means(""), means("--sides d3"), means("--twice --again 1 --plus d2")],
        ["1/2", "1/3", "1/4 5/2"]
    );
    folder.run("game a.dice --twice").refuses(&["a.dice:2", "`again` is needed"]);
    folder.run("game a.dice --plus sides").refuses(&["`sides` is not known"]);
    folder.run("game a.dice --plus d{\"a\"}").refuses(&["words cannot stand here"]);
    for (rules, words) in [
        ("require d6 > 1 else 'no'\noutput a = 1", "fixed before any die"),
        ("output a = 1 when d6 > 1", "fixed before any die"),
        ("param n = d6 + 1 in 1..9\noutput a = n", "fixed before any die"),
        ("param n = 5 + 5 in 1..9\noutput a = n", "`10` is not a value of `n`"),
        ("output a = 1 when false", "rules this setting out"),
        ("output a = 1 when true\noutput b = a", "`a` is not known"),
        ("function f() = let roll = d6 roll\nlet a = f()\noutput b = a.rol", "did you mean `roll`"),
    ] {
        Folder::with(&[("b.dice", rules)]).run("run b.dice").refuses(&[words]);
    }
}

#[test]
fn a_pool_with_a_plain_value_is_one_roll_in_a_round_and_after_it() {
    let pool = "let v = pool(2d4, d4 + 1)\n";
    for (rest, mean) in [
        ("process p start a = 0 repeat a = sum(v) until d8 > 1\np.a * sum(v)", "76"),
        ("sum(times(2, sum(v))) * sum(v)", "152"),
    ] {
        let rows = super::rules(&format!("{pool}{rest}"), "--summary --format csv").rows();
        assert_eq!(rows[0]["mean"], mean);
    }
}
