//! One run of a macro, from its input to its output.
//!
//! The input is `$crate [cfg results] (arguments)`. The `macro_rules!` wrappers in `glasswing` supply `$crate`, which
//! names that crate however the user has renamed it. A macro cannot evaluate `#[cfg]`, so for each condition of a define
//! it expands to a `cfg_select!` whose arms call it again with one more result.

use std::collections::HashSet;

use glasswing_core::{Options, Output, Part, Target};
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::cache::Cache;
use crate::call::{Call, Define, Diagnostic, Header, MacroKind, error, is_word};
use crate::load::{self, Loader};
use crate::report::Reporter;
use crate::{module, recipe};

/// The input of a macro.
pub(crate) struct Invocation {
    form: MacroKind,
    krate: TokenStream,
    /// Whether each distinct condition holds, for as many as rustc has evaluated.
    cfg_results: Vec<bool>,
    arguments: Group,
}

impl Invocation {
    /// Splits the input, if it comes from a wrapper.
    pub fn new(form: MacroKind, input: TokenStream) -> Option<Invocation> {
        let [krate, TokenTree::Group(results), TokenTree::Group(arguments)] = &Vec::from_iter(input)[..] else {
            return None;
        };
        let cfg_results = results.stream().into_iter().map(|token| is_word(&token, "true")).collect();
        Some(Invocation { form, krate: krate.to_token_stream(), cfg_results, arguments: arguments.clone() })
    }

    /// The output of the macro.
    pub fn expand(&self) -> TokenStream {
        let call = Call::parse(self.form, self.arguments.stream());
        if !call.errors.is_empty() {
            return self.failure(&call, &call.errors);
        }
        let (mut conditions, mut seen) = (Vec::new(), HashSet::new());
        conditions.extend(call.parts().flat_map(|part| &part.defines).filter_map(Define::condition));
        conditions.retain(|condition| seen.insert(condition.to_string()));
        if let Some(undecided) = conditions.get(self.cfg_results.len()) {
            return self.evaluate_cfg(undecided);
        }
        let holding = conditions.iter().zip(&self.cfg_results).filter(|(_, holds)| **holds);
        let holding = holding.map(|(condition, _)| condition.to_string()).collect();
        self.compile(&call, &holding).unwrap_or_else(|errors| self.failure(&call, &errors))
    }

