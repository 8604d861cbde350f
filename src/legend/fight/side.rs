//! One side's fighters, with the roster's figures filled in and their mistakes found.

use super::fields::FightField::{self, Hero};
use crate::legend::roster::fighter::{FighterField, MAX_SIDE, Sheet};
use crate::legend::roster::power::Powers;
use crate::legend::roster::talent::{Helps, Lasts, On, Talent};
use crate::question::spelling::{counted, quoted};
use crate::question::{Inputs, Mistake, Objection, Record};

const MAX_TALENTS: usize = 12;

#[derive(Clone)]
pub struct Fighter {
    /// No two on a side have the same.
    pub name: String,
    pub record: Record,
    /// Its place in the list that it was given in. Copies share one.
    pub item: usize,
    pub circle: i32,
    pub scale: i32,
    pub slots: i32,
    pub wounds: i32,
    pub karma: i32,
    pub attack: i32,
    pub defence: i32,
    pub attacks: i32,
    pub powers: Powers,
    pub talents: Vec<(String, Talent)>,
}

pub fn side(inputs: Inputs, field: FightField) -> Result<Vec<Fighter>, Objection> {
    let (records, side) = (inputs.records(field), if field == Hero { "heroes" } else { "foes" });
    let total: i64 = records.iter().map(|record| i64::from(Sheet(record).count())).sum();
    if total == 0 {
        let help = match field {
            Hero => {
                "list them, as in `--hero 'journeyman warrior'` or, in a file, with a `[[hero]]` for each"
            }
            _ => {
                "list them, as in `--foe '2 cadaver man slots=2'` or, in a file, `foe = [\"2 cadaver man slots=2\"]`"
            }
        };
        return Err(Objection::new(
            [field],
            Mistake::new(format!("this fight has no {side}"), help),
        ));
    } else if total > MAX_SIDE {
        let mistake = Mistake::new(
            format!("this fight has {total} {side}"),
            format!("a side may have {MAX_SIDE}"),
        );
        return Err(Objection::new([field], mistake));
    }
    let mut fighters = Vec::new();
    for (item, record) in records.iter().enumerate() {
        let fighter =
            Fighter::read(record, item).map_err(|mistake| Objection::at(field, item, mistake))?;
        if field == Hero
            && !record.name().is_empty()
            && records[..item].iter().any(|other| other.name() == record.name())
        {
            let mistake = Mistake::new(
                format!("{} is listed twice", fighter.name),
                "list each hero once, or give a `count`",
            );
            return Err(Objection::at(field, item, mistake));
        }
        fighters.extend(std::iter::repeat_n(fighter, Sheet(record).count() as usize));
    }
    let names: Vec<_> = fighters.iter().map(|fighter| fighter.name.clone()).collect();
    for (place, fighter) in fighters.iter_mut().enumerate() {
        let namesakes =
            |names: &[String]| names.iter().filter(|name| **name == fighter.name).count();
        if namesakes(&names) > 1 {
            fighter.name = format!("{} #{}", fighter.name, namesakes(&names[..=place]));
        }
    }
    Ok(fighters)
}

impl Fighter {
    fn read(record: &Record, item: usize) -> Result<Self, Mistake> {
        let (sheet, inputs) = (Sheet(record), record.inputs());
        let (name, wounds) = (sheet.name(item + 1), inputs.count(FighterField::Wounds));
        let circle = sheet.circle().ok_or_else(|| {
            let whose = if inputs.has(FighterField::Vehicle) { "its crew's " } else { "" };
            let help = format!("give {whose}`circle`: novice, journeyman, warden or master");
            Mistake::new(format!("{} has no Circle", quoted(&name)), help)
        })?;
        let slots = sheet.slots().ok_or_else(|| {
            let why = match sheet.bodies().next() {
                Some(_) => "the book does not print them, so choose",
                None => "give a `discipline`, or",
            };
            let help = format!("{why} `slots`, as in `slots=2`; with 0, one Yes takes it out");
            Mistake::new(format!("{} has no Wound slots", quoted(&name)), help)
        })?;
        if wounds > slots {
            let [wounds, slots] =
                [counted(wounds, "Wound", "Wounds"), counted(slots, "slot", "slots")];
            let message = format!("{} has {wounds}, but only {slots}", quoted(&name));
            return Err(Mistake::new(message, "give fewer `wounds` or more `slots`"));
        }
        Ok(Self {
            talents: talents(inputs.records(FighterField::Talents), circle)?,
            name,
            record: record.clone(),
            item,
            circle,
            scale: sheet.scale(),
            slots,
            wounds,
            karma: sheet.karma(),
            attack: inputs.count(FighterField::Attack),
            defence: inputs.count(FighterField::Defence),
            attacks: inputs.get(FighterField::Attacks).unwrap_or(1),
            powers: Powers::of(sheet.powers(), circle),
        })
    }

    pub fn key(&self) -> [i32; 8] {
        [
            self.circle,
            self.scale,
            self.slots,
            self.wounds,
            self.karma,
            self.attack,
            self.defence,
            self.attacks,
        ]
    }
}

fn talents(records: &[Record], circle: i32) -> Result<Vec<(String, Talent)>, Mistake> {
    let mut talents: Vec<(String, Talent)> = Vec::new();
    for record in records {
        let talent = Talent::read(record, Some(circle), i32::MAX)?;
        let name: String = Some(record.name())
            .filter(|name| !name.is_empty())
            .map_or_else(|| record.spelled().into(), Into::into);
        let is_scene = talent.lasts == Lasts::Scene;
        let (is_counter, is_prepared) = (talent.is_counter(), talent.is_prepared());
        let fault = match talent {
            _ if talents.iter().any(|(other, same)| *other == name && *same == talent) => {
                Some(("is listed twice", "list it once"))
            }
            Talent { on: On::Other, .. } => None,
            Talent { effect, helps, .. }
                if !is_scene
                    && (effect.slots > 0 || effect.frees_spells || helps == Helps::Companions) =>
            {
                Some((
                    "gives slots, free spells or help to all companions for less than a scene, which is not modelled",
                    "give it `lasts = \"scene\"`",
                ))
            }
            Talent { helps: Helps::Ally, on, .. } if !is_scene && on != On::Attack => Some((
                "helps an ally for less than a scene, which is modelled only for attacks",
                "give it `on = \"attack\"`",
            )),
            Talent { effect, .. }
                if is_counter && (is_scene || is_prepared || effect.attacks > 1) =>
            {
                Some((
                    "is not modelled: a block can earn one counterattack, paid for each time",
                    "give it `attacks = 1` and `lasts = \"roll\"`",
                ))
            }
            Talent { cost: 0, .. } if !is_scene && (is_counter || is_prepared) => {
                Some(("is not modelled without a cost", "give it a `cost` of 1 or more"))
            }
            _ => None,
        };
        if let Some((fault, help)) = fault {
            return Err(Mistake::new(format!("{} {fault}", quoted(&name)), help));
        }
        talents.push((name, talent));
    }
    if talents.iter().filter(|(_, talent)| talent.on != On::Other).count() > MAX_TALENTS {
        let message = format!("a hero may bring {MAX_TALENTS} talents to bear in a fight");
        return Err(Mistake::new(message, "list only those that the hero will use"));
    }
    Ok(talents)
}
