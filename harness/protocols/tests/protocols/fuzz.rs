//! Seeded random input for each parser. `FLANKBENCH_FUZZ=100` runs a hundred times as many cases.

use std::io::Cursor;

use flankbench_board::{Color, Variant};
use flankbench_players::{Fault, PlayerSpec};
use flankbench_protocols::Protocol;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::{PROTOCOLS, ask, entrant, game, mock::script, registry, serve, server, setup};

const VALUES: &str = "b|w|black|WHITE|f5|F4|d6|d3|c3|b1|e6|j10|a0|k1|pass|PA|resign|0|1|4|6|8|10|88|-1|0.001|1e308|nan|inf|\
                      4294967295|18446744073709551616|99:99:99|1e9:1e9:1e9|reversi|half-disc|X|*|#|/|é|\u{1b}|\0|\t|\r|-----OX--XO-----";
const GTP: &str = "play|play b|play w|genmove b|genmove w|genmove|reg_genmove|undo|boardsize|clear_board|komi|showboard|final_score|\
                   time_settings|time_left|time_left b|known_command|set_game|grhino-setup_board|flankbench-rules|flankbench-clock|\
                   gogui-rules_board|gogui-rules_legal_moves|7|";
const NBOARD: &str = "nboard|go|hint|move|move|ping|learn|set depth|set game|flankbench-clock|set|";
const GGF: &str = "GM[Othello]|TY[8]|TY[88]|TY[4]|TY[s8r20]|TY[|TI[|TB[|TI[1e7:1e7:1e7/1e7:1e7:1e7/]|TW[0:01]|BO[4 -----O*--*O----- *]|BO[8 |\
                   BO[4 **************** O]|B[f5//1e7:1e7]|W[f4/nan/-1]|B[b1]|W[PA]|B[pass]|RE[+1e99:r]|]|[|é";
const REPLIES: &str = "=|= |?|=7|===|=== |f4|F4|a1|PA|resign|/| |\n|\n\n|\n\n|\r\n|#|nodestats |nan|1e99|-3.5|pong 1|set myname |status|é|\u{1b}|\0";
const SPECS: &str = "gtp:|nboard:|mcts:|greedy:|cmd=|cmd=x,|dir=|env=|setup=|startup=|timeout=|depth=|nodes=|hash=|exact=|name=|playouts=|batch=|\
                     memory=|leaf=|greedy|temperature=|exploration=|noise=|,|,|=|'|\"|\\| |\n|\0|#|é|0|1|-1|1e308|1e-320|nan|inf|18446744073709551615";

fn config(cases: u32) -> ProptestConfig {
    let times = std::env::var("FLANKBENCH_FUZZ").map_or(1, |times| times.parse().unwrap());
    ProptestConfig {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn word(choices: &'static str) -> impl Strategy<Value = &'static str> {
    select(choices.split('|').collect::<Vec<_>>())
}

fn words(choices: &'static str, most: usize, between: &'static str) -> impl Strategy<Value = String> {
    vec(word(choices), 0..=most).prop_map(move |words| words.join(between))
}

fn line(commands: &'static str) -> impl Strategy<Value = String> {
    (word(commands), words(VALUES, 3, " ")).prop_map(|(command, values)| format!("{command} {values}\n"))
}

/// The text with some bytes overwritten.
fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    (text, vec(any::<(usize, u8)>(), 0..2)).prop_map(|(text, damage)| {
        let mut bytes = (text + "\n").into_bytes();
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        bytes
    })
}

fn session(line: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    damaged(vec(line, 0..40).prop_map(|lines| lines.concat()))
}

fn is_safe_to_print(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && !"\n\t".contains(c))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_gtp_server_frames_every_reply_and_keeps_listening(input in session(line(GTP))) {
        let said = serve("greedy:depth=1", Protocol::Gtp, [&input[..], b"\n99 protocol_version\n"].concat());
        prop_assert!(said.ends_with("=99 2\n\n") && is_safe_to_print(&said), "{}", said);
        prop_assert!(said.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])), "{}", said);
    }

    #[test]
    fn the_nboard_server_says_only_what_the_protocol_has_and_keeps_listening(
        input in session(prop_oneof![3 => line(NBOARD), 1 => words(GGF, 6, "").prop_map(|tags| format!("set game (;{tags};)\n"))])
    ) {
        let said = serve("greedy:depth=1", Protocol::NBoard, [&input[..], b"\nping 99\n"].concat());
        prop_assert!(said.ends_with("pong 99\n") && is_safe_to_print(&said), "{}", said);
        let starts = ["=== ", "nodestats ", "search ", "status ", "pong", "set myname ", "learned"];
        prop_assert!(said.lines().all(|line| starts.iter().any(|start| line.starts_with(start))), "{}", said);
    }

    #[test]
    fn a_person_may_type_anything(input in session(word("f5|d3|c3|c4|d6|e3|f3|f6|e6|undo|hint|pass|j10|é|\u{1b}[2J|").prop_map(|word| format!("{word}\n")))) {
        let mut screen = Vec::new();
        server("random").play(game("start"), Color::White, Cursor::new(input), &mut screen).unwrap();
        prop_assert!(is_safe_to_print(&String::from_utf8(screen).unwrap()));
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn a_spec_reads_back_or_is_refused_in_printable_words(kind in word("gtp:cmd=x,|nboard:|mcts:|greedy:|"), rest in words(SPECS, 8, "")) {
        let prepared = [kind, &rest].concat().parse::<PlayerSpec>().and_then(|spec| {
            assert_eq!(spec.to_string().parse(), Ok(spec.clone()));
            registry().prepare(&spec, &setup(Variant::Four))
        });
        prop_assert!(prepared.err().is_none_or(|error| is_safe_to_print(&error.to_string())));
    }
}

#[cfg(unix)]
proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_reply_is_a_legal_move_or_a_forfeit(protocol in select(&PROTOCOLS[..]), start in word("= |=== |"), rest in damaged(words(REPLIES, 8, ""))) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("reply"), [start.as_bytes(), &rest, b"\n"].concat()).unwrap();
        let otherwise = if protocol == Protocol::Gtp { "printf '=\\n\\n'" } else { "" };
        let text = format!("while read word rest; do case $word in genmove|go) exec cat reply;; ping) echo pong $rest;; *) {otherwise};; esac; done");
        let mut player = entrant(&script(protocol, &text).with("dir", folder.path().display())).start().unwrap();
        match ask(&mut *player, &game("f5"), None) {
            Ok(choice) => prop_assert!(game("f5").legal_moves().contains(choice.square) && choice.outlook.is_none_or(|outlook| outlook.discs().is_finite())),
            Err(Fault::Forfeit { detail, log, .. }) => prop_assert!(is_safe_to_print(&(detail + &log))),
            Err(other) => prop_assert!(false, "{}", other),
        }
    }
}
