//! Plays every course of a fight, round by round, as the manual words it. It shares no code with
//! the library.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub circle: i32,
    pub slots: i32,
    pub wounds: i32,
    pub karma: i32,
    pub attack: i32,
    pub defence: i32,
    pub attacks: i32,
    pub scale: i32,
    /// A hero's talent or a foe's creature, or nothing.
    pub special: &'static str,
}

#[derive(Clone, Debug)]
pub struct Fight {
    /// The heroes first.
    pub fighters: Vec<Fighter>,
    pub heroes: usize,
    pub first: &'static str,
    pub foes_target: &'static str,
    pub wound_dice: &'static str,
    pub karma_policy: &'static str,
    pub pairs: &'static str,
    pub stakes: [i32; 3],
    pub plus_on: i32,
    pub circle_dice: i32,
    pub blood_magic: bool,
    /// The healing and the Karma gained since the fight before.
    pub rest: [i32; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Now {
    wounds: i32,
    karma: i32,
    is_out: bool,
    /// The talent is at work or, for a charm, used up.
    is_marked: bool,
}

type State = Vec<Now>;
pub type Spread = BTreeMap<State, f64>;

/// A roll's answer, whether it has a "but", and its "ands".
type Outcome = (bool, bool, i32);

#[derive(Clone, Copy, Default)]
struct Roll {
    hero: usize,
    foe: usize,
    is_attack: bool,
    dice: i32,
    auto_plus: i32,
    extra_times: i32,
}

const SCENE: [(&str, i32); 5] = [
    ("Infuse Blade 2", 2),
    ("Wood Skin", 1),
    ("Resist Pain", 1),
    ("Forge Armor", 1),
    ("Inspire Others", 1),
];

fn then(spread: Spread, step: impl Fn(State) -> Spread) -> Spread {
    let mut after = Spread::new();
    for (state, chance) in spread {
        step(state)
            .into_iter()
            .for_each(|(next, more)| *after.entry(next).or_default() += chance * more);
    }
    after
}

fn surely(state: State) -> Spread {
    [(state, 1.0)].into()
}

impl Fight {
    fn has(&self, state: &State, hero: usize, talent: &str) -> bool {
        self.fighters[hero].special == talent && state[hero].is_marked
    }

    fn slots(&self, state: &State, who: usize) -> i32 {
        self.fighters[who].slots + i32::from(self.has(state, who, "Wood Skin"))
    }

    fn standing(&self, state: &State, are_heroes: bool) -> Vec<usize> {
        (0..state.len())
            .filter(|&who| (who < self.heroes) == are_heroes && !state[who].is_out)
            .collect()
    }

    fn is_over(&self, state: &State) -> bool {
        self.standing(state, true).is_empty() || self.standing(state, false).is_empty()
    }

    fn outcomes(&self, net: i32, auto_plus: i32) -> Vec<(Outcome, f64)> {
        let sign = if net > 0 { f64::from(7 - self.plus_on) / 6.0 } else { 1.0 / 3.0 };
        let mut by_signs = vec![1.0];
        for _ in 0..net.abs() {
            let (without, with) = (by_signs.iter().chain(&[0.0]), [0.0].iter().chain(&by_signs));
            by_signs = without
                .zip(with)
                .map(|(without, with)| without * (1.0 - sign) + with * sign)
                .collect();
        }
        let mut outcomes = BTreeMap::new();
        for (rolled, chance) in (0..).zip(by_signs) {
            let signs: i32 = auto_plus + net.signum() * rolled;
            let pairs =
                if self.pairs == "one" { (signs.abs() / 2).min(1) } else { signs.abs() / 2 };
            for face in 1..=6 {
                let face = face + i32::from(signs > 0 && face % 2 == 1)
                    - i32::from(signs < 0 && face % 2 == 0);
                let outcome = (
                    face % 2 == 0,
                    face == 2 || face == 5,
                    i32::from(face == 1 || face == 6) + pairs,
                );
                *outcomes.entry(outcome).or_default() += chance / 6.0;
            }
        }
        outcomes.into_iter().collect()
    }

    /// `spent` is the Karma that has gone into this roll, `bought` of it for dice.
    fn odds(&self, state: &State, roll: Roll, spent: i32, bought: i32) -> Vec<(Outcome, f64)> {
        let (hero, foe) = (self.fighters[roll.hero], self.fighters[roll.foe]);
        let has = |talent| i32::from(self.has(state, roll.hero, talent));
        let mut net =
            roll.dice + (hero.circle - foe.circle) * self.circle_dice + hero.scale - foe.scale;
        net += if roll.is_attack {
            hero.attack - foe.defence + 2 * has("Infuse Blade 2")
        } else {
            hero.defence - foe.attack
        };
        net += (0..self.heroes)
            .filter(|&other| other != roll.hero && self.has(state, other, "Inspire Others"))
            .count() as i32;
        net -= i32::from(self.wound_dice != "none")
            * (1 - has("Resist Pain"))
            * state[roll.hero].wounds;
        net += i32::from(self.wound_dice == "both") * state[roll.foe].wounds;
        net += if foe.special == "mindslug" { -spent } else { bought };
        self.outcomes(net, roll.auto_plus + i32::from(!roll.is_attack) * has("Forge Armor"))
    }

    fn resolve(&self, mut state: State, roll: Roll, (yes, but, ands): Outcome) -> State {
        let (winner, loser) = if yes { (roll.hero, roll.foe) } else { (roll.foe, roll.hero) };
        let ([hit, for_and, for_but], is_hit) = (self.stakes, yes == roll.is_attack);
        state[loser].is_out = is_hit && state[loser].wounds == self.slots(&state, loser);
        let times = 1 + i32::from(yes) * roll.extra_times;
        for (who, wounds) in [
            (loser, (i32::from(is_hit) * hit + ands * for_and) * times),
            (winner, i32::from(but) * for_but),
        ] {
            state[who].wounds = self.slots(&state, who).min(state[who].wounds + wounds);
        }
        state
    }

    /// One roll under a fixed policy. `after` hears the answer.
    fn roll(
        &self,
        mut state: State,
        roll: Roll,
        cost: i32,
        after: impl Fn(State, bool) -> Spread,
    ) -> Spread {
        state[roll.hero].karma -= cost;
        let mut ends = Spread::new();
        let mut end = |state: &State, outcome: Outcome, chance: f64| {
            for (next, more) in after(self.resolve(state.clone(), roll, outcome), outcome.0) {
                *ends.entry(next).or_default() += chance * more;
            }
        };
        for (outcome, chance) in self.odds(&state, roll, cost, 0) {
            if outcome.0 || self.karma_policy == "never" || state[roll.hero].karma == 0 {
                end(&state, outcome, chance);
                continue;
            }
            let mut poorer = state.clone();
            poorer[roll.hero].karma -= 1;
            self.odds(&state, roll, cost + 1, 0)
                .into_iter()
                .for_each(|(second, more)| end(&poorer, second, chance * more));
        }
        ends
    }

    fn strike(&self, mut state: State, hero: usize, mut cost: i32) -> Spread {
        let Some(&foe) = self.standing(&state, false).first() else { return surely(state) };
        let (mut roll, Now { karma, is_marked, .. }) =
            (Roll { hero, foe, is_attack: true, ..Roll::default() }, state[hero]);
        match self.fighters[hero].special {
            "True Shot" if karma > 0 => (cost, roll.auto_plus) = (1, 1),
            "Hail of Arrows 2" if karma > 1 => (cost, roll.extra_times) = (2, 1),
            "Desperate Blow" if karma > 0 && !is_marked => {
                (cost, roll.auto_plus, state[hero].is_marked) = (1, 2, true)
            }
            "Maneuver" if is_marked => {
                (roll.dice, state[hero].is_marked) = (self.fighters[hero].circle, false)
            }
            _ => {}
        }
        self.roll(state, roll, cost, |state, _| surely(state))
    }

    fn hero_acts(&self, mut state: State, hero: usize) -> Spread {
        let Fighter { special, attacks, .. } = self.fighters[hero];
        state[hero].is_marked &= special != "Acrobatics";
        if special == "Maneuver" && !state[hero].is_marked && state[hero].karma > 0 {
            (state[hero].karma, state[hero].is_marked) = (state[hero].karma - 1, true);
            return surely(state);
        }
        let spread = (0..attacks)
            .fold(surely(state), |spread, _| then(spread, |state| self.strike(state, hero, 0)));
        then(spread, |state| match (special, state[hero].karma) {
            ("Second Attack", 1..) => self.strike(state, hero, 1),
            ("Multi-Strike 2", 2..) => {
                then(self.strike(state, hero, 2), |state| self.strike(state, hero, 0))
            }
            _ => surely(state),
        })
    }

    fn defend(&self, mut state: State, hero: usize, foe: usize) -> Spread {
        let Fighter { special, circle, .. } = self.fighters[hero];
        let pays = state[hero].karma > 0
            && (special == "Riposte" || special == "Acrobatics" && !state[hero].is_marked);
        state[hero].is_marked |= pays && special == "Acrobatics";
        let roll = Roll {
            hero,
            foe,
            dice: circle * i32::from(self.has(&state, hero, "Acrobatics")),
            ..Roll::default()
        };
        self.roll(state, roll, pays.into(), |mut state, yes| {
            state[hero].is_marked &= yes || special != "Maneuver";
            match pays && yes && special == "Riposte" {
                true => {
                    self.roll(state, Roll { is_attack: true, ..roll }, 0, |state, _| surely(state))
                }
                false => surely(state),
            }
        })
    }

    /// Whom a foe's `nth` attack may be against.
    fn victims(&self, state: &State, foe: usize, nth: i32) -> Vec<usize> {
        let mut victims = self.standing(state, true);
        let fury = match self.fighters[foe].special {
            "cadaver man" if state[foe].wounds > 0 => 4,
            "brithan" if victims.len() > 1 => 2,
            "squirrel"
                if state[..self.heroes].iter().any(|hero| hero.wounds > 0 || hero.is_out) =>
            {
                2
            }
            _ => 0,
        };
        let attacks = !state[foe].is_out && nth < self.fighters[foe].attacks.max(fury);
        victims.truncate(if !attacks {
            0
        } else if self.foes_target == "first" {
            1
        } else {
            usize::MAX
        });
        victims
    }

    fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.fighters.len()).collect();
        order.rotate_left(if self.first == "foes" { self.heroes } else { 0 });
        order
    }

