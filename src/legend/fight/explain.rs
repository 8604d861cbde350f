//! A fight in words: who is in it, and what its figures rest on.

use super::hero::{Hero, members};
use super::setup::{Setup, Stakes, WoundDice};
use super::side::Fighter;
use super::stage::Bout;
use crate::legend::encounter::Policy;
use crate::legend::house::OFFSET;
use crate::legend::roster::fighter::{FighterField, Sheet};
use crate::legend::roster::power;
use crate::legend::roster::talent::{Kind, On};
use crate::legend::terms::circle_label;
use crate::question::spelling::{counted, listed};
use crate::question::{Assumption, Explanation};

pub fn explain(bout: &Bout) -> Explanation {
    let setup = &bout.setup;
    let mut sides = Vec::new();
    for (side, fighters, is_party) in
        [("Heroes:", &setup.heroes, true), ("Foes:", &setup.foes, false)]
    {
        let groups = fighters.chunk_by(|a, b| a.item == b.item);
        sides.push((side.into(), groups.map(|copies| describe(copies, is_party, setup)).collect()));
    }
    Explanation { lists: sides, remarks: setup.house.remarks().collect(), ..Explanation::default() }
}

fn describe(copies: &[Fighter], is_hero: bool, setup: &Setup) -> String {
    let (fighter, sheet) = (&copies[0], Sheet(&copies[0].record));
    let name = if copies.len() > 1 {
        format!("{} × {}", copies.len(), sheet.name(fighter.item + 1))
    } else {
        fighter.name.clone()
    };
    let calling = sheet.calling().filter(|_| !fighter.record.name().is_empty());
    let is_fresh = !is_hero || setup.after.is_none();
    let dice = |what: &str, dice: i32| (dice != 0).then(|| format!("{what} {dice:+}"));
    let facts = [
        Some(
            [circle_label(fighter.circle)].into_iter().chain(calling).collect::<Vec<_>>().join(" "),
        ),
        (fighter.scale > 0).then(|| format!("Scale {}", fighter.scale)),
        Some(counted(fighter.slots, "slot", "slots")),
        (fighter.wounds > 0 && is_fresh).then(|| counted(fighter.wounds, "Wound", "Wounds")),
        (is_hero && is_fresh).then(|| format!("{} Karma", fighter.karma)),
        dice("attack", fighter.attack),
        dice("defence", fighter.defence),
        (fighter.attacks != 1).then(|| counted(fighter.attacks, "attack", "attacks")),
    ];
    let mut text =
        format!("{name}: {}.", facts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    let talents = fighter.record.inputs().records(FighterField::Talents);
    let talents: Vec<_> = talents.iter().map(|talent| talent.spelled()).collect();
    if !talents.is_empty() {
        text += &format!(" With {}.", listed(&talents));
    }
    let tags: Vec<_> = sheet.tags().collect();
    if !tags.is_empty() {
        text += &format!(" Tags, which give no dice here: {}.", tags.join("; "));
    }
    text
}

/// The model's choices that bear on this fight.
pub fn assumptions(bout: &Bout) -> Vec<Assumption> {
    let setup = &bout.setup;
    let has_karma = bout.heroes.iter().any(|hero| hero.karma[1] > 0);
    let first = match setup.foes_go_first {
        true => "The foes act first (first = foes).",
        false => "The heroes act first (first = heroes).",
    };
    let target = match setup.foes_pick_first {
        true => "Foes attack the first standing hero (foes_target = first).",
        false => "Foes attack any standing hero (foes_target = random).",
    };
    let wound_dice = match setup.wound_dice {
        WoundDice::Both => {
            "Both sides' Wounds give dice, so a foe's slots beyond the first few add rounds but little danger (wound_dice = both)."
        }
        WoundDice::Own => "Only a hero's own Wounds give dice (wound_dice = own).",
        WoundDice::None => "Wounds give no dice (wound_dice = none).",
    };
    let blood = match setup.policy {
        Policy::Optimal => {
            "A hero may take a Wound for a die or a reroll, declared before the roll (blood_magic = true)."
        }
        _ => "Only karma_policy = optimal uses blood magic.",
    };
    let said = [
        Some(Assumption::worded("after", start(setup))),
        Some(Assumption::new("first", first)),
        (setup.heroes.len() > 1).then_some(Assumption::new("foes_target", target)),
        Some(Assumption::new("wound_dice", wound_dice)),
        Some(Assumption::worded("stakes", stakes(setup.stakes))),
        (has_karma || setup.blood_magic).then(|| setup.policy.assumption()),
        setup.blood_magic.then_some(Assumption::new("blood_magic", blood)),
        (setup.stakes.and > 0).then(|| setup.house.reading_of_pairs()),
    ];
    let talents = bout.heroes.iter().flat_map(|hero| talents(hero, setup.after.is_some()));
    said.into_iter().flatten().chain(talents).chain(powers(setup)).collect()
}

fn start(setup: &Setup) -> String {
    let has_break = setup.healing + setup.karma_gained > 0;
    let Some(earlier) = &setup.after else {
        let start = match setup.heroes.iter().any(|hero| hero.wounds > 0) {
            true => "The party starts with the Wounds given, and is otherwise rested.",
            false => "The party starts rested.",
        };
        return format!(
            "{start}{}",
            if has_break {
                " Healing and Karma gained count only after another fight."
            } else {
                ""
            }
        );
    };
    let between = if has_break { ", with the healing and Karma gained between them" } else { "" };
    format!(
        "The party is not rested: it goes on from \"{earlier}\"{between}. Those who are out stay out, and a party that is beaten before does not win."
    )
}

fn stakes(stakes: Stakes) -> String {
    let hit = counted(stakes.hit, "Wound", "Wounds");
    let parts = [
        Some(format!("A hit deals {hit}")),
        (stakes.and > 0).then(|| format!("each \"and\" {} to the loser", stakes.and)),
        (stakes.but > 0).then(|| format!("a \"but\" {} to the winner", stakes.but)),
    ];
    format!(
        "{} (stakes = {}).",
        parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        stakes.name()
    )
}

fn talents(hero: &Hero, is_later: bool) -> Vec<Assumption> {
    let own = |is_one: &dyn Fn(&super::hero::Boon) -> bool| {
        hero.those(|boon| boon.giver.is_none() && is_one(boon))
    };
    let scene = own(&|boon| boon.is_scene());
    let general = [
        (
            scene != 0,
            "Effects for the scene are paid for beforehand in the order listed, as far as Karma allows.",
        ),
        (
            own(&|boon| !boon.is_scene()) != 0,
            "Shorter effects are used while Karma lasts or, under optimal, when best.",
        ),
        (
            own(&|boon| boon.talent.kind == Kind::Spell && !boon.talent.is_attack_spell()) != 0,
            "A spell that is no attack is cast without a roll or an action.",
        ),
        (
            own(&|boon| boon.talent.has_fatal_surplus) != 0,
            "Wounds in borrowed slots are fatal unless healed after the fight; that shows only in a fight that follows.",
        ),
        (hero.depatterning > 0, "Each charm beyond a hero's slots is a penalty die on every roll."),
    ];
    let mut said: Vec<_> = general
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, text)| Assumption::new("talents", text))
        .collect();
    said.extend((own(&|boon| boon.talent.effect.auto_plus > 0) != 0).then_some(OFFSET));
    let too_dear =
        scene & !hero.always | own(&|boon| !boon.is_scene() && hero.karma[1] < boon.talent.cost);
    for boon in members(too_dear).filter(|&boon| !is_later && hero.price(boon, hero.always) > 0) {
        let text = format!(
            "Where {} has too little Karma for {}, it is left unused.",
            hero.fighter.name, hero.boons[boon].name
        );
        said.push(Assumption::worded("talents", text));
    }
    let idle = hero.fighter.talents.iter().filter(|(_, talent)| talent.on == On::Other);
    said.extend(idle.map(|(name, _)| {
        Assumption::worded(
            "talents",
            format!("{name} changes no attack or defence, and plays no part."),
        )
    }));
    said
}

fn powers(setup: &Setup) -> Vec<Assumption> {
    let mut said = Vec::new();
    for (fighters, apply) in [(&setup.heroes, false), (&setup.foes, true)] {
        for sheet in
            fighters.chunk_by(|a, b| a.item == b.item).map(|copies| Sheet(&copies[0].record))
        {
            let (owner, mut left_out) = (sheet.calling().unwrap_or("creature"), Vec::new());
            for power in sheet.powers() {
                match power::effect(power).filter(|_| apply) {
                    Some(effect) => {
                        said.push(format!("The {owner}'s {} applies: {effect}.", power.name()))
                    }
                    None => left_out.push(power.name()),
                }
            }
            said.extend(
                (!left_out.is_empty())
                    .then(|| format!("Not modelled: the {owner}'s {}.", listed(&left_out))),
            );
        }
    }
    said.into_iter().map(|text| Assumption::worded("powers", text)).collect()
}