    /// The same call again, with one more result: whether `condition` holds.
    fn evaluate_cfg(&self, condition: &TokenStream) -> TokenStream {
        let Invocation { krate, cfg_results, arguments, .. } = self;
        let name = match self.form {
            MacroKind::Inline => quote!(shader),
            MacroKind::Files => quote!(include_shader),
        };
        let again = |result: bool| quote!(#krate::__macros::#name! { #krate [#(#cfg_results)* #result] #arguments });
        let (on, off) = (again(true), again(false));
        quote!(::core::cfg_select! { #condition => { #on } _ => { #off } })
    }

    /// `holding` has the text of each `cfg` condition that holds.
    fn compile(&self, call: &Call, holding: &HashSet<String>) -> Result<TokenStream, Vec<Diagnostic>> {
        let options: Result<Vec<_>, _> = call.parts().map(|part| options_of(part, holding)).collect();
        let options = options.map_err(|error| vec![error])?;
        let (mut loader, sources) = Loader::load(call)?;
        let parts = Vec::from_iter(sources.iter().zip(&options).map(|(sources, options)| Part { sources, options }));
        let (krate, Some(header)) = (&self.krate, &call.header) else {
            let result = glasswing_core::compile(parts[0].sources, parts[0].options, &mut loader);
            let (outputs, warnings) = self.report(call, &loader, result.map(|output| vec![output]))?;
            let (krate, extras) = (&self.krate, TokenStream::from_iter([dependencies(call, &loader), warnings]));
            let code = module::code_expression(&quote!(#krate::__runtime), &outputs[0].programs[0].stages[0].code);
            // A bare literal also works where a block does not, as in `concat!`.
            return Ok(if extras.is_empty() { code } else { quote!({ #extras #code }) });
        };
        let items = self.module_items(call, &parts, &mut loader)?;
        let is_reloadable = cfg!(feature = "reload") && self.form == MacroKind::Files;
        let reload = is_reloadable.then(|| recipe::reloadable_impls(krate, call, &parts, &loader.include_dirs));
        // The user's paths stay out of the cache, which keeps no spans.
        let (aliases, dependencies) = (module::alias_module(&call.rust), dependencies(call, &loader));
        Ok(module::declare(header, quote!(use #krate::__runtime as __rt; #aliases #items #reload #dependencies)))
    }

    /// The items of the call's module, with its warnings.
    fn module_items(&self, call: &Call, parts: &[Part], loader: &mut Loader) -> Result<TokenStream, Vec<Diagnostic>> {
        let name = call.header.as_ref().map(|header| header.name.to_string()).unwrap_or_default();
        let (text, is_inline) = (self.arguments.to_string(), self.form == MacroKind::Inline);
        // Modules of one name are told apart by their options, unless the text has the shader, which is often edited.
        let identity = [name, call.span().unwrap().file(), if is_inline { String::new() } else { text.clone() }];
        // A function's panic names a line of the call, and `$crate` has no spelling that could be read back.
        let names_lines = is_inline && parts.iter().any(|part| !part.options.functions.is_empty());
        let identity = (!names_lines && !text.contains("$crate")).then_some(identity);
        let mut cache = Cache::new(identity, text, parts, loader);
        if let Some(items) = cache.load() {
            return Ok(items);
        }
        let result = match *parts {
            [Part { sources, options }] if call.programs.is_empty() => {
                glasswing_core::compile(sources, options, &mut cache).map(|output| vec![output])
            }
            _ => glasswing_core::compile_together(parts, &mut cache),
        };
        let entry = result.as_ref().ok().and_then(|outputs| cache.entry(outputs));
        let (outputs, warnings) = self.report(call, loader, result)?;
        // A panic names the line of the Rust file in which a shader is written.
        #[cfg(feature = "cpu")]
        let outputs = {
            let mut outputs = outputs;
            let stages = outputs.iter_mut().flat_map(|output| &mut output.functions);
            stages.flat_map(|stage| &mut stage.places).for_each(|place| *place = loader.as_written(place));
            outputs
        };
        let items = module::items(call, parts, outputs)?;
        entry.into_iter().for_each(|entry| entry.store(&items));
        Ok(quote!(#items #warnings))
    }

    /// The outputs and their warnings, or else the errors.
    fn report(
        &self,
        call: &Call,
        loader: &Loader,
        result: Result<Vec<Output>, glasswing_core::Error>,
    ) -> Result<(Vec<Output>, TokenStream), Vec<Diagnostic>> {
        let reporter = Reporter { loader, fallback: call.span() };
        let outputs = result.map_err(|mut rejected| {
            suggest_opengl(call, &mut rejected.diagnostics[0]);
            Vec::from_iter(rejected.errors().map(|found| reporter.error(found)))
        })?;
        let warnings = outputs[0].warnings.iter().filter(|_| !self.is_in_editor());
        let warnings = warnings.map(|warning| reporter.warning(warning)).collect();
        Ok((outputs, warnings))
    }

    /// The errors, in a form that causes no others.
    fn failure(&self, call: &Call, errors: &[Diagnostic]) -> TokenStream {
        // An editor may have compiled a wrong guess at the text, so its errors are left to `cargo check`.
        if self.is_in_editor() {
            return match &call.header {
                Some(header) => module::declare(header, TokenStream::new()),
                None => quote!(::core::unreachable!()),
            };
        }
        match (&call.header, errors) {
            // rustc keeps quiet about an import that fails beside a `compile_error!`, and about every path through it.
            (Some(Header { visibility, name, .. }), _) => {
                quote!(#(#errors)* #visibility use self::__rejected as #name;)
            }
            (None, [error]) => quote!(#error),
            // In an expression, only a block can hold a second error.
            (None, _) => quote!({ #(#errors)* }),
        }
    }

    fn is_in_editor(&self) -> bool {
        load::is_in_editor(self.arguments.stream().into_iter().next().map_or(Span::call_site(), |token| token.span()))
    }
}

/// Whoever takes an OpenGL shader to wgpu first meets the rules of Vulkan's GLSL.
fn suggest_opengl(call: &Call, first: &mut glasswing_core::Diagnostic) {
    let has_wgpu = call.parts().any(|part| part.options.targets.contains(&Target::Wgpu));
    if has_wgpu && !call.states("api") && first.message.contains("Vulkan") {
        first.note("for `wgpu` the source is Vulkan GLSL, unless the call says `api = gl`");
    }
}

/// The options of one part, with the defines that are on.
fn options_of(part: &Call, holding: &HashSet<String>) -> Result<Options, Diagnostic> {
    let mut options = part.options.clone();
    let is_on = |define: &&Define| define.condition().is_none_or(|condition| holding.contains(&condition.to_string()));
    for define in part.defines.iter().filter(is_on) {
        let name = define.name.to_string();
        let is_defined = options.defines.iter().any(|(other, _)| *other == name);
        if is_defined || options.variants.iter().any(|variant| variant.name == name) {
            return Err(error(define.name.span(), format!("`{name}` is defined twice")));
        }
        options.defines.push((name, define.value.clone()));
    }
    Ok(options)
}

/// Items that make Cargo rebuild when a file or variable changes. Nothing of them reaches the executable.
fn dependencies(call: &Call, loader: &Loader) -> TokenStream {
    let files = loader.files_read().iter().filter_map(|path| std::path::absolute(path).ok());
    let files = files.filter_map(|path| path.into_os_string().into_string().ok());
    let variables = &call.environment;
    quote! {
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*
        #(const _: &::core::primitive::str = ::core::env!(#variables);)*
    }
}