    fn acts(&self, state: State, who: usize) -> Spread {
        if self.is_over(&state) || state[who].is_out {
            return surely(state);
        } else if who < self.heroes {
            return self.hero_acts(state, who);
        }
        let attack = |state: State, nth| {
            let victims = self.victims(&state, who, nth);
            let mut ends = if victims.is_empty() { surely(state.clone()) } else { Spread::new() };
            for (end, chance) in
                victims.iter().flat_map(|&hero| self.defend(state.clone(), hero, who))
            {
                *ends.entry(end).or_default() += chance / victims.len() as f64;
            }
            ends
        };
        (0..4).fold(surely(state), |spread, nth| then(spread, |state| attack(state, nth)))
    }

    /// Everyone as they come to the fight, before the scene's effects are paid for.
    fn arrive(&self, before: Option<&State>) -> State {
        let now = |(who, fighter): (usize, &Fighter)| match before
            .filter(|_| who < self.heroes)
            .map(|before| before[who])
        {
            None => Now { wounds: fighter.wounds, karma: fighter.karma, ..Now::default() },
            Some(Now { is_out: true, .. }) => {
                Now { wounds: fighter.slots, is_out: true, ..Now::default() }
            }
            Some(Now { wounds, karma, is_marked, .. }) => Now {
                wounds: (wounds - self.rest[0]).clamp(0, fighter.slots),
                karma: karma + self.rest[1],
                is_out: false,
                is_marked: is_marked && fighter.special == "Desperate Blow",
            },
        };
        self.fighters.iter().enumerate().map(now).collect()
    }

