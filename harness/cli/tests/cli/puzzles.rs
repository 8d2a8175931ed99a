use serde_json::json;

use crate::shell::Shell;

#[test]
fn the_shortest_games_are_listed_in_a_form_that_reads_back() {
    let shell = Shell::new();
    let json = shell.json("shortest");
    assert_eq!(
        json!([json["length"], json["count"], json["games"].as_array().unwrap().len()]),
        json!([9, 228, 228])
    );
    shell.write("games.txt", shell.run("shortest --variant 4x4").stdout);
    assert_eq!(shell.json("convert games.txt games.jsonl --variant 4x4")["finished"], 4);
}

#[test]
fn a_helpmate_lists_the_moves_that_end_the_game() {
    let shell = Shell::new();
    let json = shell.json("helpmate d3c3b3d2e1d6d7e3 --moves 1");
    assert_eq!(json!([json["count"], json["solutions"]]), json!([1, ["f4"]]));
    assert_eq!(shell.json("helpmate f5 --moves 8")["count"], 57);
    assert_eq!(shell.json("helpmate start --moves 61")["count"], 0);
    shell.fails("helpmate f5f5 --moves 2", 2, "not legal");
}

#[test]
fn puzzles_follow_the_seed_have_one_answer_and_keep_it_apart() {
    let shell = Shell::new();
    let puzzles = shell.json("puzzle --count 3 --out a")["puzzles"].clone();
    assert_eq!(shell.json("puzzle --count 2 --threads 1")["puzzles"], json!([puzzles[0], puzzles[1]]));
    assert_eq!(shell.read("runs/puzzles-1/puzzle-2.svg"), shell.read("a/puzzle-2.svg"));
    assert_ne!(shell.json("puzzle --count 3 --seed 2 --out b")["puzzles"], puzzles);
    for (number, puzzle) in (1..).zip(puzzles.as_array().unwrap()) {
        let found = shell.json(&format!("helpmate {} --moves 4", puzzle["position"]));
        assert_eq!(found["solutions"], json!([puzzle["answer"]]));
        let first_move = format!("{number}. {}", &puzzle["answer"].as_str().unwrap()[..2]);
        assert!(shell.read(&format!("a/answers/answer-{number}.svg")).contains(&first_move));
        assert!(!shell.read(&format!("a/puzzle-{number}.svg")).contains(&first_move));
    }
    shell.fails("puzzle --out a", 2, "holds other files");
}

#[test]
fn an_endgame_puzzle_has_one_winning_move() {
    let shell = Shell::new();
    let puzzles = shell.json("puzzle --empties 10 --count 4 --variant 88 --out a");
    let solved = shell.json("solve a/puzzles.txt --all --variant 88");
    for at in 0..4 {
        let moves = &solved["positions"][at]["moves"];
        assert_eq!(moves[0]["move"], puzzles["puzzles"][at]["answer"]);
        assert!(moves[0]["score"].as_i64().unwrap() > 0 && moves[1]["score"].as_i64().unwrap() <= 0);
    }
}

#[test]
fn a_request_for_puzzles_that_do_not_exist_says_so() {
    let shell = Shell::new();
    shell.fails("puzzle --after 58 --moves 4", 2, "at most 60");
    shell.fails("puzzle --empties 50", 2, "from 1 to 36");
    assert!(!shell.path("runs").exists());
    let output = shell.run("puzzle --variant 4x4 --after 4 --moves 2 --count 100");
    assert!(output.code == Some(0) && output.stderr.contains("different puzzles of this kind"), "{output:?}");
}
