//! Colours, chosen to stay distinct under the common kinds of colour blindness.

use plotters::style::RGBColor;

pub const PAPER: RGBColor = RGBColor(255, 255, 255);
pub const INK: RGBColor = RGBColor(28, 32, 36);
pub const MUTED: RGBColor = RGBColor(88, 96, 105);
pub const GRID: RGBColor = RGBColor(226, 229, 233);
pub const STRIPE: RGBColor = RGBColor(246, 247, 249);

/// Okabe and Ito's palette, with grey for its yellow, which is too faint for a line on white.
const SERIES: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(34, 34, 34),
    RGBColor(145, 145, 145),
];

pub fn series(index: usize) -> RGBColor {
    SERIES[index % SERIES.len()]
}

/// The colour of a group of bars. Bars have no markers to tell them apart, so the second eight
/// are paler than the first.
pub fn fill(index: usize) -> RGBColor {
    let round = index / SERIES.len() % 2;
    mix(series(index), PAPER, 0.55 * round as f64)
}

/// Orange at 0, nearly white at ½ and blue at 1.
pub fn diverging(score: f64) -> RGBColor {
    const STOPS: [RGBColor; 5] = [
        RGBColor(168, 66, 8),
        RGBColor(245, 176, 112),
        RGBColor(246, 246, 244),
        RGBColor(134, 186, 222),
        RGBColor(20, 88, 156),
    ];
    let place = score.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    mix(STOPS[stop], STOPS[stop + 1], place - stop as f64)
}

/// The colour of text that can be read on `background`.
pub fn ink_on(background: RGBColor) -> RGBColor {
    let RGBColor(red, green, blue) = background;
    let brightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
    if brightness < 128.0 { PAPER } else { INK }
}

fn mix(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let part = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    RGBColor(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}
