use yesand::{Format, Outcome, Questions};

const SCENARIO: &str = r#"
[[roll]]
name = "Climb"
sweep = { bonus = "0..3" }
expect = ["success rises with bonus", "no_and < 20%"]
"#;

fn main() -> Result<(), yesand::Error> {
    let questions = Questions::read("climb.toml", SCENARIO)?;

    let chances = questions.figures("Climb", "success")?;
    assert_eq!(chances[0], Some(0.5));

    let verdicts = questions.check()?;
    assert!(verdicts.iter().all(|verdict| verdict.outcome == Outcome::Holds));

    print!("{}", questions.set("penalty", "1")?.report(Format::Table)?);
    Ok(())
}
