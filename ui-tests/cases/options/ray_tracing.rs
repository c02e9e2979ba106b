glasswing::shader! {
    mod malformed,
    miss = "void main() {}",
    miss = "void main() {}",
    fragment(red) = "void main() {}",
    callable("noise") = "void main() {}",
    hit_groups = { wall = { miss = sky } },
}

glasswing::shader! {
    mod ungrouped,
    miss(sky) = "void main() {}",
    miss(sky) = "void main() {}",
    closest_hit(matte) = "#extension GL_EXT_ray_tracing : require
        layout(shaderRecordEXT) buffer Matte { vec4 color; }; void main() {}",
    any_hit(matte) = "#extension GL_EXT_ray_tracing : require
        layout(shaderRecordEXT) buffer Mask { float limit; }; void main() {}",
    api = vulkan,
    version = "460",
    hit_groups = { wall = { closest_hit = mate } },
    allow = [unused_uniform],
}

fn main() {}
