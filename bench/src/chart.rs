//! A bar for each row that sets Glasswing against a peer, on a logarithmic scale.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::row::{Goal, Row};

const ROW_PIXELS: u32 = 30;
const BAR: RGBColor = RGBColor(0x2b, 0x7b, 0xb9);

pub fn draw(rows: &[Row], path: &Path) -> Result<()> {
    let rows: Vec<_> = rows.iter().rev().filter(|row| matches!(row.goal, Goal::TimesLess(_))).collect();
    let lowest = rows.iter().map(|row| row.advantage()).fold(1.0, f64::min);
    let highest = rows.iter().map(|row| row.advantage()).fold(10.0, f64::max);
    let area = SVGBackend::new(path, (1000, 90 + ROW_PIXELS * rows.len() as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(15)
        .margin_left(540)
        .x_label_area_size(45)
        .build_cartesian_2d((lowest..highest * 2.5).log_scale(), 0.0..rows.len() as f64)?;
    let font = TextStyle::from(("sans-serif", 16));
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().label_style(font.clone()).x_label_formatter(&|ratio| format!("{ratio}x"));
    mesh.x_desc("The peer's cost over Glasswing's").draw()?;
    for (index, row) in rows.iter().enumerate() {
        let (middle, ratio) = (index as f64 + 0.5, row.advantage());
        chart.draw_series([Rectangle::new([(1.0, middle - 0.3), (ratio, middle + 0.3)], BAR.filled())])?;
        let label = |text: &str, x: f64, shift: i32, side: HPos| {
            let (x, y) = chart.backend_coord(&(x, middle));
            area.draw_text(&text.replace('`', ""), &font.pos(Pos::new(side, VPos::Center)), (x + shift, y))
        };
        label(&format!("{} ({})", row.what, row.peer), lowest, -10, HPos::Right)?;
        label(&format!("{ratio:.1}x"), ratio.max(1.0), 6, HPos::Left)?;
    }
    Ok(area.present()?)
}
