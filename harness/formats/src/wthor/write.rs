//! Writing WTHOR games, and the names that they need.

use std::io::{self, Seek, Write};
use std::path::Path;

use flankbench_board::Color;
use flankbench_text::{AtomicFile, Input, Result};

use super::names::{EVENTS, Names, PLAYERS, files_beside};
use super::read::Records;
use super::{HEADER_BYTES, Layout, UNSOLVED_EMPTIES, dated_header, read_u16, recognise};
use crate::{Detail, Record};

/// What is known of a game file while it is being written. The header comes last.
pub(crate) struct Archive {
    layout: Layout,
    players: Names,
    events: Names,
    games: u32,
    /// The header has room for one year and one depth, which the first game decides.
    year: u16,
    empties: u8,
}

impl Archive {
    pub(crate) fn new(path: &Path, out: &mut AtomicFile) -> Result<Self> {
        let layout = if has_extension(path, "wtd") { Layout::TEN } else { Layout::EIGHT };
        let players = Names::beside(Some(path), PLAYERS)?;
        let events = Names::beside(Some(path), EVENTS)?;
        let mut archive = Self { layout, players, events, games: 0, year: 0, empties: UNSOLVED_EMPTIES };
        let is_archive = |file: &Path| has_extension(file, "wtb") || has_extension(file, "wtd");
        for other in files_beside(path).iter().filter(|&file| file != path && is_archive(file)) {
            archive.reserve_indices_of(other);
        }
        out.write_all(&[0; HEADER_BYTES]).map_err(|error| out.place().unwritable(error))?;
        Ok(archive)
    }

    /// Another game file may use indices that the lists lack. New names must not take those, or its
    /// games would be credited to our players.
    fn reserve_indices_of(&mut self, other: &Path) {
        let input = Input::open(other).ok().filter(|input| recognise(input.preview()));
        let Some(mut records) = input.and_then(|input| Records::new(input).ok()) else { return };
        while let Ok(Some(bytes)) = records.next() {
            self.events.reserve(read_u16(&bytes, 0));
            self.players.reserve(read_u16(&bytes, 2).max(read_u16(&bytes, 4)));
        }
    }

    /// The bytes of a record. What they do not hold of it is added to `lost`.
    pub(crate) fn encode(&mut self, record: &Record, lost: &mut Vec<Detail>) -> Result<Vec<u8>> {
        let layout = self.layout;
        if record.rules().variant != layout.variant || record.set_up().is_some() {
            let cause = "WTHOR holds only games from the usual start: othello in .wtb, and 10x10 in .wtd";
            return Err(record.place.error(cause));
        }
        let year = record.date.map_or(0, |date| date.year);
        if self.games == 0 {
            self.year = year;
            self.empties = record.theoretical.map_or(UNSOLVED_EMPTIES, |solved| solved.empties);
        }
        lost.extend((year != self.year).then_some(Detail::Year));
        let event = self.events.index(&record.event)?;
        let black = self.players.index(&record.black)?;
        let white = self.players.index(&record.white)?;
        let stored = [self.events.get(event), self.players.get(black), self.players.get(white)];
        lost.extend(
            (stored.each_ref() != [&record.event, &record.black, &record.white]).then_some(Detail::Spelling),
        );
        let mut bytes = [event, black, white].map(u16::to_le_bytes).concat();
        bytes.extend(self.scores(record, lost));
        bytes.extend(record.game.moves().iter().map(|&square| layout.code(square)));
        bytes.resize(layout.record_bytes(), 0);
        self.games =
            self.games.checked_add(1).ok_or_else(|| record.place.error("WTHOR holds no more games"))?;
        Ok(bytes)
    }

    /// The real and the theoretical score. A win by an unknown margin is given the whole board.
    fn scores(&self, record: &Record, lost: &mut Vec<Detail>) -> [u8; 2] {
        let Some(outcome) = record.outcome() else {
            lost.push(Detail::NoResult);
            return [record.game.board().discs(Color::Black).len() as u8, 0];
        };
        let margin = outcome.margin.unwrap_or(outcome.winner.map_or(0, Color::sign) * self.layout.squares());
        let empties = record.theoretical.map_or(UNSOLVED_EMPTIES, |solved| solved.empties);
        lost.extend((empties != self.empties).then_some(Detail::TheoreticalScore));
        let solved =
            record.theoretical.filter(|_| empties == self.empties).map_or(margin, |solved| solved.margin);
        [margin, solved].map(|margin| self.layout.black_discs(margin))
    }

    /// Puts the names in place before the games, so that no game file ever lacks its names.
    pub(crate) fn finish(self, mut out: AtomicFile) -> Result<()> {
        self.write_header(&mut out).map_err(|error| out.place().unwritable(error))?;
        let files = [self.players.prepare()?, self.events.prepare()?, Some(out)];
        files.into_iter().flatten().try_for_each(AtomicFile::commit)
    }

    fn write_header(&self, out: &mut AtomicFile) -> io::Result<()> {
        let mut header = dated_header(self.year);
        header[4..8].copy_from_slice(&self.games.to_le_bytes());
        header[10..12].copy_from_slice(&self.year.to_le_bytes());
        header[12] = self.layout.variant.size() as u8;
        header[14] = self.empties;
        out.rewind()?;
        out.write_all(&header)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
