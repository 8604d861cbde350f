//! The bundled games in words, for `list` and `show`.

use crate::dice::RuleFile;
use crate::question::{Detail, Role, Source, Value};

fn read(source: Source) -> RuleFile {
    RuleFile::read(source, &|_| unreachable!("its parts are in it"))
        .expect("the bundled games are valid")
}

pub fn list() -> Detail {
    let mut table = Detail::new(
        "game",
        "Games",
        &[("name", "Name", Role::Name), ("about", "About", Role::Picked)],
    );
    for source in super::names().filter_map(super::find) {
        let name = Value::text_of(source.path.to_string_lossy());
        table.row([name, Value::text_of(read(source).about().unwrap_or_default())]);
    }
    let remark = "`yesand game NAME --help` gives a game's parameters, and `yesand show NAME` its rule file.";
    table.header.remarks.push(remark.into());
    table
}

pub fn parameters(game: Source) -> Detail {
    let columns = [
        ("name", "Parameter", Role::Name),
        ("default", "Default", Role::Picked),
        ("values", "Takes", Role::Picked),
        ("assumed", "Assumed", Role::Picked),
        ("help", "Meaning", Role::Picked),
    ];
    let mut table = Detail::new("parameter", &game.path.to_string_lossy(), &columns);
    for (field, default) in read(game).params() {
        let [name, takes, help] = [&*field.name, &field.takes(), &field.help].map(Value::text_of);
        table.row([name, default.clone(), takes, Value::Flag(field.is_assumed), help]);
    }
    table
}
