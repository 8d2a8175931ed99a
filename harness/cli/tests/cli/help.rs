//! The help, its examples, and the completions.

use std::{collections::BTreeSet, sync::LazyLock};

use crate::shell::{FLANKBENCH, Shell, project_file};

/// Whether an example takes too long to run.
fn is_slow(line: &str) -> bool {
    ["run", "bench"].contains(&line) || ["train ", "tune "].iter().any(|command| line.starts_with(command))
}

/// The name and the help of every command and subcommand that does something, in the order of `--help`.
static HELPS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut helps = Vec::new();
    for command in commands() {
        let own = help(&command);
        let below = Vec::from_iter(section(&own, "Commands:").filter_map(first_word));
        let below = below.iter().filter(|&&name| name != "help").map(|name| format!("{command} {name}"));
        let below = Vec::from_iter(below.map(|name| (name.clone(), help(&name))));
        helps.extend(if below.is_empty() { vec![(command, own)] } else { below });
    }
    helps
});

fn help(command: &str) -> String {
    let output = Shell::new().run(&format!("{command} --help"));
    assert_eq!(output.code, Some(0), "{command}: {output:?}");
    output.stdout
}

fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |&line| line != heading).skip(1).take_while(|line| !line.is_empty())
}

/// That of an item in a list. A line that goes on with an item has none.
fn first_word(line: &str) -> Option<&str> {
    line.strip_prefix("  ")?.split(' ').next().filter(|word| !word.is_empty())
}

/// Those that `--help` lists.
pub fn commands() -> Vec<String> {
    help("").lines().filter_map(first_word).map(String::from).collect()
}

/// Those of the command with which `line` begins.
pub fn options_in_help(line: &str) -> BTreeSet<&'static str> {
    let (_, help) =
        HELPS.iter().find(|(name, _)| format!("{line} ").starts_with(&format!("{name} "))).unwrap();
    let named = help.lines().filter_map(|line| line.strip_prefix("      --").map(|_| line.trim_start()));
    named.filter_map(|line| line.split(' ').next()).collect()
}

#[test]
fn the_overview_lists_every_command_once_under_a_job_and_fits_a_terminal() {
    let overview = help("");
    assert!(overview.lines().all(|line| line.len() <= 80), "{overview}");
    let compared = Vec::from_iter(section(&overview, "Compare players:").filter_map(first_word));
    assert!(compared.contains(&"match") && !compared.contains(&"perft"));

    // The script lists what the parser knows.
    let script = Shell::new().run("completions fish").stdout;
    let known =
        script.lines().filter_map(|line| line.split_once("needs_command\" -f -a \"")?.1.split('"').next());
    let mut known = Vec::from_iter(known.filter(|&name| name != "help"));
    let mut listed = commands();
    known.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, known);
}

#[test]
fn every_way_of_asking_gives_the_same_help() {
    let shell = Shell::new();
    assert_eq!(shell.run("help").stdout, help(""));
    assert_eq!(shell.run("").stderr, help(""));
    for line in ["help perft", "--seed 3 perft -h", "perft 4 --png --help"] {
        let options = Vec::from_iter(shell.run(line).stdout.lines().map(|line| line.contains("--seed")));
        assert!(options.len() > 10 && !options.contains(&true), "{line}");
    }
    assert_eq!(shell.run("help baseline check").stdout, help("baseline check"));
}

#[test]
fn a_command_shows_its_own_options_and_defaults() {
    assert_eq!(options_in_help("players"), ["--json", "--out"].into());
    assert!(options_in_help("baseline save").contains("--seed"));
    assert!(!options_in_help("baseline check").contains("--seed"));
    for (command, default) in [("match", "xot"), ("selfplay", "none"), ("run", "the experiment's")] {
        let help = Vec::from_iter(help(command).split_whitespace()).join(" ");
        assert!(help.contains(&format!("in any format [default: {default}]")), "{help}");
    }
}

