//! The game record that an NBoard engine is sent, which is also the only clock in the protocol.

use flankbench_board::Game;
use flankbench_formats::{Place, Record, write_ggf};
use flankbench_players::TimeLeft;

use crate::protocol::ends_in_pass;

/// The commands that bring an engine to the end of `game` with `time` on its clock. With `fractions`
/// that is to the millisecond, once each side has a move; otherwise it is rounded down to seconds.
///
/// `TI` is the clock at the start of a game, in whole seconds. For each move, a reader takes off the
/// seconds that are stated beside it, and adds the increment. So each move is stated to have taken the
/// increment, and each side's last one also takes whatever `TI` was rounded up by. Both clocks have
/// to come out the same, because NTest looks at its opponent's.
pub(super) fn commands(game: &Game, time: Option<TimeLeft>, fractions: bool) -> Vec<String> {
    let ggf = write_ggf(&Record::new(game.clone(), Place::new("game")));
    let mut items: Vec<String> = ggf.split(']').map(str::to_owned).collect();
    let last_moves = ["B[", "W["].map(|tag| items.iter().rposition(|item| item.starts_with(tag)));
    let left = time.map_or(0, |time| time.left.as_millis() as u64);
    let main = if fractions && !last_moves.contains(&None) { left.div_ceil(1000) } else { left / 1000 };
    let excess = (1000 * main).saturating_sub(left);
    // A reader may take the seconds off first, and must not pass through zero.
    let increment =
        time.and_then(|time| time.increment).map_or(0, |increment| increment.as_secs().min(left / 1000));
    for (at, item) in items.iter_mut().enumerate() {
        match item.split_once('[').map_or("", |(tag, _)| tag) {
            "BO" => *item = cells_as_one_word(item),
            "TY" if time.is_some() => {
                *item = format!("TI[{}/{}/00:00]{item}", minutes(main), minutes(increment))
            }
            "B" | "W" if last_moves.contains(&Some(at)) => *item += &taking(1000 * increment + excess),
            "B" | "W" => *item += &taking(1000 * increment),
            _ => {}
        }
    }
    let pass = ends_in_pass(game).then(|| format!("move PA{}", taking(1000 * increment)));
    [format!("set game {}", items.join("]"))].into_iter().chain(pass).collect()
}

/// What follows a move that took so many milliseconds.
fn taking(milliseconds: u64) -> String {
    if milliseconds == 0 { String::new() } else { format!("//{}", milliseconds as f64 / 1000.0) }
}

/// `BO[8 CELLS SIDE`, as the NBoard GUI writes it. Some engines read nothing else.
fn cells_as_one_word(item: &str) -> String {
    match &item.split_whitespace().collect::<Vec<_>>()[..] {
        [size, rows @ .., side] => format!("{size} {} {side}", rows.concat()),
        _ => item.into(),
    }
}

fn minutes(seconds: u64) -> String {
    format!("{:02}:{:02}", seconds / 60, seconds % 60)
}
