//! Diagrams, and what is refused as a board.

use flankbench_charts::{BoardError, Colour, Diagram, Game, Move};

use crate::svg::{all, assert_within_a_pixel, filled, label, number, parse};

#[test]
fn a_disc_and_a_mark_stand_at_their_coordinates() {
    let svg = Diagram::new(4, "#--- ---O ---- ----").unwrap().marks([13]).unwrap().svg();
    let svg = parse(&svg);
    for (circle, column, row) in
        [(filled(&svg, "circle", "#FFFFFF")[0], "d", "2"), (*all(&svg, "circle").last().unwrap(), "b", "4")]
    {
        assert_within_a_pixel(number(circle, "cx"), number(label(&svg, column), "x"));
        assert_within_a_pixel(number(circle, "cy"), number(label(&svg, row), "y"));
    }
    assert_eq!(filled(&svg, "rect", "#2F855A").len(), 15);
}

#[test]
fn what_is_not_a_board_is_refused() {
    let cells = "#--- -OX- -XO- ----";
    assert_eq!(Diagram::new(11, cells).unwrap_err(), BoardError::Side(11));
    assert_eq!(Diagram::new(4, "XO").unwrap_err(), BoardError::Length { expected: 16, found: 2 });
    assert_eq!(Diagram::new(4, "é").unwrap_err(), BoardError::Cell('é'));
    assert_eq!(Diagram::new(4, cells).unwrap().marks([0]).unwrap_err(), BoardError::Square(0));
    let off_the_board = Move::new(Colour::Black, 1, [16]);
    assert_eq!(Game::new("", 4, cells, [off_the_board]).unwrap_err(), BoardError::Square(16));
}
