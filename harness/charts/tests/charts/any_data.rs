//! No numbers and no text can break a chart.

use flankbench_charts::{Axis, Bar, Bars, Chart, Diagram, Interval, Point, Series};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::HOSTILE;
use crate::svg::{all, number, parse};

const NUMBERS: [f64; 16] = [
    0.0,
    -0.0,
    1.0,
    1.0 + f64::EPSILON,
    1.000_001,
    -1.0,
    0.5,
    1e-99,
    5e-324,
    1e18,
    1e100,
    -1e100,
    f64::MAX,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
];

fn value() -> impl Strategy<Value = f64> {
    prop_oneof![3 => select(&NUMBERS[..]), 1 => -1e3..1e3, 1 => any::<f64>()]
}

fn text() -> impl Strategy<Value = String> {
    let odd = [
        "",
        HOSTILE,
        "\0\u{1b}\n\u{ffff}",
        "黒白の石",
        "\" opacity=\"1\"",
        &"W".repeat(400),
        &"long ".repeat(90),
    ];
    prop_oneof![select(odd.map(String::from).to_vec()), any::<String>()]
}

fn every_kind(text: &str, log: bool, rows: &[[f64; 4]], rule: f64) -> [Chart; 4] {
    let axis = || {
        if log { Axis::log(text).unit(text) } else { Axis::linear(text) }
    };
    let names = || vec![text; rows.len()];
    let intervals = rows.iter().map(|&[_, y, low, high]| Interval::new(text, y).error(low, high));
    let points = || rows.iter().map(|&[x, y, low, high]| Point::new(x, y).error(low, high).label(text));
    let bars = rows.iter().map(|&[_, y, low, high]| Bar::new(y).error(low, high));
    [
        Chart::intervals(text, axis(), intervals),
        Chart::heat_map(text, names(), |row, column| Some(rows[row][column % 4])),
        Chart::lines(
            text,
            axis(),
            axis(),
            [Series::new(text, points()), Series::new(text, points()).dashed()],
        ),
        Chart::bars(text, text, names(), axis(), [Bars::new(text, bars)]),
    ]
    .map(|chart| chart.subtitle(text).rule(rule, text))
}

fn assert_sound(svg: &str) {
    let svg = parse(svg);
    let known = ["", "svg", "title", "rect", "circle", "polygon", "polyline", "text"];
    assert!(svg.descendants().all(|node| known.contains(&node.tag_name().name())));
    let [width, height] = ["width", "height"].map(|name| 4.0 * number(svg.root_element(), name));
    for (tag, x, y) in [("text", "x", "y"), ("circle", "cx", "cy")] {
        for node in all(&svg, tag) {
            assert!(
                (1.0..width).contains(&number(node, x)) && (1.0..height).contains(&number(node, y)),
                "{node:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_data_gives_well_formed_svg_within_its_bounds(
        text in text(),
        log in any::<bool>(),
        rows in prop::collection::vec([value(), value(), value(), value()], 0..5),
        rule in value(),
    ) {
        for chart in every_kind(&text, log, &rows, rule) {
            assert_sound(&chart.svg());
        }
        assert_sound(&Diagram::new(4, &"-".repeat(16)).unwrap().caption(text).svg());
    }
}

#[test]
fn any_two_numbers_make_an_axis() {
    for (a, b) in NUMBERS.into_iter().flat_map(|a| NUMBERS.map(|b| (a, b))) {
        for log in [false, true] {
            for chart in every_kind("a", log, &[[a; 4], [b; 4]], a) {
                assert_sound(&chart.svg());
            }
        }
    }
}

#[test]
fn odd_data_can_be_drawn_as_png() {
    let rows: Vec<[f64; 4]> = NUMBERS.windows(4).map(|row| row.try_into().unwrap()).collect();
    for chart in every_kind("黒\0<&>", false, &rows, 0.0) {
        assert!(png::Decoder::new(chart.png().as_slice()).read_info().is_ok());
    }
}
