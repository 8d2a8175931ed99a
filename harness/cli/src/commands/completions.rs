use std::any::TypeId;

use clap::{Arg, Command, ValueHint, builder::PossibleValuesParser};
use clap_complete::Shell;
use flankbench_board::{Simd, Variant};
use flankbench_players::PlayerSpec;
use flankbench_regression::Ladder;

use crate::{Context, Exit, Result, command_line::parser, help::described};

#[derive(clap::Args)]
#[command(after_help = "Make the folder first if it does not exist, and then open a new shell. \
    For zsh, put `fpath+=~/.zfunc` before `compinit` in ~/.zshrc.")]
pub struct Completions {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let kinds = Vec::from_iter(context.registry.kinds().iter().map(|kind| kept(kind.name())));
        let mut command = visible(&described(parser()), &kinds).version(env!("CARGO_PKG_VERSION"));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "flankbench", &mut script);
        // With two colons before a list of arguments, zsh completes no option that follows them.
        context.answer(&(), || String::from_utf8_lossy(&script).replace("\n'*::", "\n'*:"))?;
        Ok(Exit::Done)
    }
}

/// The command without its hidden options, which the scripts would offer like any other.
fn visible(command: &Command, kinds: &[&'static str]) -> Command {
    let options = command.get_arguments().filter(|option| !option.is_hide_set());
    Command::new(kept(command.get_name()))
        .about(command.get_about().cloned().unwrap_or_default())
        .args(options.map(|option| with_values(option.clone().global(false), kinds)))
        .subcommands(command.get_subcommands().map(|command| visible(command, kinds)))
}

/// Says what to offer as the value of an option: words, folders, files or nothing.
fn with_values(option: Arg, kinds: &[&'static str]) -> Arg {
    if !option.get_action().takes_values() || !option.get_possible_values().is_empty() {
        return option;
    }
    let name = option.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
    let parsed = option.get_value_parser().type_id();
    let words = match name {
        _ if parsed == TypeId::of::<PlayerSpec>() => kinds.to_vec(),
        _ if parsed == TypeId::of::<Variant>() => Variant::ALL.iter().map(|variant| variant.name()).collect(),
        _ if parsed == TypeId::of::<Simd>() => Simd::available().map(Simd::name).chain(["auto"]).collect(),
        _ if option.get_long() == Some("ladder") => Ladder::all().map(|ladder| kept(ladder.name())).collect(),
        _ if name.contains('|') && name == name.to_lowercase() => name.split('|').map(kept).collect(),
        "DIR" => return option.value_hint(ValueHint::DirPath),
        _ if option.get_value_hint() == ValueHint::AnyPath => return option,
        _ if ["FILE", "POSITION", "LIST", "PLAYER"].iter().any(|file| name.contains(file)) => {
            return option.value_hint(ValueHint::AnyPath);
        }
        _ => return option.value_hint(ValueHint::Other),
    };
    option.value_parser(PossibleValuesParser::new(words))
}

/// Clap takes only static names, and the process ends once the script is printed.
fn kept(name: &str) -> &'static str {
    name.to_owned().leak()
}
