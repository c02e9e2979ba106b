//! The items that hold the stages' code: a constant for each, `Shader` with the table of them all, and `code()`.

use std::collections::HashMap;
use std::sync::Arc;

use glasswing_core::{Api, Artifact, Profile, Program, Stage, StageCode, Target, Version};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::generator::{Generator, Input, Role};
use super::shaders::NamedShader;
use super::variants::key_enum;

/// An expression for the code of one stage: a `&str`, or a `&[u32]` for SPIR-V.
pub(crate) fn code_expression(runtime: &TokenStream, code: &Artifact) -> TokenStream {
    let value = constant_value(runtime, code);
    if code.spirv().is_none() {
        return value;
    }
    quote!({
        const WORDS: &[::core::primitive::u32] = #value;
        WORDS
    })
}

/// The same for the value of a `const`, outside which the words would be a temporary.
fn constant_value(runtime: &TokenStream, code: &Artifact) -> TokenStream {
    let Some(words) = code.spirv() else {
        let text = code.glsl().or(code.wgsl()).unwrap_or_default();
        return quote!(#text);
    };
    // rustc takes one byte string many times faster than a token for each word.
    let (count, bytes) = (words.len(), Literal::byte_string(&code.to_bytes()));
    quote!(&#runtime::words::<#count>(#bytes))
}

/// The constants that hold a module's code.
struct CodeConstants<'a> {
    shaders: &'a [NamedShader<'a>],
    /// Whether the module has one program and no variants. Its constants are then public, as `VERTEX`.
    is_single: bool,
    /// The name of each private constant. The compiler has made equal code one allocation, so it gets one constant.
    private_names: HashMap<*const Artifact, Ident>,
    items: TokenStream,
}

