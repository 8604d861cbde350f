//! Each refusal points at its place, and shows a way forward.

use super::{dice, listed, rules};
use crate::support::{Folder, yesand};

#[test]
fn notation_that_tools_read_differently_is_refused_with_spellings_that_work() {
    for (roll, spellings) in [
        ("5d10>6", ["5d10 > 6", "5d10cs>6"]),
        ("2d6r1", ["2d6ro1", "2d6rr1"]),
        ("2d6r<3", ["2d6ro<3", "2d6rr<3"]),
        ("2d6!k1", ["highest(1, 2d6!)", "2d6!!k1"]),
        ("4d6dl1!>=5cs>3", ["count(drop_lowest(1, 4d6!>=5), >3)", "4d6dl1!!>=5cs>3"]),
        ("4d6!!>=7", ["4d6!!cs>=7", "4d6!! >= 7"]),
        ("d6!=6", ["d6 != 6", "d6!6"]),
        ("4d6x5", ["4d6 * 5", "4d6!5"]),
        ("d66", ["d6*10+d6", "d{1..66}"]),
        ("4d6d1", ["4d6dl1", "(4d6)d1"]),
    ] {
        yesand(&format!("dice '{roll}'")).refuses(
            &spellings.map(|spelling| format!("`{spelling}`")).each_ref().map(String::as_str),
        );
        spellings.iter().for_each(|spelling| assert!(dice(spelling, "").len() > 1));
    }
    for roll in ["3d6>=10", "2d20kh1>=15", "d20>5", "4dF>=2", "5d10cs>6>2", "d8!>=4"] {
        assert!(dice(roll, "").len() > 1);
    }
}

#[test]
fn mistakes_are_underlined() {
    for (text, marked, words) in [
        ("3d5junk", "junk", "left over"),
        ("4d6 kh3", "kh3", "no spaces"),
        ("1 + d1!", "d1!", "never ends"),
        ("d2rr<3", "d2rr<3", "never ends"),
        ("d6 / (d4 - 1)", "(d4 - 1)", "can be 0"),
        ("(d4 - 2)d6", "(d4 - 2)", "negative"),
        ("2d0", "0", "no sides"),
        ("10001d6", "10001", "10,000 dice"),
        ("d1000001", "1000001", "1,000,000 sides"),
        ("d6 * 999999999999999999", "d6 * 999999999999999999", "too large"),
        ("1234567890123456789", "1234567890123456789", "too long"),
        ("flor(d6 / 2)", "flor", "`floor`"),
        ("max(3d6)", "max(3d6)", "highest(3d6)"),
        ("highest(d6, d8)", "d6", "highest(1, …)"),
        ("1 < d6 < 5", "1 < d6 <", "`and`"),
        ("if d6 then 1 else 0", "d6", "compare it"),
        ("if d6 > 3 then \"hit\" else 0", "if d6 > 3 then \"hit\" else 0", "a word"),
        ("let attack = d20\natack + 1", "atack", "`attack`"),
        ("function f(x) = f(x)\nf(1)", "f", "none can use itself"),
        ("table t = { 1..3: 1, 5..: 2 }\nt(d6)", "d6", "no row"),
        ("table t = { 1..3: 1, 3..: 2 }\nt(d6)", "3..", "overlaps"),
        ("[1, 2][d3]", "d3", "does not have"),
        ("count(2d{\"hit\", \"miss\"}, \"hitt\")", "\"hitt\"", "did you mean \"hit\""),
        ("draw(3, deck([1, 2]))", "draw(3, deck([1, 2]))", "more cards"),
        ("count(3d6 + 2d8, >= 5)", "3d6 + 2d8", "pool(3d6, 2d8)"),
        ("let r = 4d6 + 1\ndrop_lowest(1, r)", "r", "single value"),
        ("count(5d6, 5-6)", "5-6", "`5..6`"),
        ("d20 in 10..5", "10..5", "backwards"),
        ("let t = 4\n4d6cs>=t+1", "t", "`(t + 1)`"),
        ("let n = 4\nnd6", "nd6", "`(n)d6`"),
        ("d6!>d6!", ">", "`d8! >= 7`"),
        ("output r in [\"a\"] = if d2 == 1 then \"a\" else \"b\"", "r", "leaves out"),
        ("param size = 7 in [4, 6]\nd(size)", "7", "one of 4, 6"),
        ("param size in 1..6\nd(size)", "size", "--set size="),
        ("process p start n = 1 repeat n = n / 2 until n < 1\np.n", "n / 2", "round it"),
    ] {
        for flags in ["", "--fractions", "--trials 1000"] {
            let run = rules(text, flags);
            let lines: Vec<_> = run.stderr.lines().collect();
            let carets = lines
                .iter()
                .position(|line| line.contains('^'))
                .unwrap_or_else(|| panic!("{text}: {}", run.stderr));
            let under = lines[carets - 1]
                .chars()
                .zip(lines[carets].chars())
                .filter(|(_, mark)| *mark == '^');
            assert_eq!(
                String::from_iter(under.map(|(letter, _)| letter)),
                marked,
                "{}",
                run.stderr
            );
            run.refuses(&[words]);
        }
    }
}

