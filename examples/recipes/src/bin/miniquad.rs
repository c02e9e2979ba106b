//! Draws with miniquad, and prints the colour.

use glasswing_example_recipes::for_miniquad;
use miniquad::*;

glasswing::include_shader! { mod paint, "../../shaders/cover.vert", "../../shaders/paint.frag", interface = private }

struct Stage(Box<dyn RenderingBackend>);

impl EventHandler for Stage {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let context = &mut *self.0;
        let pipeline = for_miniquad::pipeline::<paint::Shader, paint::Vertex>(context, (), Default::default()).unwrap();
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| paint::Vertex { position, shade: 0.5 });
        let picture = context.new_texture_from_rgba8(1, 1, &[51, 0, 0, 255]);
        let mut buffer = |kind, source| context.new_buffer(kind, BufferUsage::Immutable, source);
        let bindings = Bindings {
            vertex_buffers: vec![buffer(BufferType::VertexBuffer, BufferSource::slice(&corners))],
            index_buffer: buffer(BufferType::IndexBuffer, BufferSource::slice(&[0u16, 1, 2])),
            images: for_miniquad::images::<paint::Shader>(&[(paint::Uniforms::PICTURE.variable(), picture)]),
        };
        let uniforms = paint::Uniforms { is_lit: true, tints: [[0.0; 2], [0.0, 0.4]], gain: 1.2, ..Default::default() };

        let target = context.new_render_texture(TextureParams { width: 1, height: 1, ..Default::default() });
        let pass = context.new_render_pass(target, None);
        context.begin_pass(Some(pass), PassAction::Nothing);
        context.apply_pipeline(&pipeline);
        context.apply_bindings(&bindings);
        for_miniquad::apply_uniforms(context, &uniforms);
        context.draw(0, 3, 1);
        context.end_render_pass();

        let mut pixel = [0; 4];
        context.texture_read_pixels(target, &mut pixel);
        println!("{pixel:?}");
        window::order_quit();
    }
}

fn main() {
    start(conf::Conf::default(), || Box::new(Stage(window::new_rendering_backend())));
}
