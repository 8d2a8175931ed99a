use std::io;

use flankbench_text::{Input, MAX_LINE_BYTES, Text, read_grid};

fn endless(byte: u8) -> Text {
    Text::new(Input::new("endless", io::repeat(byte)).unwrap()).unwrap()
}

#[test]
fn lines_are_numbered_across_many_buffers() {
    let file: String = (1..=30_000).map(|number| format!("é{number}\r\n")).collect();
    let mut text = Text::from_bytes("f", file).unwrap();
    for number in 1..=30_000 {
        let line = text.next_line().unwrap().unwrap();
        assert_eq!((line.number, line.text), (number, format!("é{number}").as_str()));
    }
    assert!(text.next_line().unwrap().is_none());
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    let error = endless(b'a').next_line().unwrap_err();
    assert_eq!(error.to_string(), "endless line 1: is longer than the limit of 1048576 bytes");
    assert!(endless(b'\n').read_all(1000).unwrap_err().cause().contains("limit of 1000"));
    let mut longest = Text::from_bytes("f", vec![b'a'; MAX_LINE_BYTES]).unwrap();
    assert_eq!(longest.next_line().unwrap().unwrap().text.len(), MAX_LINE_BYTES);
}

#[test]
fn files_that_are_not_text_are_named_for_what_they_are() {
    let cause = |bytes: &[u8]| Text::from_bytes("f", bytes).err().unwrap().to_string();
    assert!(cause(b"PK\x03\x04abc").contains("workbook"));
    assert!(cause(b"\x7fELF\0\0\0\0").contains("not text"));
}

#[test]
fn a_grid_reads_the_same_with_any_separator() {
    for file in [
        "1.5 -2 3\n4 5 6",
        "1.5,-2,3\n4,5,6,\n",
        "Weights 2024\n\na b c\n1,5 −2 3\n# middle\n4 5 6",
        "sep=;\n1,5;-2;3\n;;\n4;5;6",
        "1,5\t-2\t3\r4\t5\t6",
        "\"1,5\",-2,3\n4,5,6",
        "[\n[1.5, -2, 3], // top\n[4, 5, 6]\n]",
    ] {
        let rows = read_grid(Text::from_bytes("f", file).unwrap(), 6).unwrap();
        let numbers: Vec<_> = rows.into_iter().map(|row| row.numbers).collect();
        assert_eq!(numbers, [[1.5, -2.0, 3.0], [4.0, 5.0, 6.0]], "{file}");
    }
}

#[test]
fn a_bad_grid_is_refused_by_line() {
    let error = |file| read_grid(Text::from_bytes("f", file).unwrap(), 6).unwrap_err().to_string();
    assert_eq!(error("1 2 3\n4 five 6"), "f line 2: `five` is not a number");
    assert_eq!(error("1,#DIV/0!,3"), "f line 1: `#DIV/0!` is not a number");
    assert_eq!(error("1 2 3\n4 5 6 7"), "f line 2: there are more than 6 numbers");
}