#[test]
fn a_common_slip_gets_the_right_tip() {
    let shell = Shell::new();
    for (line, tip) in [
        ("match mobility greedy --games 100", "--pairs"),
        ("match mobility greedy --concurrency 2", "--threads"),
        ("match mobility greedy --openings xot2", "`xot-2`"),
        ("match ./new greedy", "gtp:cmd="),
        ("match gtp:cmd=python3 v1.py greedy", "put quotes"),
    ] {
        shell.fails(line, 2, tip);
    }
}

#[test]
fn an_option_that_is_not_shown_is_still_accepted() {
    let shell = Shell::new();
    shell.json("show start --threads 2 --simd scalar");
    shell.json("match random greedy --pairs 2 --adaptive --seed 4 --out run");
    shell.json("--seed 4 replay run 0 --variant othello");
    shell.fails("replay run 0 --seed 5", 2, "seed");
}

#[cfg(unix)]
#[test]
fn every_command_has_examples_that_work() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let shell = Shell::new();
    shell.write("experiment.toml", "players = ['random', 'greedy']\n");
    shell.write(
        "engine",
        format!("#!/bin/sh\nexec {} engine mobility:depth=2\n", shell_words::quote(FLANKBENCH)),
    );
    fs::set_permissions(shell.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
    let samples = "harness/cli/tests/frozen/releases/5d31963/samples";
    shell.json(&format!("convert {} endgames.obf", project_file(&format!("{samples}/endgames.obf"))));
    shell.json("match random greedy --pairs 5 --out old");
    shell.json("convert old games.pgn");

    for (name, help) in HELPS.iter() {
        let examples = Vec::from_iter(section(help, "Examples:"));
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let line = example.strip_prefix("  flankbench ").unwrap().split(" >").next().unwrap();
            assert!(line.starts_with(name), "{example}");
            if is_slow(line) {
                // This refusal comes once the whole line is parsed.
                shell.fails(&format!("{line} --cluster local"), 2, "--cluster");
            } else {
                let output = shell.run(line);
                assert_eq!(output.code, Some(0), "{example}: {output:?}");
                assert!(!output.stderr.contains("does not depend"), "{example}: {output:?}");
            }
        }
    }
}

#[test]
fn every_shell_has_a_script() {
    for name in ["bash", "zsh", "fish", "PowerShell"] {
        let output = Shell::new().run(&format!("completions {name}"));
        assert!(
            output.code == Some(0) && output.stdout.contains("max-forfeits"),
            "{name}: {}",
            output.stderr
        );
    }
    assert!(Shell::new().run("completions zsh").stdout.contains("\n'*:players"));
    Shell::new().fails("completions csh", 2, "bash");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_what_the_help_shows() {
    let shell = Shell::new();
    shell.write("script", shell.run("completions bash").stdout);
    let offers = |line: &str| {
        let program = r#". "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _flankbench "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}""#;
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", program]).arg(shell.path("script")).arg("flankbench").args(line.split(' '));
        String::from_utf8(bash.output().unwrap().stdout).unwrap().trim().to_owned()
    };
    for (name, help) in HELPS.iter() {
        let offered = offers(&format!("{name} --"));
        let offered = BTreeSet::from_iter(offered.split(' '));
        let shown = options_in_help(name);
        assert!(shown.is_subset(&offered), "{name}: {offered:?}");
        // The help names an alias beside its option.
        let is_alias = |option: &str| help.split_whitespace().any(|word| word == format!("{option}]"));
        let extra = Vec::from_iter(offered.difference(&shown).filter(|option| !is_alias(option)));
        assert_eq!(extra, [&"--help"], "{name}");
    }
    assert_eq!(offers("tourn"), "tournament");
    assert_eq!(offers("--json move mob"), "mobility");
    assert_eq!(offers("perft --variant r"), "reversi");
    assert_eq!(offers("engine --protocol n"), "nboard");
}
