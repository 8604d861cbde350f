//! `yesand schema`, `completions` and `man`: help for editors and shells.

use super::Ending;
use super::stdout::print;
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;
use std::io;

const SCHEMA: &str = "\
An editor with TOML support uses it for a scenario whose first line is `#:schema yesand.schema.json`.

Examples:
  yesand schema > yesand.schema.json";

const COMPLETIONS: &str = "\
Examples:
  yesand completions bash > ~/.local/share/bash-completion/completions/yesand
  yesand completions fish > ~/.config/fish/completions/yesand.fish
  yesand completions zsh > ~/.zfunc/_yesand
  yesand completions powershell >> $PROFILE";

const MAN: &str = "\
Examples:
  yesand man | man -l -
  yesand man > ~/.local/share/man/man1/yesand.1";

pub fn commands() -> [Command; 3] {
    let shell =
        Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)).ignore_case(true);
    [
        Command::new("schema")
            .about("Print a JSON Schema of scenario files, for editors")
            .after_help(SCHEMA),
        Command::new("completions")
            .about("Print a script that completes commands in a shell")
            .arg(shell.help("The shell to complete in"))
            .after_help(COMPLETIONS),
        Command::new("man").about("Print the manual page").after_help(MAN),
    ]
}

pub fn schema() -> Ending {
    print(format!("{:#}\n", yesand::scenario::schema()).as_bytes())
}

pub fn completions(matches: &ArgMatches, mut all: Command) -> Ending {
    let (shell, mut script) =
        (*matches.get_one::<Shell>("SHELL").expect("it is required"), Vec::new());
    clap_complete::generate(shell, &mut all, "yesand", &mut script);
    print(&script)
}

/// One page, with a part for each command.
pub fn man(all: Command) -> Ending {
    let mut all = all.disable_help_subcommand(true);
    all.build();
    let roff = |render: &dyn Fn(&mut dyn io::Write) -> io::Result<()>| {
        let mut text = Vec::new();
        render(&mut text).expect("memory takes any text");
        String::from_utf8_lossy(&text).into_owned()
    };
    // Examples keep their lines.
    let examples = |man: &Man| {
        roff(&|out| man.render_extra_section(out)).replace(".SH EXTRA", ".PP\n.nf") + ".fi\n"
    };
    let top = Man::new(all.clone());
    let mut page = roff(&|out| {
        top.render_title(out)?;
        top.render_name_section(out)?;
        top.render_synopsis_section(out)
    }) + &examples(&top);
    for command in all.get_subcommands() {
        let man = Man::new(command.clone());
        let part = roff(&|out| {
            man.render_description_section(out)?;
            man.render_synopsis_section(out)?;
            man.render_options_section(out)
        });
        let heading = format!(".SH \"YESAND {}\"", command.get_name().to_uppercase());
        page += &part.replace("\n.SH ", "\n.SS ").replacen(".SS DESCRIPTION", &heading, 1);
        page += &examples(&man);
    }
    print(page.as_bytes())
}
