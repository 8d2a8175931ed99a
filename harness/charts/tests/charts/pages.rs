//! The HTML of a page, without a browser.

use flankbench_charts::{Page, Table};

use crate::gallery;

#[test]
fn only_columns_of_numbers_are_aligned_to_the_right() {
    let mut table = Table::new(["Player", "Elo", "Time"]);
    table.row(["greedy", "> +400", "2.1 µs"]).row(["mcts:playouts=9", "−12 ± 3"]);
    let html = Page::new("").table(&table).html();
    assert!(
        html.contains(r#"<tr><td>mcts:playouts=9</td><td class="n">−12 ± 3</td><td class="n"></td></tr>"#)
    );
}

#[test]
fn two_hundred_annotated_games_add_less_than_150_kb() {
    let games = vec![gallery::game(8); 200];
    let added = Page::new("").games(&games).html().len() - Page::new("").html().len();
    println!("200 games add {added} bytes");
    assert!(added < 150_000);
}
