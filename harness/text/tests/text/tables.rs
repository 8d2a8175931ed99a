use std::io::{self, Read};

use flankbench_text::{Input, Result, Table, Text, csv_cell};

/// The line, name and score of each row.
fn rows_of(input: Input) -> Result<Vec<(u64, String, f64)>> {
    let mut table = Table::new(Text::new(input)?, &["name", "score"])?;
    let name = table.require("name")?;
    let score = table.require("score")?;
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        rows.push((row.place().line().unwrap(), row.text(name).to_owned(), row.number(score)?));
    }
    Ok(rows)
}

fn rows(file: &str) -> Result<Vec<(u64, String, f64)>> {
    rows_of(Input::from_bytes("f", file))
}

#[test]
fn untidy_tables_give_the_same_rows_as_a_clean_one() {
    for file in [
        "name,score\n\"a, b\",-1.5\n#1,2\n",
        "sep=;\r\nName and score;\r\n;\r\nSCORE;Name;\r\n−1,5;a, b;\r\n;;\r\n2;#1;",
        "```csv\nname,score\n\"a, b\",-1.5\n#1,2\n```",
        "# name,score\nround\t Name \tScore\n1\ta, b\t-1.5\n# late\nround\tName\tScore\n2\t#1\t+2",
        "# name,score\n\"a, b\",\"-1,5\"\n\n#1,2",
    ] {
        let read: Vec<_> = rows(file).unwrap().into_iter().map(|row| (row.1, row.2)).collect();
        assert_eq!(read, [("a, b".to_owned(), -1.5), ("#1".to_owned(), 2.0)], "{file}");
    }
}

#[test]
fn rows_know_their_line_after_blank_lines_and_cells_that_span_lines() {
    let read = rows("title\nname,score\n\n\na,1\n\n\"b\nc\",2\nd,3").unwrap();
    assert_eq!(read.iter().map(|row| row.0).collect::<Vec<_>>(), [5, 7, 9]);
}

#[test]
fn faults_are_named_by_line_and_cause() {
    for (file, message) in [
        ("name,points\n", "f: has no header with the columns `name`, `score`"),
        ("name,score,Score\n", "f line 1: two columns are called `score`"),
        ("name,score\na,1\nb,x\n", "f line 3: `score` is `x`, not a number"),
        ("name,score\na\n", "f line 2: `score` is empty"),
        ("name,score\na,1,5\n", "f line 2: has 3 cells but the header has 2"),
        ("name,score,note\n\na,1,\"oops\nb,2,\n", "f line 3: a quote is opened and never closed"),
    ] {
        let error = rows(file).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_endless_row_is_refused_at_the_limit() {
    for byte in *b"a,\n" {
        let start: &[u8] = if byte == b'\n' { b"name,score\n\"" } else { b"name,score\n" };
        let error = rows_of(Input::new("f", start.chain(io::repeat(byte))).unwrap()).unwrap_err();
        assert!(error.to_string().starts_with("f line 2: the row is longer than the limit"));
    }
}

#[test]
fn counts_may_be_grouped_or_end_in_zero_decimals() {
    let file = "n;x\n1200\n1,200\n1.200\n1 200\n1200,0\n1,200.00\n1,5\n-1";
    let mut table = Table::new(Text::from_bytes("f", file).unwrap(), &["n"]).unwrap();
    let column = table.require("n").unwrap();
    let counts = std::iter::from_fn(|| Some(table.next_row().unwrap()?.count(column).ok()));
    assert_eq!(counts.collect::<Vec<_>>(), [[Some(1200); 6].as_slice(), &[None; 2]].concat());
}

#[test]
fn every_short_name_comes_back_from_a_cell_and_none_can_run() {
    let alphabet = ["", "'", "=", "-", "@", "\"", ",", ";", "#", "\n", " ", "ü"];
    let names: Vec<String> = (0..alphabet.len().pow(3))
        .map(|n| [n % 12, n / 12 % 12, n / 144].map(|digit| alphabet[digit]).concat() + "x")
        .collect();
    let cells: Vec<_> = names.iter().map(|name| csv_cell(name)).collect();
    let runs = |cell: &str| cell.strip_prefix('"').unwrap_or(cell).trim_start().starts_with(['=', '-', '@']);
    assert!(!cells.iter().any(|cell| runs(cell)));
    let read = rows(&format!("name,score\n{},1", cells.join(",1\n"))).unwrap();
    assert_eq!(read.into_iter().map(|row| row.1).collect::<Vec<_>>(), names);
}
