//! CSV scenarios as spreadsheets and people save them.

use crate::support::{Folder, cells, column, number};

const CLEAN: &str = "name,bonus,modifier,circle,opponent_circle,reroll,bonus_tags\n\
    Broomé’s leap,2,-1,journeyman,warden,true,\"Strong, Façade\"\n\
    ,0,1,novice,,false,\n";

fn answer(bytes: impl AsRef<[u8]>) -> String {
    let folder = Folder::with(&[]);
    folder.write("rolls.csv", bytes);
    folder.run("run rolls.csv --format csv").text()
        + &folder.run("run rolls.csv --format md").text()
}

fn separated(separator: &str) -> String {
    CLEAN.replace(',', separator).replace(&format!("Strong{separator}"), "Strong,")
}

#[test]
fn the_form_of_a_sheet_makes_no_difference() {
    let clean = answer(CLEAN);
    for (form, text) in [
        ("semicolons", separated(";")),
        ("tabs", separated("\t")),
        ("spaces after commas", separated(", ")),
        ("a byte-order mark", format!("\u{feff}{CLEAN}")),
        ("Windows line ends", CLEAN.replace('\n', "\r\n")),
        ("old Mac line ends", CLEAN.replace('\n', "\r")),
        ("no last line end", CLEAN.trim_end().into()),
        ("a title", format!("Karma,,,\nName,Our campaign\n\n{CLEAN}")),
        ("a title with commas", format!("Rolls, rolls, rolls\n{}", separated(";"))),
        ("Excel's separator line", format!("sep=;\n{}", separated(";"))),
        ("empty rows", CLEAN.replace('\n', "\n\n,,,,,,\n \n")),
        ("a comment", CLEAN.replace("\n,0", "\n# Later that night\n,0")),
        ("empty columns", CLEAN.lines().map(|line| format!(",{line},,\n")).collect()),
        ("short rows", CLEAN.replace("false,", "false")),
        (
            "headings as words",
            CLEAN
                .replace("opponent_circle", " Opponent Circle ")
                .replace("bonus_tags", "BONUS-TAGS"),
        ),
        (
            "numbers with points",
            CLEAN.replace(",2,-1,", ",2.0,−1.00E+00,").replace(",0,1,", ",0.000,+1,"),
        ),
        ("decimal commas", separated(";").replace(";2;-1;", ";2,0;-1,00;")),
        ("German booleans", CLEAN.replace("true", "WAHR").replace("false", "FALSCH")),
        ("Russian booleans", CLEAN.replace("true", "ИСТИНА").replace("false", "ЛОЖЬ")),
        ("Turkish and Greek booleans", CLEAN.replace("true", "ΑΛΗΘΕΣ").replace("false", "YANLIŞ")),
        ("capitals", CLEAN.replace("warden", "Warden").replace("true", "Yes")),
        ("separate accents", CLEAN.replace('é', "e\u{301}")),
    ] {
        assert_eq!(answer(&text), clean, "{form}");
    }
}

#[test]
fn the_encoding_makes_no_difference() {
    let clean = answer(CLEAN);
    let units = || "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    assert_eq!(answer(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(answer(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(answer(encoding_rs::WINDOWS_1252.encode(CLEAN).0), clean);
    for (name, encoding) in [
        ("naïve", encoding_rs::WINDOWS_1252),
        ("Dûr", encoding_rs::WINDOWS_1252),
        ("Прыжок", encoding_rs::WINDOWS_1251),
    ] {
        let text = format!("name\n{name}\n");
        assert_eq!(answer(encoding.encode(&text).0), answer(&text), "{name}");
    }
}

#[test]
fn notes_and_marked_columns_are_carried() {
    let rows = Folder::with(&[])
        .pipe("# Scene,bonus,Note\nThe pass,1,\"two\nlines\"\n", "run - --format csv")
        .rows();
    assert_eq!(cells(&rows[0], ["name", "# Scene", "note"]), ["roll 1", "The pass", "two\nlines"]);
}

#[test]
fn some_rows_give_the_karma_that_others_leave_to_be_picked() {
    let rows = Folder::with(&[])
        .pipe("karma,karma_dice,bonus\n3,,\n,1,\n,,1\n", "run - --format csv")
        .rows();
    assert_eq!(column(&rows, "karma_dice"), ["2", "1", ""]);
    assert_eq!(column(&rows, "reroll"), ["true", "", ""]);
    assert_eq!(column(&rows, "karma_spent"), ["2.22222222222", "1", ""]);
}

#[test]
fn set_and_only_reach_a_sheets_rows() {
    let folder = Folder::with(&[("a.csv", "name,bonus,penalty\nx,1,9\ny,2,9\n,3,9\nx,4,9\n")]);
    let rows =
        folder.run("run a.csv --only x --only 'roll 3' --set penalty=0,1 --format csv").rows();
    assert_eq!(column(&rows, "net"), ["1", "0", "3", "2", "4", "3"]);
    assert_eq!(rows[2]["name"], "roll 3");
    folder.write("a.csv", "name,bonus\nx,1\ny,lots");
    folder.run("run a.csv --only x").refuses(&["a.csv:3:3"]);
    folder.run("run a.csv --set bonus=1").refuses(&["a.csv:3:3"]);
}

#[test]
fn a_long_sheet_is_read_right_from_any_row() {
    let row =
        |index: usize| format!("\"row\n{index}\",{}\n{}", index % 11, ["", "\n", ",\n"][index % 3]);
    let sheet: String =
        ["name,bonus\n".to_owned()].into_iter().chain((0..12_000).map(row)).collect();
    let rows =
        Folder::with(&[("a.csv", &sheet)]).run("run a.csv --set penalty=0..2 --format csv").rows();
    assert_eq!(rows.len(), 36_000);
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(row["name"], format!("row\n{}", index / 3));
        assert_eq!(number(row, "net"), (index / 3 % 11) as f64 - (index % 3) as f64);
    }
    let broken = Folder::with(&[("a.csv", &(sheet + "last,many\n"))]);
    broken.run("run a.csv --set penalty=0..2").refuses(&["a.csv:32002:6", "`many`"]);
}

#[test]
fn curly_quotes_do_not_shift_a_row_unseen() {
    let sheet = |row| format!("name,bonus_tags,penalty_tags\n{row}");
    let folder = Folder::with(&[
        ("a.csv", &sheet("x,“Strong, Rope”")),
        ("b.csv", &sheet("“Red” Gate,“Rope”")),
    ]);
    folder.run("run a.csv").refuses(&["a.csv:2", "curly"]);
    assert_eq!(folder.run("run b.csv --format csv").rows()[0]["net"], "1");
}
