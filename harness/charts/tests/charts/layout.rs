//! Data lands where the axes' own labels say that it should.

use flankbench_charts::{Axis, Bar, Bars, Chart, Interval, Point, Series};

use crate::svg::{BLUE, all, assert_within_a_pixel, filled, label, number, parse, texts};

fn line(x: Axis, points: impl IntoIterator<Item = (f64, f64)>) -> Chart {
    Chart::lines("", x, Axis::linear(""), [Series::new("", points.into_iter().map(Point::from))])
}

#[test]
fn a_point_lies_on_the_ticks_of_its_values() {
    let svg = line(Axis::log("").unit("s"), [(1e-6, 0.0), (1e-4, 400.0), (1.0, 1000.0)]).svg();
    let svg = parse(&svg);
    let point = all(&svg, "circle")[1];
    assert_within_a_pixel(number(point, "cx"), number(label(&svg, "100 µs"), "x"));
    assert_within_a_pixel(number(point, "cy"), number(label(&svg, "400"), "y"));
}

#[test]
fn an_interval_lies_on_its_tick_and_beside_its_name() {
    let name = "positional:depth=4,exact=12";
    let rows = [Interval::new("a", 700.0), Interval::new(name, -100.0).error(-150.0, -50.0)];
    let svg = Chart::intervals("", Axis::linear(""), rows).svg();
    let svg = parse(&svg);
    let point = all(&svg, "circle")[1];
    assert_within_a_pixel(number(point, "cx"), number(label(&svg, "−100"), "x"));
    assert_within_a_pixel(number(point, "cy"), number(label(&svg, name), "y"));
}

#[test]
fn a_bound_is_an_arrow_towards_the_open_side_and_has_no_point() {
    for (row, direction) in [(Interval::at_least("", 5.0), 1.0), (Interval::at_most("", 5.0), -1.0)] {
        let svg = Chart::intervals("", Axis::linear(""), [row]).svg();
        let svg = parse(&svg);
        assert!(all(&svg, "circle").is_empty());
        let head = all(&svg, "polygon")[0].attribute("points").unwrap();
        let x: f64 = head.split(',').next().unwrap().parse().unwrap();
        assert_eq!((x - number(label(&svg, "5"), "x")).signum(), direction);
    }
}

#[test]
fn a_bar_runs_from_zero_to_its_value() {
    let bars = Bars::new("", [30.0, -10.0].map(Bar::new));
    let svg = Chart::bars("", "", ["up", "down"], Axis::linear(""), [bars]).svg();
    let svg = parse(&svg);
    for (bar, [name, top, bottom]) in [["up", "30", "0"], ["down", "0", "−10"]].iter().enumerate() {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| number(filled(&svg, "rect", BLUE)[bar], name));
        assert_within_a_pixel(x + width / 2.0, number(label(&svg, name), "x"));
        assert_within_a_pixel(y, number(label(&svg, top), "y"));
        assert_within_a_pixel(y + height, number(label(&svg, bottom), "y"));
    }
}

#[test]
fn a_score_is_in_its_players_row_and_only_a_sweep_reads_as_100() {
    let svg = Chart::heat_map("", ["a", "b"], |row, column| {
        [None, Some(0.9999), Some(0.381), None][2 * row + column]
    })
    .svg();
    let svg = parse(&svg);
    for (score, row, column) in [(">99.9", "a", "2"), ("38.1", "b", "1")] {
        assert_within_a_pixel(number(label(&svg, score), "y"), number(label(&svg, row), "y"));
        let head = all(&svg, "text").into_iter().find(|text| {
            text.text().unwrap().trim() == column && text.attribute("text-anchor") == Some("middle")
        });
        assert_within_a_pixel(number(label(&svg, score), "x"), number(head.unwrap(), "x"));
    }
}

#[test]
fn a_long_path_has_no_markers() {
    let svg = line(Axis::linear(""), (0..2000).map(|x| (x.into(), (x % 7).into()))).svg();
    assert!(all(&parse(&svg), "circle").is_empty());
}

#[test]
fn what_is_not_drawn_is_reported() {
    let says = |chart: Chart, note: &str| {
        assert!(texts(&parse(&chart.svg())).iter().any(|text| text.starts_with(note)), "{note}")
    };
    says(line(Axis::log(""), [(0.0, 1.0), (1.0, f64::NAN), (2.0, 2.0)]), "2 values have no place");
    says(line(Axis::log(""), []), "No data.");
    let rows = (0..5000).map(|row| Interval::new("", row.into()));
    says(Chart::intervals("", Axis::linear(""), rows), "Shows the first 200 of 5000 rows.");
    says(Chart::heat_map("", vec![""; 5000], |_, _| None), "Shows the first 100 of 5000 players.");
}

#[test]
fn the_png_shows_a_point_where_the_svg_does_and_both_repeat() {
    let chart = line(Axis::linear(""), [(1.0, 5.0), (2.0, 3.0), (3.0, 9.0)]);
    let (svg, file) = (chart.svg(), chart.png());
    assert_eq!((&svg, &file), (&chart.svg(), &chart.png()));
    let mut reader = png::Decoder::new(file.as_slice()).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let size = reader.next_frame(&mut pixels).unwrap();
    let svg = parse(&svg);
    assert_eq!(f64::from(size.height), 2.0 * number(svg.root_element(), "height"));
    let [x, y] = ["cx", "cy"].map(|name| number(all(&svg, "circle")[1], name) as usize / 2);
    let pixel = |y: usize| &pixels[y * size.line_size + 3 * x..][..3];
    assert_eq!(pixel(y), [0x00, 0x72, 0xb2]);
    assert_ne!(pixel(y - 20), pixel(y));
}