    fn prepare(&self, mut state: State) -> State {
        for (now, fighter) in state.iter_mut().zip(&self.fighters) {
            if let Some((_, cost)) =
                SCENE.iter().find(|(name, cost)| *name == fighter.special && *cost <= now.karma)
            {
                (now.karma, now.is_marked) = (now.karma - cost, true);
            }
        }
        state
    }

    /// The ends, and win, all_standing, rounds, wounds_taken, heroes_out and karma_spent.
    pub fn play(&self, before: Option<Spread>) -> (Spread, [f64; 6]) {
        let starts = before.map_or(surely(self.arrive(None)), |ends| {
            then(ends, |end| surely(self.arrive(Some(&end))))
        });
        let mean = |spread: &Spread, of: &dyn Fn(&[Now]) -> i32| -> f64 {
            spread.iter().map(|(state, chance)| chance * f64::from(of(&state[..self.heroes]))).sum()
        };
        let (mut live, mut ends, mut rounds) =
            (then(starts.clone(), |state| surely(self.prepare(state))), Spread::new(), 0.0);
        loop {
            live.extract_if(.., |state, _| self.is_over(state))
                .for_each(|(end, chance)| *ends.entry(end).or_default() += chance);
            live.retain(|_, chance| *chance > 1e-16);
            if live.is_empty() {
                break;
            }
            rounds += live.values().sum::<f64>();
            live = self
                .order()
                .into_iter()
                .fold(live, |live, who| then(live, |state| self.acts(state, who)));
        }
        let out = |party: &[Now]| party.iter().filter(|hero| hero.is_out).count() as i32;
        let rise = |of: fn(&Now) -> i32| {
            mean(&ends, &|party| party.iter().map(of).sum())
                - mean(&starts, &|party| party.iter().map(of).sum())
        };
        let [win, all_standing] = [self.heroes as i32, 1]
            .map(|fewer_than| mean(&ends, &|party| (out(party) < fewer_than).into()));
        let measures = [
            win,
            all_standing,
            rounds,
            rise(|hero| hero.wounds),
            mean(&ends, &out),
            -rise(|hero| hero.karma),
        ];
        (ends, measures)
    }

