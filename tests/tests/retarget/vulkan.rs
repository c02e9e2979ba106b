//! Vulkan GLSL on OpenGL.

use glasswing_core::{Api, Stage};
use glasswing_tests::{Mesa, Uniform};
use glow::HasContext;

use crate::{each_level, link, retarget};

#[test]
#[ignore = "needs Mesa"]
fn the_instance_index_counts_from_the_base_instance() {
    let vertex = "#version 450
        layout(location = 0) flat out int instance;
        void main() { instance = gl_InstanceIndex; gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1); }";
    let fragment = "#version 450
        layout(location = 0) flat in int index; layout(location = 0) out vec4 color;
        void main() { color = vec4(index); }";
    let mesa = Mesa::desktop();
    for (target, options) in
        ["300 es", "330", "460"].iter().flat_map(|it| each_level(Api::Vulkan).map(|options| (it, options)))
    {
        let program = link(&mesa, [vertex, fragment], target, &options);
        mesa.set_uniforms(program, &[("glasswing_base_instance", Uniform::Ints(&[5]))]);
        // SAFETY: the context is current, and the program reads no attribute.
        let pixels =
            mesa.render([1, 1], |gl| unsafe { gl.draw_arrays_instanced_base_instance(glow::TRIANGLES, 0, 3, 2, 5) });
        assert_eq!(pixels, [[6.0; 4]], "{target}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn stages_agree_on_what_they_declare_differently() {
    let vertex = "#version 450
        layout(location = 0) in vec4 position; layout(location = 0) out vec4 wide;
        layout(push_constant) uniform Push { float first; } push;
        layout(binding = 0) uniform Data { float a; } data;
        layout(binding = 1) uniform Shared { float b; };
        void main() { wide = vec4(push.first, data.a + b, 0, 0); gl_Position = position; }";
    let fragment = "#version 450
        layout(location = 0) in vec2 narrow; layout(location = 0) out vec4 color;
        layout(push_constant) uniform Other { layout(offset = 16) float second; };
        layout(set = 1, binding = 0) uniform Data { float c; } data;
        layout(binding = 1) uniform Longer { float renamed; float d; } longer;
        layout(constant_id = 0) const int COUNT = 2;
        void main() { float x[COUNT]; x[1] = data.c; color = vec4(narrow, second, x[COUNT - 1] + longer.renamed + longer.d); }";
    let mesa = Mesa::desktop();
    let values = [("Push.first", 1), ("Push.second", 2), ("Data.a", 10), ("b", 20), ("d", 100), ("Data_1_0.c", 300)];
    let values = values.map(|(name, value)| (name, [value as f32]));
    let uniforms = values.each_ref().map(|(name, value)| (*name, Uniform::Floats(value)));
    for (unit, block) in (0..).zip([[10.0f32, 0.0], [20.0, 100.0], [300.0, 0.0]]) {
        mesa.bind(glow::UNIFORM_BUFFER, unit, bytemuck::cast_slice(&[block; 2]));
    }
    for (target, options) in
        ["100", "310 es", "430", "460"].iter().flat_map(|it| each_level(Api::Vulkan).map(|options| (it, options)))
    {
        let program = link(&mesa, [vertex, fragment], target, &options);
        assert_eq!(mesa.draw(program, &uniforms, [1, 1])[0].map(f32::round), [1.0, 30.0, 2.0, 420.0], "{target}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn separate_textures_and_subpass_inputs_become_samplers() {
    let fragment = "#version 450
        layout(binding = 0) uniform texture2D first; layout(binding = 1) uniform texture2D rest[2];
        layout(binding = 2) uniform sampler nearest;
        layout(binding = 3, input_attachment_index = 0) uniform subpassInput earlier;
        layout(location = 0) out vec4 color;
        vec4 look(texture2D map, sampler how) { return texture(sampler2D(map, how), vec2(.5)); }
        void main() { color = look(first, nearest) + look(rest[1], nearest) + subpassLoad(earlier); }";
    let mesa = Mesa::desktop();
    (0..).zip([1.0, 10.0, 100.0, 1000.0]).for_each(|(unit, value)| mesa.bind_texture(unit, 1, &[[value; 4]]));
    for options in each_level(Api::Vulkan) {
        let code = &retarget(&[(Stage::Fragment, fragment)], "310 es", &options)[0];
        assert_eq!(mesa.shade(code, &[]), Ok([1101.0; 4]), "{code}");
    }
}
