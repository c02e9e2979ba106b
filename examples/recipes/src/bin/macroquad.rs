//! Draws with a macroquad material, and prints the colour.

use glasswing_example_recipes::for_macroquad;
use macroquad::prelude::*;

glasswing::include_shader! { mod paint, "../../shaders/batch.vert", "../../shaders/paint.frag" }

#[macroquad::main("Glasswing")]
async fn main() {
    let material = for_macroquad::material::<paint::Shader>((), Default::default()).unwrap();
    let uniforms = paint::Uniforms { is_lit: true, tints: [[0.0; 2], [0.0, 0.4]], gain: 0.6, ..Default::default() };
    for_macroquad::set_uniforms(&material, &uniforms);
    let picture = Texture2D::from_rgba8(1, 1, &[51, 0, 0, 255]);
    for_macroquad::set_texture(&material, paint::Uniforms::PICTURE.variable(), picture.clone());

    gl_use_material(&material);
    draw_rectangle(0.0, 0.0, screen_width(), screen_height(), WHITE);
    gl_use_default_material();
    println!("{:?}", get_screen_data().get_image_data()[0]);
}
