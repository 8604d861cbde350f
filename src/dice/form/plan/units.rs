//! The nodes that an output needs, with those that one pool or one process gives taken together.

use crate::dice::form::{Faces, Graph, Id, Node, Pool, Wire};
use rustc_hash::FxHashMap;

/// Where in a unit another is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Here,
    Branch(usize),
    Scope(usize),
}

pub enum Work {
    /// A node of its own: a calculation, a pick or a variable.
    Node,
    Pool(Pool<Wire>),
    /// A process, and those of its variables that matter.
    Process(usize, Vec<usize>),
}

pub struct Unit {
    pub work: Work,
    pub makes: Vec<Id>,
    pub scope: usize,
    /// Places in [`Units::all`].
    pub uses: Vec<(usize, Site)>,
}

pub struct Units<'a> {
    pub graph: &'a Graph,
    /// Each comes after those that it uses, so the output is last.
    pub all: Vec<Unit>,
    /// The unit that repeats each scope.
    pub owners: FxHashMap<usize, usize>,
}

/// Equal for the nodes of one unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kin {
    Node(Id),
    Roll(usize),
    Process(usize),
}

impl<'a> Units<'a> {
    pub fn of(graph: &'a Graph, root: Id) -> Self {
        let (mut is_alive, mut open) = (vec![false; graph.nodes.len()], vec![root]);
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut is_alive[id as usize], true) {
                open.extend(graph.sources(id).into_iter().filter_map(Wire::id));
            }
        }
        let alive = || (0..graph.nodes.len() as Id).filter(|&id| is_alive[id as usize]);
        let leaders = leaders(graph, alive());
        let kin = |id: Id| match &graph.nodes[id as usize].0 {
            Node::Read(fold) => Kin::Roll(leaders[fold.rolls()[0]]),
            Node::End { process, .. } => Kin::Process(*process),
            _ => Kin::Node(id),
        };
        let mut members = FxHashMap::<_, Vec<_>>::default();
        alive().for_each(|id| members.entry(kin(id)).or_default().push(id));

        let mut units = Self { graph, all: Vec::new(), owners: FxHashMap::default() };
        let mut places = FxHashMap::default();
        let mut begin =
            |id| members.remove(&kin(id)).map(|makes| (unit(graph, makes, &is_alive), 0));
        let mut path = Vec::from_iter(begin(root));
        while let Some(((_, wires), next)) = path.last_mut() {
            if let Some(&(id, _)) = wires.get(*next) {
                *next += 1;
                path.extend(begin(id));
            } else if let Some(((mut unit, wires), _)) = path.pop() {
                unit.uses = wires.iter().map(|(id, site)| (places[id], *site)).collect();
                places.extend(unit.makes.iter().map(|&id| (id, units.all.len())));
                let scopes = wires.iter().filter_map(|(_, site)| match site {
                    Site::Scope(scope) => Some((*scope, units.all.len())),
                    _ => None,
                });
                units.owners.extend(scopes);
                units.all.push(unit);
            }
        }
        units
    }

    pub fn node(&self, unit: usize) -> &'a Node {
        &self.graph.nodes[self.all[unit].makes[0] as usize].0
    }
}

/// For each roll, one of those that it is read together with or shares a deck with.
fn leaders(graph: &Graph, alive: impl Iterator<Item = Id>) -> Vec<usize> {
    let (mut leaders, mut decks) = (Vec::from_iter(0..graph.rolls.len()), FxHashMap::default());
    for id in alive {
        let Node::Read(fold) = &graph.nodes[id as usize].0 else { continue };
        let mut rolls = fold.rolls();
        for roll in rolls.clone() {
            rolls.extend(graph.rolls[roll].deck().map(|deck| *decks.entry(deck).or_insert(roll)));
        }
        let joined: Vec<_> = rolls.iter().map(|&roll| leaders[roll]).collect();
        if joined.iter().any(|&leader| leader != joined[0]) {
            leaders
                .iter_mut()
                .filter(|leader| joined.contains(leader))
                .for_each(|leader| *leader = joined[0]);
        }
    }
    leaders
}

/// A unit that does not know its uses yet, and the nodes that those will be.
fn unit(graph: &Graph, makes: Vec<Id>, is_alive: &[bool]) -> (Unit, Vec<(Id, Site)>) {
    let here = |wires: Vec<Wire>| wires.into_iter().map(|wire| (wire, Site::Here));
    let (node, facts) = &graph.nodes[makes[0] as usize];
    let (work, wires): (_, Vec<_>) = match node {
        Node::Op(_, wires, _) => (Work::Node, here(wires.into()).collect()),
        Node::Pick { key, branches, .. } => {
            let branches =
                branches.iter().enumerate().map(|(place, &wire)| (wire, Site::Branch(place)));
            (Work::Node, here(vec![*key]).chain(branches).collect())
        }
        Node::State { .. } => (Work::Node, Vec::new()),
        Node::Read(_) => {
            let folds = makes.iter().filter_map(|&id| match &graph.nodes[id as usize].0 {
                Node::Read(fold) => Some(fold),
                _ => None,
            });
            let mut rolls: Vec<_> = folds.clone().flat_map(|fold| fold.rolls()).collect();
            rolls.sort_unstable();
            rolls.dedup();
            let renumbered = |roll| rolls.partition_point(|&other| other < roll);
            let pool = Pool {
                folds: folds.map(|fold| fold.map(&mut |wire| wire, &renumbered)).collect(),
                rolls: rolls.iter().map(|&roll| graph.rolls[roll].clone()).collect(),
            };
            let templates = pool.rolls.iter().filter_map(|roll| match roll.die.faces {
                Faces::Rolled { scope, result } => Some((result, Site::Scope(scope))),
                _ => None,
            });
            let wires = here(pool.wires()).chain(templates).collect();
            (Work::Pool(pool), wires)
        }
        Node::End { process: index, .. } => {
            let process = &graph.processes[*index];
            let matters = |&place: &usize| is_alive[process.variables[place].state as usize];
            let places: Vec<_> = (0..process.variables.len()).filter(matters).collect();
            let variables = places.iter().map(|&place| &process.variables[place]);
            let round = variables.clone().map(|variable| variable.next).chain([process.is_done]);
            let starts = here(variables.map(|variable| variable.start).collect());
            let wires =
                starts.chain(round.map(|wire| (wire, Site::Scope(process.scope)))).collect();
            (Work::Process(*index, places), wires)
        }
    };
    let wires = wires.into_iter().filter_map(|(wire, site)| Some((wire.id()?, site))).collect();
    (Unit { work, makes, scope: facts.scope, uses: Vec::new() }, wires)
}
