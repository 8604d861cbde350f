//! HTML pages and SVG charts, as far as they can be judged without a browser.

use crate::support::{Folder, yesand};

fn titles(arguments: &str) -> Vec<String> {
    let page = yesand(&format!("{arguments} --format html")).text();
    assert!(page.matches("<table").count() >= 1 && page.ends_with("</html>\n"));
    let labels = page.split("aria-label=\"").skip(1);
    labels.map(|rest| rest.split('"').next().unwrap().into()).collect()
}

#[test]
fn each_table_gets_the_charts_that_suit_it() {
    const SPREAD: &str = "The chance of each outcome";
    assert_eq!(titles("odds --bonus 1"), [SPREAD]);
    assert_eq!(titles("odds --bonus 0..4"), ["Success by Bonus", SPREAD]);
    assert_eq!(
        titles("odds --bonus 0..2 --wounds 0..2 --grid bonus,wounds"),
        ["Success by Bonus and Wounds"]
    );
    assert_eq!(titles("dice 3d6 d20"), [SPREAD]);
    assert!(yesand("dice 2d6 --trials 99 --format html").text().contains("Whiskers show"));
}

#[test]
fn markdown_carries_its_charts_as_well_formed_files() {
    let rules = "output result = if d6 > 3 then \"</text><a> & ]]>\" else \"x\u{fffe}\"";
    let folder = Folder::with(&[
        ("a (1) #.toml", "[[roll]]\nsweep = { bonus_tags = [['<script>&'], ['b', 'c']] }"),
        ("b.dice", rules),
    ]);
    folder.run("run . --out out --format md,html --charts").text();
    assert!(folder.read("out/a (1) #.md").contains("](a%20%281%29%20%23.1-1-1.svg)"));
    let charts = folder.list("out").into_iter().filter(|name| name.ends_with(".svg"));
    let words = charts.map(|name| {
        let text = folder.read(&format!("out/{name}"));
        let chart = roxmltree::Document::parse(&text).unwrap();
        String::from_iter(chart.descendants().filter_map(|node| node.text()))
    });
    let words = String::from_iter(words);
    assert!(words.contains("<script>&") && words.contains("</text><a> & ]]>"));
    assert!(!folder.read("out/a (1) #.html").contains("<script"));
}