impl CodeConstants<'_> {
    /// Declares the constant for `stage` unless there is one, and returns its name.
    fn name(&mut self, stage: &StageCode, shader: &NamedShader) -> Ident {
        let address = Arc::as_ptr(&stage.code);
        if let Some(name) = self.private_names.get(&address) {
            return name.clone();
        }
        let (name, docs_and_visibility) = if self.is_single {
            let docs = shader_docs(shader);
            (format_ident!("{}", shader.constant()), Some(quote!(#[doc = #docs] pub)))
        } else {
            let name = format_ident!("__CODE_{}", self.private_names.len());
            self.private_names.insert(address, name.clone());
            (name, None)
        };
        let ty = if stage.code.spirv().is_none() { quote!(str) } else { quote!([u32]) };
        let value = constant_value(&quote!(__rt), &stage.code);
        self.items.extend(quote!(#docs_and_visibility const #name: &#ty = #value;));
        name
    }

    /// The runtime's `Code` for `program`.
    fn table_entry(&mut self, program: &Program, api: Api) -> TokenStream {
        let target = runtime_target(program, api);
        let stages = program.stages.iter().zip(self.shaders).map(|(stage, shader)| {
            let (path, constant) = (stage_path(stage.stage), self.name(stage, shader));
            let language = match *stage.code {
                Artifact::Spirv(_) => quote!(Spirv),
                Artifact::Wgsl(_) => quote!(Wgsl),
                _ => quote!(Glsl),
            };
            quote!((#path, __rt::StageCode::#language(#constant)))
        });
        quote!(__rt::Code { target: __rt::Target::#target, stages: &[#(#stages),*] })
    }
}

impl Generator<'_> {
    /// Writes `Shader` and, if there is a choice of programs, `code()`. Returns the constants that they refer to.
    pub(super) fn write_code(&mut self) -> TokenStream {
        let Input { options, output, .. } = self.input;
        let is_single = output.programs.len() == 1 && options.variants.is_empty();
        let groups = self.write_groups();
        let mut constants = CodeConstants {
            shaders: &self.shaders,
            is_single,
            private_names: HashMap::new(),
            items: TokenStream::new(),
        };
        // The table has a row for each combination of variants, and a column for each target.
        let rows = output.programs.chunks(options.targets.len().max(1)).map(|programs| {
            let entries = programs.iter().map(|program| constants.table_entry(program, options.api));
            quote!(&[#(#entries),*])
        });
        let has_uniforms = !self.reflection.uniforms.is_empty() && !matches!(self.input.role, Role::Shared);
        let uniforms = if has_uniforms { quote!(Uniforms) } else { quote!(()) };
        let no_targets = output.programs.is_empty().then(|| quote!(&[]));
        let variant = if self.input.variants().is_empty() { quote!(()) } else { quote!(Variant) };
        self.items.extend(quote! {
            #[doc = "Stands for this module, in code that is generic over modules."]
            pub struct Shader;

            impl __rt::Module for Shader {
                type Uniforms = #uniforms;
                type Variant = #variant;
                const REFLECTION: &'static __rt::reflect::Reflection = REFLECTION;
                const CODE: &'static [&'static [__rt::Code]] = &[#(#rows),* #no_targets];
                #groups
            }
        });
        let constants = constants.items;
        if !is_single && !output.programs.is_empty() {
            self.write_code_function();
        }
        constants
    }

    /// Writes `code()`, which takes a `Variant` if there are variants, and a `Target` if there are several.
    fn write_code_function(&mut self) {
        let options = self.input.options;
        let (mut parameters, mut row, mut column) = (Vec::new(), quote!(0), quote!(0));
        if !options.variants.is_empty() {
            parameters.push(quote!(variant: Variant));
            row = quote!(variant.number());
        }
        if options.targets.len() > 1 {
            parameters.push(quote!(target: Target));
            column = quote!(target as usize);
            self.items.extend(target_enum(&options.targets));
        }
        let (ty, getter) = if options.targets.iter().all(|target| target.is_glsl()) {
            (quote!(&'static str), quote!(glsl))
        } else {
            match options.targets[..] {
                [Target::Spirv] => (quote!(&'static [u32]), quote!(spirv)),
                [Target::Wgpu] => (quote!(&'static str), quote!(wgsl)),
                _ => (quote!(__rt::StageCode), quote!(stage)),
            }
        };
        let fields: Vec<_> = self.shaders.iter().map(|shader| format_ident!("{}", shader.field())).collect();
        let docs = self.shaders.iter().map(shader_docs);
        let values = self.shaders.iter().enumerate().map(|(index, shader)| {
            let (skip, path) = (shader.is_one_of_several.then(|| quote!(.skip(#index))), stage_path(shader.code.stage));
            quote!(code #skip.#getter(#path).unwrap())
        });
        self.items.extend(quote! {
            #[doc = "The code of each stage."]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct Code {
                #(#[doc = #docs] pub #fields: #ty,)*
            }

            #[doc = "The code of each stage for one choice."]
            #[must_use]
            #[track_caller]
            pub const fn code(#(#parameters),*) -> Code {
                let code = <Shader as __rt::Module>::CODE[#row][#column];
                Code { #(#fields: #values,)* }
            }
        });
    }
}

fn shader_docs(NamedShader { code, name, .. }: &NamedShader) -> String {
    let name = if name.is_empty() { String::new() } else { format!(" `{name}`") };
    format!("The code of the {} shader{name}.", code.stage)
}

fn stage_path(stage: Stage) -> TokenStream {
    let variant = format_ident!("{}", stage.variant_name());
    quote!(__rt::reflect::Stage::#variant)
}

/// The module's own `Target`, with a case for each of `targets`.
fn target_enum(targets: &[Target]) -> TokenStream {
    let values: Vec<_> = targets.iter().map(Target::to_string).collect();
    let names: Vec<_> = targets.iter().copied().map(target_case).collect();
    key_enum(&format_ident!("Target"), "One of the languages that the shader is embedded in.", &values, &names)
}

fn target_case(target: Target) -> String {
    match target {
        Target::Glsl(Version { number, profile: Profile::Es }) => format!("Es{number}"),
        // There is no choice of profile before 1.50.
        Target::Glsl(Version { number: number @ 150.., profile: Profile::Compatibility }) => {
            format!("Glsl{number}Compatibility")
        }
        Target::Glsl(Version { number, .. }) => format!("Glsl{number}"),
        Target::WebGl1 => "WebGl1".into(),
        Target::WebGl2 => "WebGl2".into(),
        Target::Spirv => "Spirv".into(),
        Target::Wgpu => "Wgpu".into(),
        other => unreachable!("the target `{other}` has no name in Rust"),
    }
}

/// The variant of the runtime's `Target` for a program.
fn runtime_target(program: &Program, api: Api) -> TokenStream {
    // Desktop stages of different versions can be linked, and the context has to take the newest of them.
    let newest = program.stages.iter().filter_map(|stage| stage.version).max_by_key(|version| version.number);
    match (program.target, api, newest) {
        (Some(Target::Spirv), ..) => quote!(Spirv),
        (Some(Target::Wgpu), ..) => quote!(Wgpu),
        (Some(Target::WebGl1), ..) | (None, Api::WebGl, Some(Version { number: 100, .. })) => quote!(WebGl1),
        (Some(Target::WebGl2), ..) | (None, Api::WebGl, _) => quote!(WebGl2),
        (None, Api::Vulkan, _) => quote!(VulkanGlsl),
        (.., Some(Version { number, profile })) => {
            let number = Literal::u16_unsuffixed(number);
            if profile == Profile::Es { quote!(Es(#number)) } else { quote!(Desktop(#number)) }
        }
        (target, _, None) => unreachable!("the runtime has no `Target` for {target:?}"),
    }
}
