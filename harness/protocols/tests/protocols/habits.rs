//! Mocks with the habits of real engines. They share no protocol code with the crate, play the first
//! legal move, and write down how much time they believe they have.

use std::{
    env, fs,
    io::{self, Write},
    process::exit,
    thread::sleep,
    time::Duration,
};

use flankbench_board::{Board, Color, Game, Variant};
use flankbench_players::PlayerSpec;
use flankbench_protocols::Protocol;
use tempfile::TempDir;

pub struct Mock {
    pub spec: PlayerSpec,
    folder: TempDir,
}

impl Mock {
    pub fn new(protocol: Protocol, habit: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let spec = format!(
            "{protocol}:name=mock,arg=--exact,arg=habits::engine,arg=--ignored,arg=--nocapture,arg=-q"
        );
        let spec = spec.parse::<PlayerSpec>().unwrap().with("cmd", env::current_exe().unwrap().display());
        Self {
            spec: spec.with("env", format!("HABIT={protocol} {habit}")).with("dir", folder.path().display()),
            folder,
        }
    }

    pub fn with(self, key: &str, value: &str) -> Self {
        Self { spec: self.spec.with(key, value), ..self }
    }

    /// What it believed at each move so far: seconds, and then whatever else it was told.
    pub fn beliefs(&self) -> Vec<String> {
        let text = fs::read_to_string(self.folder.path().join("beliefs")).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }
}

#[test]
#[ignore = "not a test: the mock's main"]
fn engine() {
    let Ok(setting) = env::var("HABIT") else { return };
    let (protocol, habit) = setting.split_once(' ').unwrap();
    let mut engine = Engine {
        habit: habit.into(),
        board: Board::start(Variant::Othello),
        settings: [0.0; 3],
        left: None,
        clocks: [None; 2],
        is_lifted: false,
        has_depth: false,
        has_moved: false,
    };
    println!("{}", if habit == "ntest" { "\nNtest version as of today" } else { "" });
    for line in io::stdin().lines().map(Result::unwrap).take_while(|line| line != "quit") {
        let words: Vec<_> = line.split(' ').collect();
        match protocol {
            "gtp" => match engine.gtp(&words) {
                Ok(text) => println!("= {text}\n"),
                Err(text) => println!("? {text}\n"),
            },
            _ => engine.nboard(&words, &line),
        }
    }
    exit(0);
}

struct Engine {
    habit: String,
    /// A pass is made only when the habit says so.
    board: Board,
    settings: [f64; 3],
    left: Option<f64>,
    clocks: [Option<f64>; 2],
    is_lifted: bool,
    has_depth: bool,
    has_moved: bool,
}

