//! The ways through the compiler, and which of them a seed takes.

use std::fmt;

use glasswing_core::{Api, Linkage, Opt, Options, Style, Target};
use glasswing_tests::generator::Program;
use glasswing_tests::generator::dialect::*;
use glasswing_tests::references;

#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// To the source's own version, on Mesa.
    Own,
    /// To another version, on Mesa.
    Retarget,
    /// From Vulkan GLSL to SPIR-V, beside glslang's, on lavapipe. A few go to GLSL, and from there through glslang.
    Spirv,
    /// To WGSL, on wgpu's Vulkan and OpenGL back ends.
    #[cfg(feature = "wgpu")]
    Wgpu,
    /// To WGSL, in Chromium.
    #[cfg(feature = "wgpu")]
    Chromium,
}

/// glslang 12 and the lavapipe of Mesa 22 both get stores through references wrong.
const OLDER_VULKAN: Dialect = Dialect { has: VULKAN.has.without(&[Feature::References]), ..VULKAN };

const DESKTOP: &[&Dialect] = &[&GLSL_120, &GLSL_130, &GLSL_150, &GLSL_330, &GLSL_410, &GLSL_450];
const ES: &[&Dialect] = &[&ES_100, &WEBGL_1, &ES_300, &WEBGL_2, &ES_310, &ES_320];
const WITH_COMPUTE: &[&Dialect] = &[&GLSL_450, &ES_310, &ES_320];

/// Sources and their targets. Each row is as likely as another.
const RETARGETS: &[(&[&Dialect], &[&Dialect])] = &[
    (DESKTOP, ES),
    (&[&GLSL_330, &GLSL_450], ES),
    (&[&GLSL_450], &[&ES_300, &ES_310, &ES_320]),
    (DESKTOP, DESKTOP),
    (ES, DESKTOP),
    (ES, ES),
    (&[&VULKAN_FRAGMENT], &[&GLSL_120, &GLSL_330, &GLSL_450, &ES_100, &WEBGL_1, &ES_300, &ES_310]),
    (&[&VULKAN, &VULKAN_ES], WITH_COMPUTE),
];

impl Route {
    pub const NAMED: &[(&str, Route)] = &[
        ("own", Route::Own),
        ("retarget", Route::Retarget),
        ("spirv", Route::Spirv),
        #[cfg(feature = "wgpu")]
        ("wgpu", Route::Wgpu),
        #[cfg(feature = "wgpu")]
        ("chromium", Route::Chromium),
    ];
}

/// A program, and how it is compiled.
pub struct Case {
    pub seed: u64,
    pub route: Route,
    pub source: &'static Dialect,
    pub target: &'static Dialect,
    pub options: Options,
    pub program: Program,
}

impl Case {
    pub fn new(seed: u64, route: Route) -> Case {
        let mut random = fastrand::Rng::with_seed(!seed);
        let (source, target, written) = match route {
            Route::Own => {
                let family = pick(&mut random, &[DESKTOP, ES]);
                let source = pick(&mut random, family);
                (source, source, None)
            }
            Route::Retarget => {
                let (sources, targets) = pick(&mut random, RETARGETS);
                let (source, target) = (pick(&mut random, sources), pick(&mut random, targets));
                (source, target, Some(as_target(target)))
            }
            Route::Spirv => {
                let desktop = if references::are_newer() { &VULKAN } else { &OLDER_VULKAN };
                let source = if random.u32(..5) > 0 { desktop } else { &VULKAN_ES };
                (source, source, (random.u32(..8) > 0).then_some(Target::Spirv))
            }
            #[cfg(feature = "wgpu")]
            Route::Wgpu | Route::Chromium => {
                let family = pick(&mut random, &[DESKTOP, ES, WITH_COMPUTE, &[&VULKAN, &VULKAN_ES, &VULKAN_FRAGMENT]]);
                (pick(&mut random, family), &WGSL, Some(Target::Wgpu))
            }
        };
        let program = Program::new(seed, source, target);
        // With no target and no optimizer, the output would be the source.
        let lowest = if written.is_some() { Opt::None } else { Opt::Full };
        let options = Options {
            api: source.api,
            linkage: if program.stages.len() > 1 { Linkage::Program } else { Linkage::Separate },
            targets: Vec::from_iter(written),
            opt: pick(&mut random, &[lowest, Opt::Simple, Opt::Full, Opt::Full, Opt::Full, Opt::Full, Opt::Full]),
            style: pick(&mut random, &[Style::Readable, Style::Minified, Style::Minified, Style::Minified]),
            ..Options::default()
        };
        Case { seed, route, source, target, options, program }
    }
}

fn pick<T: Copy>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn as_target(dialect: &Dialect) -> Target {
    match (dialect.api, dialect.version) {
        (Api::WebGl, "100") => Target::WebGl1,
        (Api::WebGl, _) => Target::WebGl2,
        (_, version) => version.parse().unwrap(),
    }
}

/// Writes the settings that run this case again, and the command's flags for it.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Options { api, opt, linkage, style, targets, .. } = &self.options;
        let mut flags = format!("--api {api:?} --opt {opt:?}").to_lowercase();
        flags.extend(targets.iter().map(|target| format!(" --target {}", target.to_string().replace(' ', ""))));
        flags.extend((*linkage == Linkage::Program).then_some(" --link"));
        flags.extend((*style == Style::Readable).then_some(" --no-minify"));
        let route = Route::NAMED[self.route as usize].0;
        write!(f, "GLASSWING_SEED={} GLASSWING_ROUTE={route} (#version {}, {flags})", self.seed, self.source.version)
    }
}
