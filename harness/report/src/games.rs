//! The games on the page of a run.

use flankbench_arena::{Result, StoredRun, Summary};
use flankbench_board::Color;
use flankbench_charts::{Game, Link, Table};
use flankbench_formats::{End, MoveFigures, Record};

use crate::{
    Report,
    chosen::{Chosen, Reason, SEARCHED_FOR_SWINGS, SHOWN, choose},
    phases::time,
    swings::{Swing, evaluations, swings},
    viewer_game,
};

impl Report {
    /// Shows some of the first `pairs` pairs.
    pub(crate) fn games(&mut self, run: &StoredRun, summary: &Summary, pairs: u64) -> Result<()> {
        let chosen = choose(run, summary, pairs)?;
        if chosen.is_empty() {
            return Ok(());
        }
        let twice = match summary.only_pairing() {
            Some(pairing) => format!("those that {} lost or won twice by the most discs", pairing.first),
            None => "those lost twice, with the largest upsets first".into(),
        };
        self.page().heading("Games").paragraph(&format!(
            "Up to {SHOWN} pairs of each kind: {twice}, the first forfeits, and an even sample. \
             games.csv holds them all, and flankbench replay shows any one."
        ));
        if pairs < summary.pairs {
            self.page().paragraph(&format!("While the run lasts, they come from its first {pairs} pairs."));
        }
        self.swings(&chosen, summary);
        let games = chosen
            .iter()
            .flat_map(|chosen| chosen.games().map(|(number, record)| shown(chosen, number, record)));
        self.page().games(&games.collect::<Vec<_>>());
        Ok(())
    }

    /// Says what the graph and its marks are, and lists the largest swings.
    fn swings(&mut self, chosen: &[Chosen], summary: &Summary) {
        if summary.phases.is_empty() {
            self.page().paragraph("A run with --record-moves also has a graph of each player's evaluations.");
            return;
        }
        let among = match summary.pairs > SEARCHED_FOR_SWINGS {
            true => format!(
                " They are the largest in up to {SEARCHED_FOR_SWINGS} pairs from all parts of the run."
            ),
            false => String::new(),
        };
        let games =
            chosen.iter().filter(|chosen| chosen.reasons.contains(&Reason::Swing)).flat_map(Chosen::games);
        let mut largest: Vec<_> =
            games.filter_map(|(number, record)| Some((number, record, *swings(record).first()?))).collect();
        largest.sort_by(|a, b| b.2.fall().total_cmp(&a.2.fall()));
        if largest.is_empty() {
            return;
        }
        self.page().paragraph(&format!(
            "The graph shows each player's own evaluations, and a swing is a fall in them from one of its moves to \
             the next. No judge has checked these, so they show where a player was surprised, which may be later \
             than where it went wrong. flankbench analyze finds the mistakes.{among}"
        ));
        let mut table = Table::new(["Swing", "Player", "From", "To"]);
        for (number, record, Swing { ply, mover, before, after }) in largest.into_iter().take(SHOWN) {
            let place = format!("Game {number}, move {}", ply + 1);
            let cells =
                [place, player(record, mover).into(), format!("{before:+.1}"), format!("{after:+.1}")];
            table.row(cells).link(0, Link::position(number, ply));
        }
        self.page().table(&table);
    }
}

impl Chosen {
    fn games(&self) -> impl Iterator<Item = (u64, &Record)> {
        (2 * self.pair..).zip(&self.records)
    }
}

fn player(record: &Record, color: Color) -> &str {
    if color == Color::Black { &record.black } else { &record.white }
}

fn shown(chosen: &Chosen, number: u64, record: &Record) -> Game {
    let swings = swings(record);
    let game = viewer_game(&title(number, record), &record.game, |ply, shown| {
        let effort = effort(record.figures_of(ply));
        match swings.iter().find(|swing| swing.ply == ply) {
            Some(Swing { before, after, .. }) => {
                let note = format!("its own evaluation fell from {before:+.1} to {after:+.1}; {effort}");
                shown.swing(note.trim_end_matches([';', ' ']))
            }
            None => shown.note(&effort),
        }
    });
    let mut game = game.opening(record.opening).id(number).pair(chosen.pair);
    for color in [Color::Black, Color::White] {
        let own = evaluations(record).filter(|&(_, mover, _)| mover == color);
        game = game.evaluations(
            player(record, color),
            own.map(|(ply, _, eval)| (ply, f64::from(color.sign()) * eval)),
        );
    }
    chosen.reasons.iter().fold(game, |game, reason| game.tag(reason.name()))
}

fn effort(figures: MoveFigures) -> String {
    let parts = [
        figures.depth.map(|depth| format!("depth {depth}")),
        figures.nodes.map(|nodes| format!("{nodes} nodes")),
        figures.seconds.map(time),
        figures.time_left.map(|left| format!("{} left", time(left))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn title(number: u64, record: &Record) -> String {
    let Record { black, white, end, .. } = record;
    let score = record.outcome().and_then(|outcome| outcome.margin).unwrap_or(0);
    let winner = if score > 0 { "Black" } else { "White" };
    let result = match end {
        _ if end.is_forfeit() => format!("{winner} wins by forfeit"),
        _ if score == 0 => "level".into(),
        _ => format!("{winner} wins by {}", score.abs()),
    };
    let end = if *end == End::Normal { String::new() } else { format!(" ({end})") };
    format!("Game {number}: {black} (Black) against {white}; {result}{end}")
}
