use flankbench_board::Variant;
use flankbench_players::PlayerSpec;
use flankbench_protocols::{Check, Protocol, check_engine};

use crate::{PROTOCOLS, mock::mock, registry, setup};

pub fn failures(spec: &PlayerSpec, variant: Variant) -> Vec<Check> {
    let entrant = registry().prepare(spec, &setup(variant)).unwrap();
    let checks = check_engine(&entrant, variant, &false.into()).unwrap().checks;
    assert_eq!(checks.len(), 7);
    checks.into_iter().filter(|check| !check.ok).collect()
}

#[test]
fn a_sound_engine_passes_on_every_board() {
    for protocol in PROTOCOLS {
        for &variant in Variant::ALL {
            let failures = failures(&mock(protocol, "none"), variant);
            assert!(failures.is_empty(), "{protocol} {variant}: {failures:?}");
        }
    }
}

#[test]
fn a_sound_engine_is_warmed_up_on_every_board() {
    for protocol in PROTOCOLS {
        for &variant in Variant::ALL {
            let entrant = registry().prepare(&mock(protocol, "none").with("move_time", 9), &setup(variant));
            assert_eq!(entrant.unwrap().start().unwrap().warnings(), [""; 0], "{protocol} {variant}");
        }
    }
}

#[test]
fn the_first_failure_is_named_with_advice_and_the_exchange() {
    for (flaw, name, advice) in
        [("says a1", "whole game", "a1 is the top left"), ("dies at move 45", "second game", "keep running")]
    {
        let failures = failures(&mock(Protocol::Gtp, flaw), Variant::Othello);
        let first = &failures[0];
        assert!(
            first.name == name && first.detail.contains(advice) && first.log.contains("> genmove"),
            "{first:?}"
        );
    }
    assert_eq!(failures(&"gtp:cmd=./missing".parse().unwrap(), Variant::Othello).len(), 7);
}
