//! Draws a scene as PNG.

use ab_glyph::Font as _;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::scene::{self, Anchor, Scene, Shape, Xy, distance, on_grid};

/// Pixels of the PNG for each pixel of the scene: about 240 to the inch across a printed page.
const DENSITY: u32 = 2;

/// Plotters does not smooth edges, so a scene is drawn at twice the size and averaged. Above this
/// many pixels that would take over 50 MB, and is left out.
const MOST_SMOOTHED: u32 = 1 << 20;

type Drawn = DrawResult<(), BitMapBackend<'static>>;

pub fn render(scene: &Scene) -> Vec<u8> {
    let (width, height) = scene.size();
    let smooth = width * height <= MOST_SMOOTHED;
    let scale = if smooth { 2 * DENSITY } else { DENSITY };
    let grid = (width * scale, height * scale);
    let mut pixels = vec![u8::MAX; 3 * grid.0 as usize * grid.1 as usize];
    {
        let area = BitMapBackend::with_buffer(&mut pixels, grid).into_drawing_area();
        let canvas = Canvas { area, scale: scale.into() };
        scene.shapes.iter().try_for_each(|shape| canvas.draw(shape)).expect("drawing in memory cannot fail");
    }
    if smooth {
        pixels = halve(&pixels, 3 * grid.0 as usize);
    }
    encode(&pixels, width * DENSITY, height * DENSITY).expect("the pixels match the size")
}

struct Canvas<'a> {
    area: DrawingArea<BitMapBackend<'a>, Shift>,
    scale: f64,
}

impl Canvas<'_> {
    fn draw(&self, shape: &Shape) -> Drawn {
        match shape {
            Shape::Rect(rect, colour) => {
                let corners = [(rect.left, rect.top), (rect.right, rect.bottom)];
                let corners = corners.map(|corner| on_grid(corner, self.scale));
                self.area.draw(&Rectangle::new(corners, colour.filled()))
            }
            Shape::Disc(centre, radius, colour) => self.disc(*centre, *radius, *colour),
            Shape::Polygon(corners, colour) => self.polygon(corners, *colour),
            Shape::Line(path, width, colour) => self.line(path, *width, *colour),
            Shape::Text(text) => self.text(text),
        }
    }

    fn disc(&self, centre: Xy, radius: f64, colour: RGBColor) -> Drawn {
        let radius = (radius * self.scale).round() as u32;
        self.area.draw(&Circle::new(on_grid(centre, self.scale), radius, colour.filled()))
    }

    fn polygon(&self, corners: &[Xy], colour: RGBColor) -> Drawn {
        let corners: Vec<_> = corners.iter().map(|&corner| on_grid(corner, self.scale)).collect();
        self.area.draw(&Polygon::new(corners, colour))
    }

    /// Draws each stretch alone, with round joints: plotters' own grow spikes at sharp turns.
    fn line(&self, path: &[Xy], width: f64, colour: RGBColor) -> Drawn {
        // A polygon includes its edges, which adds one point of the grid to the width.
        let half = (width - 1.0 / self.scale) / 2.0;
        for (index, stretch) in path.windows(2).enumerate() {
            let (a, b) = (stretch[0], stretch[1]);
            let share = half / distance(a, b).max(1e-9);
            let (dx, dy) = ((a.1 - b.1) * share, (b.0 - a.0) * share);
            let corners =
                [(a.0 + dx, a.1 + dy), (b.0 + dx, b.1 + dy), (b.0 - dx, b.1 - dy), (a.0 - dx, a.1 - dy)];
            self.polygon(&corners, colour)?;
            if index > 0 {
                self.disc(a, half, colour)?;
            }
        }
        Ok(())
    }

    /// Places each glyph here: plotters' own text drops side bearings, which spaces it unevenly.
    fn text(&self, text: &scene::Text) -> Drawn {
        let (font, face) = (text.font, text.font.face());
        let (x, y) = on_grid(text.at, self.scale);
        let height = (f64::from(face.height_unscaled()) * font.unit() * self.scale) as f32;
        // As in SVG, the baseline lies half the height of an `x` below the position.
        let baseline = (0.275 * font.size * self.scale) as f32;
        let mut pen = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -font.width(&text.letters) / 2.0,
            Anchor::End => -font.width(&text.letters),
        };
        let mut drawn = Ok(());
        for letter in text.letters.chars() {
            let origin = ((pen * self.scale) as f32, baseline);
            pen += font.advance(letter);
            let glyph = face.glyph_id(letter).with_scale_and_position(height, origin);
            let Some(outline) = face.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, cover| {
                let (along, down) = (corner.x as i32 + column as i32, corner.y as i32 + row as i32);
                let at = if text.upward { (x + down, y - along) } else { (x + along, y + down) };
                if cover > 0.0 && drawn.is_ok() {
                    drawn = self.area.draw_pixel(at, &font.colour.mix(cover.min(1.0).into()));
                }
            });
        }
        drawn
    }
}

/// Averages each square of four pixels. `stride` is the number of bytes in a row.
fn halve(pixels: &[u8], stride: usize) -> Vec<u8> {
    let mut halved = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * stride) {
        let (upper, lower) = rows.split_at(stride);
        for (a, b) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
            for part in 0..3 {
                let sum =
                    u16::from(a[part]) + u16::from(a[part + 3]) + u16::from(b[part]) + u16::from(b[part + 3]);
                halved.push(((sum + 2) / 4) as u8);
            }
        }
    }
    halved
}

fn encode(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