impl Engine {
    fn gtp(&mut self, words: &[&str]) -> Result<String, &'static str> {
        let habit = self.habit.clone();
        let whole = |word: &str| word.parse::<u32>().map(f64::from).map_err(|_| "syntax error");
        let real = |word: &str| word.parse::<f64>().map_err(|_| "syntax error");
        let number = |word| if habit == "fractions" { real(word) } else { whole(word) };
        match (words, &*habit) {
            (["name"], "edax") => return Ok("Edax".into()),
            (["name"], "egaroucid") => return Ok("Egaroucid".into()),
            (["name"], "grhino") => return Ok("GTP GRhino".into()),
            (["name"], "neural-reversi") => return Ok("Neural Reversi".into()),
            (["list_commands"], "egaroucid") => return Ok("name\nplay\ngenmove".into()),
            (["list_commands"], _) => return Ok("name\nplay\ngenmove\ntime_settings\ntime_left".into()),
            (["time_settings" | "time_left", ..], "grhino") => {}
            (["time_settings", main, period, stones], _) => {
                self.settings = [number(main)?, number(period)?, whole(stones)?];
            }
            (["time_left", _, left, _], "edax") => {
                self.is_lifted = true;
                self.left = Some(real(left)?);
            }
            (["time_left", _, left, _], _) => self.left = Some(number(left)?),
            (["clear_board"], _) => {
                self.board = Board::start(Variant::Othello);
                self.left = (habit == "edax").then_some(self.settings[0]);
            }
            (["play", _, "pass"], "needs passes" | "ignores colours") => self.board = self.board.pass(),
            (["play", color, square], _) => {
                self.turn_to(color)?;
                self.play(square).ok_or("illegal move")?;
            }
            (["genmove", color], _) => {
                self.turn_to(color)?;
                let answer = self.think();
                self.play(&answer).unwrap_or_else(|| self.board = self.board.pass());
                return Ok(answer);
            }
            _ => {}
        }
        Ok(String::new())
    }

    fn turn_to(&mut self, color: &str) -> Result<(), &'static str> {
        match &*self.habit {
            _ if (color == "black") == (self.board.to_move() == Color::Black) => {}
            "needs passes" => return Err("wrong color"),
            "ignores colours" => {}
            _ => self.board = self.board.pass(),
        }
        Ok(())
    }

    /// Leaves a forced pass unmade.
    fn play(&mut self, square: &str) -> Option<()> {
        let mover = self.board.to_move();
        let mut game = Game::from_board(self.board);
        (game.board().to_move() == mover).then(|| game.play(square.parse().ok()?).ok())??;
        self.board = if game.board().to_move() == mover { game.board().pass() } else { *game.board() };
        Some(())
    }

    fn nboard(&mut self, words: &[&str], line: &str) {
        match (words, &*self.habit) {
            (["nboard", _], "raz") => println!("set myname RAZ(normal)"),
            (["set", "depth", _], _) => self.has_depth = true,
            (["ping", number], _) => println!("pong {number}"),
            (["set", "game", ..], _) => self.read_record(line),
            (["move", text], _) => self.timed_move(text),
            (["go"], "ntest" | "needs depth") if !self.has_depth => {}
            (["go"], habit) => {
                // NTest looks at the wrong side's clock.
                self.left =
                    self.clocks[usize::from((self.board.to_move() == Color::White) != (habit == "ntest"))];
                println!("{}", if habit == "edax" { "status Edax is thinking" } else { "status" });
                println!("=== {}", self.think());
            }
            _ => {}
        }
    }

    /// As NTest does: `TI` is in whole seconds, and each move takes off its seconds and adds the increment.
    fn read_record(&mut self, line: &str) {
        let whole = |text: &str| {
            text.split(':').fold(0.0, |sum, part| 60.0 * sum + f64::from(part.parse::<u32>().unwrap()))
        };
        self.clocks = [None; 2];
        self.settings[1] = 0.0;
        for (tag, value) in line.split(']').filter_map(|item| item.split_once('[')) {
            let fields: Vec<_> = value.split('/').collect();
            match tag {
                "TI" => {
                    self.clocks = [Some(whole(fields[0])); 2];
                    self.settings[1] = whole(fields[1]);
                }
                "BO" => {
                    // reversi-alpha-zero dies of any other number of words.
                    let [_, cells, side] = value.split(' ').collect::<Vec<_>>().try_into().unwrap();
                    self.board = Board::parse(&format!("{cells} {side}"), Variant::Othello).unwrap();
                }
                "B" | "W" => self.timed_move(value),
                _ => {}
            }
        }
    }

    fn timed_move(&mut self, text: &str) {
        let fields: Vec<_> = text.split('/').collect();
        let spent = fields.get(2).map_or(0.0, |seconds| seconds.parse::<f64>().unwrap());
        let clock = &mut self.clocks[usize::from(self.board.to_move() == Color::White)];
        *clock = clock.map(|left| f64::max(left - spent, 0.0) + self.settings[1]);
        self.play(fields[0]).unwrap_or_else(|| self.board = self.board.pass());
    }

    fn think(&mut self) -> String {
        let [main, period, stones] = self.settings;
        let is_edax = self.habit == "edax";
        let left = if is_edax && stones > 0.0 { Some(main.max(0.1)) } else { self.left };
        let mut belief =
            left.map_or("nothing".into(), |left| format!("{}", (1000.0 * left).round() / 1000.0));
        if stones == 0.0 && period > 0.0 {
            belief += &format!(" + {period}");
        }
        if self.is_lifted {
            belief += " at level 60";
        }
        let mut file = fs::File::options().create(true).append(true).open("beliefs").unwrap();
        writeln!(file, "{belief}").unwrap();
        match &*self.habit {
            "loads late" if !self.has_moved => sleep(Duration::from_millis(1500)),
            "overspends" => sleep(Duration::from_secs_f64(left.map_or(0.0, |left| left + 0.05))),
            "chatters" => println!("*** SEARCH STILL RUNNING ? ***\n==========\n=== thinking ==="),
            _ => {}
        }
        self.has_moved = true;
        let game = Game::from_board(self.board);
        let first =
            game.legal_moves().iter().next().filter(|_| game.board().to_move() == self.board.to_move());
        first.map_or("pass".into(), |square| square.to_string())
    }
}
