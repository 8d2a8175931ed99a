//! Draws a scene as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::palette::PAPER;
use crate::scene::{self, Anchor, Scene, Shape, on_grid};
use crate::text::{FAMILY, escape};

/// Plotters takes whole coordinates, so it draws on a finer grid and the view box scales it down.
const SCALE: f64 = 4.0;

/// Plotters divides a font's size by this to find its em.
const SIZE_PER_EM: f64 = 1.24;

pub fn render(scene: &Scene) -> String {
    let (width, height) = scene.size();
    let grid = (width * SCALE as u32, height * SCALE as u32);
    let mut drawn = String::new();
    {
        let area = SVGBackend::with_string(&mut drawn, grid).into_drawing_area();
        area.fill(&PAPER)
            .and_then(|()| scene.shapes.iter().try_for_each(|shape| draw(&area, shape)))
            .and_then(|()| area.present())
            .expect("writing to a string cannot fail");
    }
    // Plotters' own root has no view box to scale, no title, and no attributes to inherit.
    // Quotes in text are escaped, so only attributes can match the patterns below.
    let body = drawn.split_once('>').map_or("", |(_root, body)| body);
    let body = body
        .replace(r#" opacity="1""#, "")
        .replace(r#" stroke="none""#, "")
        .replace(&format!(r#" font-family="{FAMILY}""#), "");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" role=\"img\" font-family=\"{FAMILY}\" stroke-linejoin=\"round\" \
         text-rendering=\"geometricPrecision\">\n<title>{}</title>{body}",
        grid.0,
        grid.1,
        escape(&scene.title),
    )
}

fn draw(area: &DrawingArea<SVGBackend, Shift>, shape: &Shape) -> DrawResult<(), SVGBackend<'static>> {
    let point = |xy| on_grid(xy, SCALE);
    let points = |path: &[scene::Xy]| {
        let mut points: Vec<_> = path.iter().copied().map(point).collect();
        points.dedup();
        points
    };
    let length = |pixels: f64| (pixels * SCALE).round() as u32;
    match shape {
        Shape::Rect(rect, colour) => {
            let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(point);
            area.draw(&Rectangle::new(corners, colour.filled()))
        }
        Shape::Disc(centre, radius, colour) => {
            area.draw(&Circle::new(point(*centre), length(*radius), colour.filled()))
        }
        Shape::Polygon(corners, colour) => area.draw(&Polygon::new(points(corners), colour)),
        Shape::Line(path, width, colour) => {
            area.draw(&PathElement::new(points(path), colour.stroke_width(length(*width))))
        }
        Shape::Text(text) => area.draw_text(&text.letters, &style(text), point(text.at)),
    }
}

fn style(text: &scene::Text) -> TextStyle<'static> {
    let weight = if text.font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if text.upward { FontTransform::Rotate270 } else { FontTransform::None };
    let anchor = match text.anchor {
        Anchor::Start => HPos::Left,
        Anchor::Middle => HPos::Center,
        Anchor::End => HPos::Right,
    };
    FontDesc::new(FAMILY.into(), text.font.size * SCALE * SIZE_PER_EM, weight)
        .transform(turn)
        .color(&text.font.colour)
        .pos(Pos::new(anchor, VPos::Center))
}
