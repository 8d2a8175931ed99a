//! Reading WTHOR games.

use std::io::{BufReader, Read};

use flankbench_board::{Color, Game, Rules, Variant};
use flankbench_text::{Input, Place, Result};

use super::names::{EVENTS, Names, PLAYERS};
use super::{HEADER_BYTES, Layout, PREFIX_BYTES, UNSOLVED_EMPTIES, read_u16};
use crate::notes::Notes;
use crate::parser::Parser;
use crate::{Date, Outcome, Parsed, Record, Theoretical};

/// The depth of the theoretical scores in a file that gives none.
const USUAL_EMPTIES: u8 = 22;

/// Edax fills a short game with this, which is a square only on the larger board.
const EDAX_PADDING: u8 = 0x5c;

/// Edax's count of discs for a game that has no result.
const EDAX_NO_RESULT: u8 = 0xe1;

/// The records of a file as bytes. Nothing is allocated on the header's word.
pub(super) struct Records {
    input: BufReader<Input>,
    header: [u8; HEADER_BYTES],
    layout: Layout,
    claimed: u64,
    read: u64,
}

impl Records {
    /// The input must have been recognised as WTHOR.
    pub(super) fn new(mut input: Input) -> Result<Self> {
        let mut header = [0; HEADER_BYTES];
        input.read_exact(&mut header).map_err(|error| input.place().unreadable(error))?;
        let claimed = u64::from(read_u16(&header, 4)) | u64::from(read_u16(&header, 6)) << 16;
        if header[13] != 0 {
            return Err(input.place().unreadable("is a WTHOR file of puzzles, not of games"));
        }
        if claimed == 0 && read_u16(&header, 8) > 0 {
            return Err(input.place().unreadable("is a WTHOR list of names; give the .wtb file beside it"));
        }
        let layout = if header[12] == 10 { Layout::TEN } else { Layout::EIGHT };
        Ok(Self { input: BufReader::new(input), header, layout, claimed, read: 0 })
    }

    /// The record last read.
    fn place(&self) -> Place {
        self.input.get_ref().place().at_record(self.read)
    }

    pub(super) fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let size = self.layout.record_bytes();
        let mut bytes = Vec::with_capacity(size);
        self.read += 1;
        let read = self.input.by_ref().take(size as u64).read_to_end(&mut bytes);
        let whole = read.map_err(|error| self.place().unreadable(error))? == size;
        let claimed = self.claimed;
        match (whole, self.read <= claimed) {
            (true, true) => Ok(Some(bytes)),
            (false, false) => Ok(None),
            (true, false) => Err(self.place().error(format_args!("the header claims only {claimed} games"))),
            (false, true) => {
                self.claimed = 0;
                Err(self
                    .place()
                    .error(format_args!("the file is cut short; its header claims {claimed} games")))
            }
        }
    }
}

pub(crate) struct Games {
    records: Records,
    rules: Rules,
    players: Names,
    events: Names,
}

impl Games {
    pub(crate) fn new(input: Input, rules: Rules, warnings: &mut Vec<String>) -> Result<Self> {
        let players = Names::beside(input.path(), PLAYERS)?;
        let events = Names::beside(input.path(), EVENTS)?;
        warnings.extend(players.conflict());
        if !players.exists() {
            warnings.push(format!(
                "{}: there is no {} beside it, so players are numbered",
                input.place(),
                PLAYERS.files[0]
            ));
        }
        Ok(Self { records: Records::new(input)?, rules, players, events })
    }

    fn record(&self, bytes: &[u8], notes: &mut Notes) -> Parsed<Record> {
        let Records { header, layout, .. } = &self.records;
        let game = replay(&bytes[PREFIX_BYTES..], *layout)?;
        let mut record = Record::with_rules(game, &self.records.place(), self.rules);
        record.event = self.events.get(read_u16(bytes, 0));
        [record.black, record.white] = [2, 4].map(|at| self.players.get(read_u16(bytes, at)));
        record.date = Some(read_u16(header, 10))
            .filter(|year| (1000..=9999).contains(year))
            .map(|year| Date { year, day: None });
        // A game with no result is written with the discs as they stand and no theoretical score.
        let standing = [record.game.board().discs(Color::Black).len() as u8, 0];
        if bytes[6] == EDAX_NO_RESULT || (!record.is_finished() && bytes[6..PREFIX_BYTES] == standing) {
            return Ok(record);
        }
        let margin =
            layout.margin(bytes[6]).ok_or_else(|| format!("Black cannot have {} discs", bytes[6]))?;
        // Some programs count Black's discs without the empty squares.
        if !(record.is_finished() && bytes[6] == standing[0]) {
            let stated = Outcome::from_margin(margin, record.rules());
            notes.settle(&mut record, Some(stated));
        }
        let empties = if header[14] == 0 { USUAL_EMPTIES } else { header[14] };
        let solved = layout.margin(bytes[7]).filter(|_| empties != UNSOLVED_EMPTIES);
        record.theoretical = solved.map(|margin| Theoretical { empties, margin });
        Ok(record)
    }
}

fn replay(codes: &[u8], layout: Layout) -> Parsed<Game> {
    let mut game = Game::new(layout.variant);
    let is_padding = |code| code == 0 || (code == EDAX_PADDING && layout.variant == Variant::Othello);
    let length = codes.iter().rposition(|&code| !is_padding(code)).map_or(0, |last| last + 1);
    for (number, &code) in (1..).zip(&codes[..length]) {
        let square = layout
            .square(code)
            .ok_or_else(|| format!("move {number} has the code {code}, which is no square"))?;
        game.play(square).map_err(|cause| cause.to_string())?;
    }
    Ok(game)
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        let Some(bytes) = self.records.next()? else { return Ok(None) };
        self.record(&bytes, notes).map(Some).map_err(|cause| self.records.place().error(cause))
    }
}
