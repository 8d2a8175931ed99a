use flankbench_players::{PlayerSpec, Registry, Setup};
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn a_value_runs_to_the_next_comma_or_is_quoted() {
    for (text, command) in [
        ("gtp:cmd=/usr/games/gtp-rhino -b 0 -m 4,name=rhino", "/usr/games/gtp-rhino -b 0 -m 4"),
        ("gtp:cmd=\"a --list=1,2\",name=x", "a --list=1,2"),
        ("gtp:cmd='it''s'", "it's"),
        ("gtp:cmd=\"/my engine\" -x,name=x", "\"/my engine\" -x"),
        (r#"gtp:cmd="./a,b/e" --set 'x=1,y=2',name=x"#, r#""./a,b/e" --set 'x=1,y=2'"#),
        ("gtp:cmd=./o'neil/e,name=o'neil", "./o'neil/e"),
        (r#"gtp:cmd=e "C:\data\",name=x"#, r#"e "C:\data\""#),
    ] {
        assert_eq!(text.parse::<PlayerSpec>().unwrap().get("cmd"), Some(command));
    }
}

#[test]
fn a_mistake_is_named_with_what_would_work() {
    for (text, message) in [
        ("mobilty", "unknown player `mobilty`; did you mean `mobility`?"),
        ("greedy:dept=3", "unknown option `dept`; did you mean `depth`?"),
        ("greedy:depth=0", "depth must be a whole number from 1 to 100, not `0`"),
        ("greedy:depth=2,depth=3", "depth= is given twice"),
        ("greedy:move_time=0", "move_time must be a number from 0.0001"),
        ("greedy:move_time=1,game_time=9", "either move_time=, or game_time="),
        ("random:increment=1", "either move_time=, or game_time="),
        ("greedy:3", "`3` is not key=value"),
        ("greedy,depth=3", "write KIND or KIND:key=value"),
        ("greedy:name=\"open", "never closed"),
        ("greedy:name=", "a name has 1 to 200 characters"),
        ("mcts:exploration=nan", "exploration must be a number from 0 to 100"),
        ("mcts:leaf=mcts", "`mcts` is no evaluator"),
        ("mcts:leaf=greedy,depth=2", "unknown option `depth`"),
        ("mcts:leaf=positional,weights=missing.txt", "missing.txt"),
    ] {
        let result = text.parse().and_then(|spec| Registry::built_in().prepare(&spec, &Setup::default()));
        let error = result.unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_value_survives_printing_and_parsing(first in "[a=:,'\" é\n\\\\]{0,6}", second in "[a,'\" ]{0,4}") {
        let spec = "gtp".parse::<PlayerSpec>().unwrap().with("cmd", first).with("name", second);
        prop_assert_eq!(spec.to_string().parse(), Ok(spec));
    }

    #[test]
    fn any_text_is_a_spec_that_reads_back_or_an_error(text in "(mcts|greedy|:|depth|leaf|=|,|'|\"| |é|-|9){0,12}") {
        if let Ok(spec) = text.parse::<PlayerSpec>() {
            let _ = Registry::built_in().prepare(&spec, &Setup::default());
            prop_assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }
}