    /// The best chance to win, by trying every choice at every roll until the values settle. Of the
    /// talents that are not for the scene it knows True Shot.
    pub fn best(&self) -> f64 {
        self.values(&self.prepare(self.arrive(None)), &mut BTreeMap::new())[0]
    }

    /// The value of a state before each attack of the round.
    fn values(&self, state: &State, known: &mut BTreeMap<State, Vec<f64>>) -> Vec<f64> {
        let most = |who: usize| if who < self.heroes { self.fighters[who].attacks } else { 4 };
        let turns: Vec<_> = self
            .order()
            .into_iter()
            .flat_map(|who| (0..most(who)).map(move |nth| (who, nth)))
            .collect();
        if self.is_over(state) {
            return vec![f64::from(self.standing(state, false).is_empty()); turns.len()];
        } else if let Some(values) = known.get(state) {
            return values.clone();
        }
        let rolls = |(turn, &(who, nth)): (usize, &(usize, i32))| {
            let rolls: Vec<_> = match who < self.heroes {
                true if state[who].is_out => Vec::new(),
                true => vec![Roll {
                    hero: who,
                    foe: self.standing(state, false)[0],
                    is_attack: true,
                    ..Roll::default()
                }],
                false => self
                    .victims(state, who, nth)
                    .into_iter()
                    .map(|hero| Roll { hero, foe: who, ..Roll::default() })
                    .collect(),
            };
            let mut value = |next: State| {
                (next != *state).then(|| self.values(&next, known)[(turn + 1) % turns.len()])
            };
            rolls.into_iter().map(|roll| self.choices(state, roll, &mut value)).collect::<Vec<_>>()
        };
        let choices: Vec<_> = turns.iter().enumerate().map(rolls).collect();
        let (mut values, mut top) = (vec![0.0; turns.len()], -1.0);
        while values[0] > top + 1e-15 {
            top = values[0];
            for (turn, rolls) in choices.iter().enumerate().rev() {
                let next = values[(turn + 1) % turns.len()];
                let worth = |(steps, again): &Choice| {
                    steps
                        .iter()
                        .map(|(chance, value)| chance * value.unwrap_or(next).max(*again))
                        .sum()
                };
                let best =
                    rolls.iter().map(|choices| choices.iter().map(worth).fold(0.0, f64::max));
                values[turn] =
                    if rolls.is_empty() { next } else { best.sum::<f64>() / rolls.len() as f64 };
            }
        }
        known.insert(state.clone(), values.clone());
        values
    }

    fn choices(
        &self,
        state: &State,
        roll: Roll,
        value: &mut dyn FnMut(State) -> Option<f64>,
    ) -> Vec<Choice> {
        let (now, slots) = (state[roll.hero], self.slots(state, roll.hero));
        let free = if self.blood_magic { slots - now.wounds } else { 0 };
        let shots = i32::from(roll.is_attack && self.fighters[roll.hero].special == "True Shot")
            .min(now.karma);
        let mut choices = Vec::new();
        for (shot, dice) in
            (0..=shots).flat_map(|shot| (0..=now.karma - shot).map(move |dice| (shot, dice)))
        {
            for (blood, blood_reroll) in
                (0..=free).flat_map(|blood| (0..=blood.min(1)).map(move |reroll| (blood, reroll)))
            {
                let (roll, bought) =
                    (Roll { auto_plus: shot, ..roll }, dice + blood - blood_reroll);
                let mut steps = |rerolls: i32| {
                    let step = |(outcome, chance)| {
                        let mut next = self.resolve(state.clone(), roll, outcome);
                        next[roll.hero].wounds = slots.min(next[roll.hero].wounds + blood);
                        next[roll.hero].karma -= shot + dice + rerolls * (1 - blood_reroll);
                        (chance, value(next))
                    };
                    self.odds(state, roll, shot + bought + rerolls, bought)
                        .into_iter()
                        .map(step)
                        .collect::<Vec<_>>()
                };
                let retry = if blood_reroll == 1 || shot + dice < now.karma {
                    steps(1)
                } else {
                    Vec::new()
                };
                choices.push((
                    steps(0),
                    retry.iter().map(|(chance, value)| chance * value.unwrap()).sum(),
                ));
            }
        }
        choices
    }
}

/// Each outcome's chance and value, which is none if nothing changes; and the value of a reroll.
type Choice = (Vec<(f64, Option<f64>)>, f64);
