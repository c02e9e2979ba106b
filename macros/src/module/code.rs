//! The stages' code, and `Shader`, which leads to all of a module.

use std::collections::HashMap;
use std::sync::Arc;

use glasswing_core::{Api, Artifact, Program, Target, Version};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Input, Writer};

/// An expression for the code of one stage.
pub(crate) fn code(krate: &TokenStream, code: &Artifact) -> TokenStream {
    let Some(words) = code.spirv() else { return Literal::string(code.glsl().unwrap_or_default()).into_token_stream() };
    // rustc takes one byte string many times faster than a token for each word.
    let (count, bytes) = (words.len(), Literal::byte_string(&code.to_bytes()));
    quote!({
        const WORDS: &[::core::primitive::u32] = &#krate::__runtime::words::<#count>(#bytes);
        WORDS
    })
}

impl Writer<'_> {
    /// Writes the table of the code, and returns the constants that hold it. Equal code has one constant.
    pub(super) fn write_code(&mut self) -> TokenStream {
        let Input { krate, options, output, .. } = self.input;
        let is_single = output.programs.len() == 1 && options.variants.is_empty();
        let (mut constants, mut names, mut table) = (TokenStream::new(), HashMap::new(), String::new());
        for variant in output.programs.chunks(options.targets.len().max(1)) {
            table += "&[";
            for program in variant {
                emit!(table, "__rt::Code{{target:__rt::Target::{},stages:&[", runtime_target(program, options.api));
                for stage in &program.stages {
                    let (ty, kind) =
                        if stage.code.glsl().is_some() { (quote!(str), "Glsl") } else { (quote!([u32]), "Spirv") };
                    let key = (Arc::as_ptr(&stage.code), is_single.then_some(stage.stage));
                    let number = names.len();
                    let name = names.entry(key).or_insert_with(|| {
                        let name =
                            if is_single { stage.stage.key().to_uppercase() } else { format!("__CODE_{number}") };
                        let docs = format!("The code of the {} shader.", stage.stage);
                        let (ident, public) = (format_ident!("{name}"), is_single.then(|| quote!(#[doc = #docs] pub)));
                        let code = code(krate, &stage.code);
                        constants.extend(quote!(#public const #ident: &#ty = #code;));
                        name
                    });
                    emit!(table, "(__rt::reflect::Stage::{:?},__rt::StageCode::{kind}({name})),", stage.stage);
                }
                table += "]},";
            }
            table += "],";
        }
        self.write_shader(&table);
        if !is_single {
            self.write_chooser();
        }
        constants
    }

    fn write_shader(&mut self, table: &str) {
        let uniforms = if self.reflection.uniforms.is_empty() { "()" } else { "Uniforms" };
        let variant = if self.input.options.variants.is_empty() { "()" } else { "Variant" };
        emit!(
            self.out,
            "#[doc=\"Stands for this module, in code that is generic over modules.\"]pub struct Shader;\
            impl __rt::Module for Shader{{\
                type Uniforms={uniforms};type Variant={variant};\
                const REFLECTION:&'static __rt::reflect::Reflection=REFLECTION;\
                const CODE:&'static[&'static[__rt::Code]]=&[{table}];\
            }}"
        );
    }

    /// Writes `code`, which takes a `Variant` if there are variants, and a `Target` if there are several.
    fn write_chooser(&mut self) {
        let Input { options, output, .. } = self.input;
        let (variant, row) =
            if options.variants.is_empty() { ("", "0") } else { ("variant:Variant,", "variant.number()") };
        let (target, column) = if options.targets.len() > 1 { ("target:Target", "target as usize") } else { ("", "0") };
        if options.targets.len() > 1 {
            let targets: Vec<_> = options.targets.iter().map(Target::to_string).collect();
            self.write_enum("Target", "One of the languages that the shader is embedded in.", &targets, target_words);
        }
        let (ty, getter) = match options.targets.iter().filter(|target| target.is_spirv()).count() {
            0 => ("&'static str", "glsl"),
            count if count == options.targets.len() => ("&'static[u32]", "spirv"),
            _ => ("__rt::StageCode", "stage"),
        };
        let (mut fields, mut values) = (String::new(), String::new());
        for stage in output.programs[0].stages.iter().map(|it| it.stage) {
            emit!(fields, "#[doc=\"The code of the {stage} shader.\"]pub {}:{ty},", stage.key());
            emit!(values, "{}:code.{getter}(__rt::reflect::Stage::{:?}).unwrap(),", stage.key(), stage);
        }
        emit!(
            self.out,
            "#[doc=\"The code of each stage.\"]#[derive(Clone,Copy,Debug,PartialEq,Eq)]pub struct Code{{{fields}}}\
            #[doc=\"The code of each stage for one choice.\"]#[must_use]pub const fn code({variant}{target})->Code{{\
                let code=<Shader as __rt::Module>::CODE[{row}][{column}];Code{{{values}}}\
            }}"
        );
    }
}

/// What names a target's case: `Glsl330`, `Es300`, `WebGl2`.
fn target_words(target: &str) -> String {
    match target.strip_suffix(" es").or((target == "100").then_some(target)) {
        Some(number) => format!("es{number}"),
        None if target.starts_with(|letter: char| letter.is_ascii_digit()) => format!("glsl{target}"),
        None => target.replace("webgl", "webGl"),
    }
}

/// The case of the runtime's `Target` for a program.
fn runtime_target(program: &Program, api: Api) -> String {
    let versions = program.stages.iter().filter_map(|stage| version_number(stage.code.glsl()?));
    match (program.target, api, versions.max().unwrap_or(0)) {
        (Some(Target::Spirv), ..) => "Spirv".into(),
        (Some(Target::Wgpu), ..) => "Wgpu".into(),
        (Some(Target::WebGl1), ..) | (None, Api::WebGl, 100) => "WebGl1".into(),
        (Some(Target::WebGl2), ..) | (None, Api::WebGl, _) => "WebGl2".into(),
        (None, Api::Vulkan, _) => "VulkanGlsl".into(),
        (.., number) if Version::ES_NUMBERS.contains(&number) => format!("Es({number})"),
        (.., number) => format!("Desktop({number})"),
    }
}

/// The number in the `#version` line, with which all output begins.
fn version_number(text: &str) -> Option<u16> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
