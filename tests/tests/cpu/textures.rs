//! Textures and images.

use std::cell::Cell;

use glasswing::RuntimeArray;
use glasswing::cpu::{Filter, Sampler, Texels, Texture, Wrap};
use glasswing_core::Stage;
use glasswing_tests::Mesa;
use glow::HasContext;

glasswing::shader! {
    mod separate,
    header = {
        #version 460
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform texture2D maps[];
        layout(binding = 1) uniform sampler how;
        layout(binding = 2) uniform usampler2D tiles;
        layout(binding = 3, rgba8) uniform image2D canvas;

        vec4 pick(int map, vec2 at) { return texture(sampler2D(maps[nonuniformEXT(map)], how), at); }
        uvec2 tile(ivec2 at) { return uvec2(texelFetch(tiles, at, 0).r, texture(tiles, vec2(0.6)).r); }
        void invert(ivec2 at) { imageStore(canvas, imageSize(canvas) - 1 - at, 1.0 - imageLoad(canvas, at)); }
    },
    api = vulkan,
    functions = [pick, tile, invert],
}

#[test]
fn a_separate_sampler_decides_how_a_texture_is_read() {
    let (black, ramp) = (Texels::new(&[0.0], [1]), Texels::new(&[[0u8, 255], [255, 255]], [2, 1]));
    let pick = |at, sampler| separate::pick(1, [at, 0.0], &[&black, &ramp], sampler);
    assert_eq!(pick(0.0, Sampler::default()), [0.5, 1.0, 0.0, 1.0]);
    assert_eq!(pick(0.0, Sampler { wrap: Wrap::Clamp, ..Sampler::default() })[0], 0.0);
    assert_eq!(pick(0.6, Sampler { filter: Filter::Nearest, ..Sampler::default() })[0], 1.0);
    assert!(pick(f32::NAN, Sampler::default())[0].is_nan() && pick(1e30, Sampler::default())[0].is_finite());
}

#[test]
fn a_texel_that_is_not_there_is_zero_and_integers_are_not_filtered() {
    let tiles = Texels::new(&[1u32, 2, 3, 4], [2, 2]);
    assert_eq!([[0, 1], [2, 0], [-1, 0]].map(|at| separate::tile(at, &tiles)), [[3, 4], [0, 4], [0, 4]]);
    assert_eq!(separate::tile([0, 0], &Texels::<u32>::new(&[], [0, 0])), [0, 0]);
    assert!(crate::panic_message(|| Texels::new(&[1u32], [2, 2])).ends_with("takes 4 texels, not 1"));
}

#[test]
fn an_image_is_written_through_cells() {
    let mut pixels = [[10u8, 20, 30, 255], [0; 4]];
    let canvas = Texels::new(Cell::from_mut(&mut pixels[..]).as_slice_of_cells(), [2, 1]);
    separate::invert([0, 0], &canvas);
    separate::invert([5, 0], &canvas);
    assert_eq!(pixels, [[10, 20, 30, 255], [245, 235, 225, 0]]);
}

glasswing::include_shader!(mod lookups, "shaders/lookups.comp", functions = [compute]);

/// Noise with three levels, for the OpenGL target in its first field.
struct Noise(u32, Sampler);

impl Texture for Noise {
    fn size(&self, level: u32) -> [u32; 3] {
        let side = 4 >> level;
        match self.0 {
            glow::TEXTURE_1D_ARRAY => [side, 3, 1],
            glow::TEXTURE_2D_ARRAY => [side, side, 3],
            glow::TEXTURE_3D => [side; 3],
            glow::TEXTURE_CUBE_MAP => [side, side, 6],
            _ => [side, side, 1],
        }
    }

    fn texel(&self, [x, y, z]: [u32; 3], level: u32) -> [f32; 4] {
        let mut random = fastrand::Rng::with_seed((x + 8 * y + 64 * z + 512 * level).into());
        [(); 4].map(|()| random.f32())
    }

    fn levels(&self) -> u32 {
        3
    }

    fn sampler(&self) -> Sampler {
        self.1
    }
}

