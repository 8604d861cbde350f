//! `run --watch`.

use crate::support::Folder;
use std::io::{self, BufRead, BufReader};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

#[test]
fn it_answers_each_save_and_survives_a_mistake() {
    let folder = Folder::with(&[
        ("a.toml", "include = ['rules.toml']\n[[roll]]\nbonus = 1"),
        ("rules.toml", ""),
    ]);
    let (reader, writer) = io::pipe().unwrap();
    let mut command = folder.command("run a.toml --watch --format csv --fractions");
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let answer = || {
        let said = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        String::from_iter(said.take_while(|line| !line.starts_with("Watching")))
    };
    let mut answers = vec![answer()];
    for (file, text) in [
        ("rules.toml", "[defaults]\nplus_on = 4"),
        ("a.toml", "[[roll]]\nbonsu = 3"),
        ("a.toml", "[[roll]]\nbonus = 3\n"),
    ] {
        folder.write(file, text);
        answers.push(answer());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    for (answer, expected) in answers.iter().zip([",2/3,", ",3/4,", "`bonsu`", ",23/27,"]) {
        assert!(answer.contains(expected), "{answer}");
    }
}
