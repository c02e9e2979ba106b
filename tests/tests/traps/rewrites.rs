//! The rewrites that only save bytes: that each is made, that it draws the same, and where it must not be made.

use glasswing_core::{Api, Options, Stage};
use glasswing_tests::references;

use crate::{assert_in_order, assert_same, compile_all, fragment, output_with};

fn minified(version: &str, globals: &str, body: &str) -> String {
    output_with("a.frag", &fragment(version, globals, body), Options::default())
}

/// Asserts that each body of `main` is minified to a text with this part, and draws the same.
#[track_caller]
fn assert_rewritten(cases: &[(&str, &str)]) {
    let texts = cases.iter().map(|&(body, part)| (minified("330", "", body), part));
    let wrong = Vec::from_iter(texts.filter(|(text, part)| !text.contains(part)));
    assert!(wrong.is_empty(), "printed, then expected: {wrong:#?}");
    assert_same(&Vec::from_iter(cases.iter().map(|case| ("", case.0))));
}

#[test]
#[ignore = "needs Mesa"]
fn stores_to_an_output_are_folded() {
    assert_rewritten(&[
        ("O = v; O = v * x;", "{O=v*x;}"),
        ("O = v * x; O += y; O = abs(O);", "{O=abs(v*x+y);}"),
        ("O.xyz = v.zyx; O.w = x; O *= y;", "{O=vec4(v.zyx,x)*y;}"),
        ("O = v; if (p) O.x = y; O *= x;", ";O=e*x;}"),
        ("O = v; if (p) return; O = v * x;", "{O=v;"),
        ("O = v; if (p) O = v * x;", "{O=v;"),
    ]);
    assert_same(&[("float seen() { return O.y; }", "O = v; float a = seen(); O = v * x; O = O * a + seen();")]);
    let emits = "#version 330\nlayout(points) in; layout(points, max_vertices = 2) out;\n\
                 void main() { gl_Position = vec4(1); EmitVertex(); gl_Position = vec4(2); EmitVertex(); }";
    assert_in_order(&output_with("a.geom", emits, Options::default()), &["gl_Position=vec4(1);EmitVertex"]);
}

