//! The latest lines to and from an engine.

use std::{
    collections::VecDeque,
    fs::File,
    io::{Read, Write},
    path::Path,
    time::{Duration, Instant},
};

use flankbench_text::printable;

const LINES_PER_STREAM: usize = 100;
const BYTES_PER_LINE: usize = 1000;
const MARKS: [char; 3] = ['>', '<', '!'];

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

/// Each stream has its own share, so that a flood of one does not wash the others out.
pub(super) struct Log {
    began: Instant,
    streams: [VecDeque<(Instant, String)>; 3],
    /// A file that gets every line, and the process id that tells this engine's lines from others' there.
    copy: Option<(File, u32)>,
}

impl Log {
    pub fn new(copy: Option<(File, u32)>) -> Self {
        Self { began: Instant::now(), streams: Default::default(), copy }
    }

    pub fn add(&mut self, stream: Stream, line: &str) {
        if let Some((file, process)) = &mut self.copy {
            let entry = entry(self.began.elapsed(), MARKS[stream as usize], line);
            // A full disk must not cost the engine a game.
            let _ = file.write_all(format!("{process} {entry}").as_bytes());
        }
        let lines = &mut self.streams[stream as usize];
        if lines.len() == LINES_PER_STREAM {
            lines.pop_front();
        }
        let cut = (BYTES_PER_LINE..line.len()).find(|&at| line.is_char_boundary(at));
        lines
            .push_back((Instant::now(), cut.map_or_else(|| line.into(), |cut| format!("{}…", &line[..cut]))));
    }

    /// Every line after its time in seconds and a mark: `>` sent, `<` received, `!` standard error.
    pub fn text(&self) -> String {
        self.in_order().into_iter().map(|(time, mark, line)| entry(time - self.began, mark, line)).collect()
    }

    /// The last few lines that the engine wrote, indented.
    pub fn last_words(&self) -> String {
        let written = self.in_order().into_iter().filter(|&(_, mark, line)| mark != '>' && !line.is_empty());
        let lines: Vec<_> = written.map(|(_, _, line)| format!("\n  {}", printable(line))).collect();
        lines[lines.len().saturating_sub(10)..].concat()
    }

    fn in_order(&self) -> Vec<(Instant, char, &str)> {
        let marked = self.streams.iter().zip(MARKS);
        let mut all: Vec<_> = marked
            .flat_map(|(lines, mark)| lines.iter().map(move |(time, line)| (*time, mark, line.as_str())))
            .collect();
        all.sort_by_key(|&(time, ..)| time);
        all
    }
}

fn entry(time: Duration, mark: char, line: &str) -> String {
    format!("{:9.3} {mark} {}\n", time.as_secs_f64(), printable(line))
}

/// Whether lines may be added to a file: it is new or empty, a device, or begins as a copy of a log does.
pub(super) fn may_add_to(path: &Path) -> bool {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    let start = String::from_utf8_lossy(&start);
    match Vec::from_iter(start.split_whitespace().take(3))[..] {
        [] => true,
        [process, time, mark] => {
            process.parse::<u32>().is_ok() && time.parse::<f64>().is_ok() && mark.starts_with(MARKS)
        }
        _ => false,
    }
}
