//! Parties, paths, evenings and users' own entries, as files and flags spell them.

use crate::support::{Folder, Row, cells, column, fight};

const PARTY: &str = "
[defaults]
plus_on = 4

[[hero]]
name = 'Korag'
discipline = 'warrior'
circle = 'journeyman'
wounds = 1

[[hero]]
name = 'Ana Vey'
discipline = 'thief'
circle = 'novice'
";

fn run(scenario: &str, flags: &str) -> Vec<Row> {
    let scenario = format!("include = ['party.toml']\n{scenario}");
    Folder::with(&[("party.toml", PARTY), ("s.toml", &scenario)])
        .run(&format!("run s.toml --format csv {flags}"))
        .rows()
}

/// The win of the party, spelled out in figures.
fn win(korag: &str, ana: &str, foe: &str) -> String {
    let heroes =
        format!("'journeyman slots=4 karma=4 wounds=1 {korag}' 'novice slots=2 karma=3 {ana}'");
    fight(&format!("--hero {heroes} --foe '{foe}' --plus-on 4"))[0]["win"].clone()
}

#[test]
fn every_way_to_write_a_fighter_means_the_same() {
    let expected = win("", "", "2 journeyman basilisk slots=2");
    for sides in [
        "foe = [{ creature = 'basilisk', count = 2, slots = 2 }]",
        "foe = '2 Basilisks slots=2'\nhero = ['Korag', 'ana vey']",
        "foes = ['basilisk x2, slots = 2']\nhero = 'Korag, Ana Vey'",
        "foe = 'basilisk slots=2; basilisk slots=2'\nhero = [{ name = 'Korag' }, { name = 'Ana Vey', attack = 0 }]",
        "[[fight.foe]]\ncreature = 'Basilisk'\ncount = 2\nslots = 2",
        "foe = '2 stone gazers'\n[[foe]]\nname = 'Stone gazer'\ncircle = 2\nslots = 2",
        "foe = '2 wolves'\n[[creature]]\nname = 'wolf'\ncircle = 'journeyman'\nslots = 2",
        "foe = 'basilisk'\n'foe.count' = 2\n'foe.slots' = 2",
    ] {
        assert_eq!(run(&format!("[[fight]]\n{sides}"), "")[0]["win"], expected, "{sides}");
    }
    for flags in [
        "--foe 2 basilisks slots=2",
        "--hero Korag 'Ana Vey' --foe 'basilisk slots=2' --foe 'basilisk slots=2'",
    ] {
        let rows = Folder::with(&[("party.toml", PARTY)])
            .run(&format!("fight --include party.toml {flags} --format csv"))
            .rows();
        assert_eq!(rows[0]["win"], expected, "{flags}");
    }
}

#[test]
fn paths_reach_every_fighter_or_one() {
    let fight = "[[fight]]\nfoe = ['horse', 'dyre']\n";
    let rows =
        run(&format!("{fight}sweep = {{ 'foe.slots' = '0..1', hero.Korag.attack = [1, 2] }}"), "");
    assert_eq!(column(&rows, "foe.slots"), ["0", "0", "1", "1"]);
    assert_eq!(column(&rows, "hero.Korag.attack"), ["1", "2", "1", "2"]);
    assert_eq!(rows[3]["win"], win("attack=2", "", "horse slots=1; dyre slots=1"));
    // One fighter's path outranks everyone's, in whichever order they come.
    let rows =
        run(fight, "--set hero.2.defense=2 --set hero.defence=1 --set foe.dyre.circle=warden");
    assert_eq!(rows[0]["win"], win("defence=1", "defence=2", "horse; warden dyre"));
    assert_eq!(
        run(fight, "--set stakes.but=1")[0]["win"],
        run(fight, "--set stakes=gritty")[0]["win"]
    );
}

#[test]
fn a_hero_gives_a_roll_its_circle_and_wounds() {
    let scenario = "[defaults]\ncircle = 'master'\nvs = 'novice'\n\
        [[roll]]\n[[roll]]\nhero = 'Korag'\n[[roll]]\nhero = 'Korag'\ncircle = 'warden'\n[[roll]]\nsweep = { hero = 'all' }";
    let rows = run(scenario, "--set bonus=0");
    assert_eq!(column(&rows, "net"), ["3", "0", "1", "0", "0"]);
    assert_eq!(column(&rows, "hero"), ["", "Korag", "Korag", "Korag", "Ana Vey"]);
}

#[test]
fn a_users_talent_is_written_like_the_books() {
    let own = "[[talent]]\nname = 'Dead Eye'\nauto_plus = 1\non = 'attack'\n\
        [[talent]]\nname = 'Fireball'\nkind = 'spell'\ndice = 'circle'\non = 'attack'\n\
        [[fight]]\nfoe = 'warden slots=2'\n\
        sweep = { 'hero.Korag.talents' = ['True Shot', 'Dead Eye', { auto_plus = 1, on = 'attack' }, 'Earth Darts', 'Fireball', []] }";
    let rows = run(own, "");
    let [shot, darts] = ["True Shot", "Earth Darts"]
        .map(|talent| win(&format!("talents={talent}"), "", "warden slots=2"));
    assert_eq!(
        column(&rows, "win"),
        [&shot, &shot, &shot, &darts, &darts, &win("", "", "warden slots=2")]
    );
}

const EVENING: &str = "[[fight]]\nname = 'Gate'\nfoe = 'dyre'\n[[fight]]\nname = 'Crypt'\nafter = 'gate'\nfoe = 'griffin'\n";

#[test]
fn a_later_fight_follows_changes_to_the_earlier_one() {
    let all = run(EVENING, "--set foe.attack=0..1");
    assert_eq!(column(&all, "after"), ["", "", "gate", "gate"]);
    assert_eq!(column(&all[2..], "reached"), column(&all[..2], "win"));
    let alone = run(EVENING, "--set foe.attack=1 --only Crypt");
    assert_eq!(cells(&alone[0], ["win", "karma_left"]), cells(&all[3], ["win", "karma_left"]));
}

#[test]
fn only_the_partys_starting_values_reach_back() {
    let reached = |path| run(&format!("{EVENING}{path}"), "")[1]["reached"].clone();
    assert_eq!(reached("'foe.wounds' = 1"), reached(""));
    assert_eq!(reached("'hero.attack' = 1"), reached(""));
    assert_eq!(reached("'hero.karma' = 0"), run(EVENING, "--set hero.karma=0")[0]["win"]);
}

#[test]
fn house_rules_reach_chases_and_a_list_of_heroes_is_a_default_for_fights_alone() {
    let rows = run(
        "[defaults]\nhero = ['Ana Vey', 'Korag']\n[[chase]]\nobstacles = [1, 1]\n[[roll]]\n[[fight]]\nfoe = 'kue'",
        "--fractions",
    );
    assert_eq!(column(&rows, "success"), ["9/16", "1/2", ""]);
    assert_eq!(column(&rows, "hero"), ["", "", "Ana Vey; Korag"]);
}