fn upload(gl: &glow::Context, unit: u32, noise @ &Noise(target, sampler): &Noise, is_depth: bool) {
    let (format, stored) =
        if is_depth { (glow::DEPTH_COMPONENT, glow::DEPTH_COMPONENT32F) } else { (glow::RGBA, glow::RGBA32F) };
    let filters = match sampler.filter {
        Filter::Nearest => [glow::NEAREST_MIPMAP_NEAREST, glow::NEAREST],
        Filter::Linear => [glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR],
    };
    let wrap = match sampler.wrap {
        Wrap::Repeat if target != glow::TEXTURE_CUBE_MAP => glow::REPEAT,
        Wrap::Mirror if target != glow::TEXTURE_CUBE_MAP => glow::MIRRORED_REPEAT,
        _ => glow::CLAMP_TO_EDGE,
    };
    let compare = if is_depth { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
    let settings = [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER].into_iter().zip(filters);
    let settings =
        settings.chain([glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T, glow::TEXTURE_WRAP_R].map(|it| (it, wrap)));
    // SAFETY: the context is current, and each slice has the size that is stated with it.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(target, gl.create_texture().ok());
        for (name, value) in settings.chain([(glow::TEXTURE_COMPARE_MODE, compare)]) {
            gl.tex_parameter_i32(target, name, value as i32);
        }
        for level in 0..3 {
            let [width, height, depth] = noise.size(level);
            let texels = (0..width * height * depth).map(|at| [at % width, at / width % height, at / width / height]);
            let channels = texels.flat_map(|at| noise.texel(at, level).into_iter().take(if is_depth { 1 } else { 4 }));
            let bytes = Vec::from_iter(channels.flat_map(f32::to_ne_bytes));
            let [level, stored, width, height, depth] = [level, stored, width, height, depth].map(|it| it as i32);
            if let glow::TEXTURE_2D_ARRAY | glow::TEXTURE_3D = target {
                let data = glow::PixelUnpackData::Slice(Some(&bytes));
                gl.tex_image_3d(target, level, stored, width, height, depth, 0, format, glow::FLOAT, data);
                continue;
            }
            let first = if target == glow::TEXTURE_CUBE_MAP { glow::TEXTURE_CUBE_MAP_POSITIVE_X } else { target };
            for (face, bytes) in (first..).zip(bytes.chunks(bytes.len() / depth as usize)) {
                let data = glow::PixelUnpackData::Slice(Some(bytes));
                gl.tex_image_2d(face, level, stored, width, height, 0, format, glow::FLOAT, data);
            }
        }
    }
}

#[test]
#[ignore = "needs Mesa"]
fn lookups_give_what_mesa_does() {
    let (mesa, mut random) = (Mesa::desktop(), fastrand::Rng::with_seed(0));
    let program = mesa.link(&[(Stage::Compute, lookups::COMPUTE)]).unwrap();
    for (filter, wrap) in
        [(Filter::Linear, Wrap::Repeat), (Filter::Linear, Wrap::Clamp), (Filter::Nearest, Wrap::Mirror)]
    {
        let sampler = Sampler { filter, mipmap_filter: filter, wrap, ..Sampler::default() };
        let (flat, cube) = (glow::TEXTURE_2D, glow::TEXTURE_CUBE_MAP);
        let targets = [flat, glow::TEXTURE_2D_ARRAY, glow::TEXTURE_3D, cube, flat, glow::TEXTURE_1D_ARRAY];
        let textures @ [a, b, c, d, e, f] = &targets.map(|target| Noise(target, sampler));
        (0..).zip(textures).for_each(|(unit, noise)| upload(&mesa.gl, unit, noise, unit == 4));
        let case = |_| lookups::Case { at: [(); 4].map(|()| random.f32() * 3.0 - 1.5), ..Default::default() };
        let mut cases = Vec::from_iter((0..200).map(case));
        let bytes = mesa.compute(program, &[&lookups::Cases::default().to_vec(&cases)], [200, 1, 1]).remove(0);
        (0..200).for_each(|index| lookups::compute(index, a, b, c, d, e, f, &mut cases));
        for (ours, theirs) in cases.iter().zip(lookups::Cases::read_elements(&bytes)) {
            for (row, (a, b)) in ours.results.iter().zip(theirs.results).enumerate() {
                let is_near = a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4);
                assert!(is_near, "row {row} at {:?} with {sampler:?} is {a:?}, and {b:?} on Mesa", ours.at);
            }
        }
    }
}