#[test]
fn a_mistake_counts_only_where_it_can_be_reached() {
    let guarded = "let n = d3 - 1 let share = 2 / n if n == 0 then 0 else share";
    assert_eq!(listed(&dice(guarded, "")), "0=0.333333333333 1=0.333333333333 2=0.333333333333");
    assert_eq!(dice(guarded, "--trials 100").len(), 3);
    // A simulation would never meet this one.
    yesand("dice '1 / (50d6 - 50)' --trials 100").refuses(&["can be 0"]);
}

#[test]
fn a_mistake_in_a_scenario_is_found_in_its_own_file() {
    let folder = Folder::with(&[
        ("a.toml", "[[dice]]\nname = 'x'\nroll = '2 + 4d6d1'"),
        ("b.toml", "[[game]]\ngame = 'rules/b.dice'\nsweep = { size = '0..2' }"),
        ("rules/b.dice", "param size = 1\noutput roll = d(size)"),
        (
            "c.toml",
            "[[game]]\ngame = 'rules/b.dice'\nsise = 2\n[[game]]\nname = 'y'\n[[game]]\ngame = 'b.dice'\n[[dice]]",
        ),
    ]);
    folder.run("run a.toml").refuses(&["a.toml:3:13"]);
    folder.run("run b.toml").refuses(&["b.dice:2:16", "no sides", "`size = 0`"]);
    folder.run("run c.toml").refuses(&[
        "c.toml:3:1",
        "`size`",
        "names no rule file",
        "no file `b.dice`",
    ]);
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let doubling: String =
        (1..60).map(|n| format!("function f{n}() = f{0}() + f{0}()\n", n - 1)).collect();
    let calls: String = (1..400).map(|n| format!("function f{n}() = f{}()\n", n - 1)).collect();
    let pools: String = (1..60).map(|n| format!("let p{n} = pool(p{0}, p{0})\n", n - 1)).collect();
    for (text, words) in [
        ("(".repeat(100_000), "nested over"),
        ("-".repeat(100_000), "nested over"),
        ("not ".repeat(100_000), "nested over"),
        ("[1]".to_owned() + &"[1]".repeat(100_000), "nested over"),
        ("d6+".repeat(100_000) + "1", "too large"),
        ("#".repeat(2 << 20), "1 MiB"),
        (format!("function f0() = d6\n{doubling}f59()"), "too large"),
        (format!("function f0() = 1\n{doubling}f59()"), "too large"),
        (format!("function f0() = d6\n{calls}f399()"), "too large"),
        (format!("let p0 = d6\n{pools}p59"), "300 parts"),
        ("d{1..99999999999}".into(), "too large"),
        ("times(10000, times(10000, times(10000, d1000000 * d6 > 5)))".into(), "too long to roll"),
        ("1000d1000000!>1".into(), "too long to roll"),
    ] {
        rules(&text, "").refuses(&[words]);
    }
    yesand("dice 10000d1000000 --method exact")
        .refuses(&["too large to solve", "--method simulate"]);
    assert_eq!(
        dice("200d1000000", "--method auto --trials 1000 --summary")[0]["method"],
        "simulated"
    );
    assert_eq!(dice(&("d2+".repeat(2_000) + "0"), "--summary")[0]["mean"], "3000");
}

#[test]
fn files_that_use_each_other_are_refused() {
    let folder = Folder::with(&[
        ("a.dice", "use \"b.dice\"\noutput a = 1"),
        ("b.dice", "use \"a.dice\""),
        ("deep/c.dice", "use \"../deep/c.dice\"\noutput c = 1"),
    ]);
    folder.run("run a.dice").refuses(&["leads back to itself", "b.dice:1:5"]);
    folder.run("run deep/c.dice").refuses(&["circle"]);
}

#[test]
fn more_outcomes_than_memory_holds_are_refused() {
    let outputs = String::from_iter((0..6).map(|place| format!("output o{place} = d1000000\n")));
    super::rules(&outputs, "--method simulate").refuses(&["too many different outcomes"]);
}
