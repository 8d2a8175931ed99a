//! What engines say of their searches.

use flankbench_players::Outlook;
use flankbench_protocols::Protocol;

use crate::{ask, entrant, faults::shell_engine, game, serve};

type Figures = (Option<f32>, Option<u32>, u64);

/// What is read from an engine that plays f4 after f5, and the warnings about it.
fn heard(protocol: Protocol, said: &str) -> (Figures, String) {
    let mut player = entrant(&shell_engine(protocol, &format!("printf %b '{said}\\n\\n'"))).start().unwrap();
    let choice = ask(&mut *player, &game("f5"), None).unwrap();
    assert_eq!(choice.square.to_string(), "f4");
    ((choice.outlook.map(Outlook::discs), choice.depth, choice.nodes), player.warnings().concat())
}

#[test]
fn nboard_gives_the_figures_of_the_move_that_is_played() {
    for (said, figures) in [
        ("=== F4", (None, None, 0)),
        ("=== F4//0.3", (None, None, 0)),
        ("nodestats 7 0.1\\nnodestats 35805 0.2\\n=== f4 2.00 0.3", (Some(2.0), None, 35805)),
        (
            "search F4 1 0 3\\nsearch F4-E3 2 0 4\\nsearch D6 -3 0 5\\n=== F4/-2.5/0.3",
            (Some(-2.5), Some(4), 0),
        ),
        ("search F4 +0.00 0 100%W\\n=== F4//0.00", (Some(0.0), Some(59), 0)),
        ("book f4e3 1.5,2.5 120 22@73% text\\n=== F4", (Some(1.5), Some(22), 0)),
        ("search é x 0 y\\nnodestats many\\n=== F4/nan", (None, None, 0)),
    ] {
        assert_eq!(heard(Protocol::NBoard, said), (figures, String::new()), "{said}");
    }
}

#[test]
fn gtp_gives_the_figures_that_follow_the_move() {
    for (said, figures) in [
        ("= F4", (None, None, 0)),
        ("= f4 eval=-2.5 depth=6 nodes=1234", (Some(-2.5), Some(6), 1234)),
        ("= F4 pv=e3 Nodes: 1.2e3,\\neval +0", (Some(0.0), None, 1200)),
    ] {
        assert_eq!(heard(Protocol::Gtp, said), (figures, String::new()), "{said}");
    }
}

#[test]
fn a_doubtful_figure_costs_a_warning_and_no_game() {
    let (figures, warning) = heard(Protocol::Gtp, "= f4 eval=inf depth=-1 nodes=9");
    assert!(figures == (None, None, 9) && warning.contains("whose eval is not a number"), "{warning}");
    let (figures, warning) = heard(Protocol::NBoard, "=== F4/250/0.1");
    assert!(figures.0 == Some(250.0) && warning.contains("the unit is one disc"), "{warning}");
}

#[test]
fn a_gtp_controller_gets_the_move_alone_until_it_asks_for_figures() {
    let said = serve("greedy:ties=first", Protocol::Gtp, "reg_genmove b\nflankbench-figures\ngenmove b\n");
    assert_eq!(said, "= D3\n\n= \n\n= D3 eval=3 depth=1 nodes=5\n\n");
}