#[test]
#[ignore = "needs Mesa"]
fn zero_is_added_only_to_what_may_be_negative_zero() {
    assert_rewritten(&[
        ("O = vec4(0); O += abs(v); O += v * x;", "{O=abs(v)+v*x;}"),
        ("O = vec4(0. + float(i), 1, 0. + x * x, 1);", "(i,1,x*x,1)"),
        ("O = 0. + (v - 1.) * x;", "0.+"),
        ("O = 0. + max(v, 0.);", "0.+"),
        ("O = 1. / (0. + (abs(v) - x));", "0."),
        ("O = 0. + (v - abs(v));", "0."),
        ("O = 0. + pow(abs(v), vec4(3));", "0.+"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn like_lanes_are_joined() {
    assert_rewritten(&[
        ("O = vec4(v.x * x + 1., v.y * x + 2., y, 1);", "vec4(v.xy*x+vec2(1,2),y,1)"),
        ("O = vec4(floor(v.w / x), floor(v.z / x), floor(v.y / x), floor(v.x / x));", "{O=floor(v.wzyx/x);}"),
        ("O = vec4(max(v.xy, x), max(v.z, x), 1);", "vec4(max(v.xyz,x),1)"),
        ("O = vec4(v.x - x, y - v.y, 0, 1);", "vec4(v.x-x,y-v.y,0,1)"),
        ("float a = x; O = vec4(floor(a++ * v.x), floor(a++ * v.y), a, 1);", "++*v.x),floor("),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn stores_to_parts_are_merged() {
    assert_rewritten(&[
        ("O = v; O.x -= y; O.y -= y; O.z -= y;", "O.xyz-=y;"),
        ("O = v; O.y *= v.w; O.x *= v.z;", "O.xy*=v.zw;"),
        ("O = v; O.x = O.y; O.y = O.x;", "O.x=O.y;O.y=O.x;"),
        ("O = v; O.x += y; O.x += x;", "O.x+=y;O.x+=x;"),
        ("mat2 m; m[0] = v.yx; m[1] = vec2(x, 1); O = vec4(m * v.xy, 0, 1);", "mat2(v.yx,x,1)"),
        ("mat2 m = mat2(x); m[0] = v.yx; m[1] = m[0]; O = vec4(m * v.xy, 0, 1);", "[1]="),
        ("float a[4]; a[0] = x; a[1] = y; a[2] = 3.; a[3] = 4.; O = v * a[j];", "float[](x,y,3.,4.)"),
    ]);
    assert_same(&[("vec4 g; float seen() { return g.x; }", "g = v; g.x += y; g.y += seen(); O = g + seen();")]);
}

#[test]
fn a_literal_is_not_joined_to_a_lane_of_lower_precision() {
    let low = "uniform mediump vec2 m;";
    assert_in_order(&minified("300 es", low, "O.x = m.x; O.y = 4099.; O.z = m.y; O.w = 1.;"), &["O.y=4099."]);
    let product = "O = vec4(floor(v.x * m.x), floor(v.y * 4099.), 0, 1);";
    assert_in_order(&minified("300 es", low, product), &["v.y*4099."]);
}

#[test]
#[ignore = "needs Mesa"]
fn arms_share_what_they_have_in_common() {
    assert_rewritten(&[
        ("O = p ? vec4(v.xyz * x, 1) : vec4(v.xyz * y, 1);", "vec4(v.xyz*(p?x:y),1)"),
        ("O = p ? texture(t, v.xy) : texture(t, v.zw);", "p?texture(t,v.xy):texture(t,v.zw)"),
        ("O = p ? v * x : x * v.yxzw;", "p?v*x:x*v.yxzw"),
    ]);
}

#[test]
fn an_arm_keeps_only_the_precision_that_its_consumer_needs() {
    let wrappers = "vec4 near(vec2 at) { return texture(t, at); } vec4 far(vec2 at) { return texture(t, at.yx); }";
    let stored = minified("300 es", wrappers, "O = p ? near(v.xy) : far(v.zw);");
    assert_in_order(&stored, &["O=p?texture(t,v.xy):texture(t,v.wz);"]);
    assert_in_order(&minified("300 es", wrappers, "O = (p ? near(v.xy) : far(v.zw)) * 4099.;"), &["return"]);
}

#[test]
#[ignore = "needs Mesa"]
fn operands_change_places_to_shed_brackets() {
    assert_rewritten(&[
        ("O = v * (x / y);", "{O=x/y*v;}"),
        ("O = v + (x - y);", "{O=x-y+v;}"),
        ("O = v - (x - y);", "{O=v-(x-y);}"),
        ("O = vec4(v.xy * (mat2(v) * x), 0, 1);", "v.xy*(mat2(v)*x)"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_local_stands_for_the_value_that_it_holds() {
    assert_rewritten(&[
        ("float a = x * y; O = v * a + a; O.x -= x * y;", "O.x-=e;"),
        ("float a = x * y; O = v * a + a; float b = x * y; O.x -= b * b;", "O.x-=e*e;"),
        ("float a = x * y; if (p) a++; O = v * a + a; O.x -= x * y;", "O.x-=x*y;"),
    ]);
}

/// The most taps that are fetched and still needed, at any point of `text`. Each is declared or stored, and read as `.w`.
fn most_live_taps(text: &str) -> usize {
    let name_before = |end: usize| text[..end].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap();
    let fetches = Vec::from_iter(text.match_indices("=texture(").map(|(at, _)| (at, name_before(at))));
    let life = |&(start, name): &(usize, &str)| {
        let end = fetches.iter().find(|next| next.0 > start && next.1 == name).map_or(text.len(), |next| next.0);
        let reads = text[..end].match_indices(".w").map(|(at, _)| at).filter(|&at| name_before(at) == name);
        start..reads.max().unwrap()
    };
    let lives = Vec::from_iter(fetches.iter().map(life));
    assert_eq!(lives.len(), 49, "{text}");
    fetches.iter().map(|(at, _)| lives.iter().filter(|life| life.contains(at)).count()).max().unwrap()
}

#[test]
fn a_long_filter_holds_few_taps_at_once() {
    let tap = |n: i32| {
        format!("{{ vec4 c = texture(t, v.xy + vec2({}, {})); sum += c * c.w; weight += c.w; }}", n % 7, n / 7)
    };
    let body = format!("vec4 sum = v; float weight = x; {} O = sum / weight;", String::from_iter((0..49).map(tap)));
    for (version, most) in [("330", 10), ("300 es", 6)] {
        let text = minified(version, "", &body);
        assert!(most_live_taps(&text) <= most, "{} in {text}", most_live_taps(&text));
    }
}

#[test]
#[ignore = "needs Mesa"]
fn a_struct_is_defined_with_its_uniform() {
    let globals = "struct Light { vec4 tint; }; uniform Light sun, lamps[2]; vec4 lit(Light it) { return it.tint * it.tint + v; }";
    let body = "O = lit(sun) + lit(lamps[1]) + lit(Light(v));";
    assert_in_order(&minified("330", globals, body), &["uniform struct Light{vec4 tint;}sun,lamps[2];"]);
    assert_in_order(&minified("300 es", globals, body), &["};uniform Light sun"]);
    assert_same(&[(globals, body)]);
}

#[test]
#[ignore = "needs glslang"]
fn the_block_of_vertex_outputs_goes_only_where_no_stage_is_matched_to_it() {
    let vertex =
        |members| format!("#version 450\nout gl_PerVertex {{ {members} }}; void main() {{ gl_Position = vec4(1); }}");
    let fragment = ("a.frag", "#version 450\nvoid main() {}");
    let geometry = ("a.geom", "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out; void main() {}");
    for (api, members, next, stays) in [
        (Api::Vulkan, "vec4 gl_Position;", Some(fragment), false),
        (Api::Vulkan, "vec4 gl_Position; float gl_ClipDistance[2];", Some(fragment), true),
        (Api::Vulkan, "invariant vec4 gl_Position;", Some(fragment), true),
        (Api::Vulkan, "vec4 gl_Position;", Some(geometry), true),
        (Api::Vulkan, "vec4 gl_Position;", None, true),
        (Api::Gl, "vec4 gl_Position;", Some(fragment), true),
    ] {
        let text = vertex(members);
        let files = Vec::from_iter([("a.vert", text.as_str())].into_iter().chain(next));
        let output = compile_all(&files, Options { api, ..Options::default() });
        let code = output.programs[0].stages[0].code.glsl().unwrap();
        assert_eq!(code.contains("gl_PerVertex"), stays, "{code}");
        references::glslang_verdict(Stage::Vertex, code).unwrap();
    }
}

#[test]
fn specialization_constants_are_not_joined() {
    let text = "#version 450\nlayout(constant_id = 0) const uint a = 1u; layout(constant_id = 1) const uint b = 2u;\n\
                const uvec2 both = uvec2(a * 123456u, b * 123456u);\n\
                layout(location = 0) out uvec2 O; void main() { O = both; }";
    let code = output_with("a.frag", text, Options { api: Api::Vulkan, ..Options::default() });
    assert_in_order(&code, &["*123456u,", "*123456u)"]);
}
