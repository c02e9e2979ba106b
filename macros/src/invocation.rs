//! One run of a macro, from its input to its output.
//!
//! The input is `$crate [cfg results] (arguments)`. The `macro_rules!` wrappers in `glasswing` supply `$crate`, which
//! names that crate however the user has renamed it. A macro cannot evaluate `#[cfg]`, so for each conditional define
//! it expands to a `cfg_select!` whose arms call it again with one more result.

use crate::call::Diagnostic;
use glasswing_core::Options;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::call::{Call, Header, MacroKind, error, is_punct, is_word};
use crate::load::{self, Loader};
use crate::report::Reporter;
use crate::{module, recipe};

/// The input of a macro.
pub(crate) struct Invocation {
    form: MacroKind,
    krate: TokenStream,
    /// Whether each conditional define is on, for as many as rustc has evaluated.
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
        let mut conditional_defines = call.defines.iter().filter(|define| !define.conditions.is_empty());
        match conditional_defines.nth(self.cfg_results.len()) {
            Some(undecided) => self.evaluate_cfg(&undecided.conditions),
            None => self.compile(&call).unwrap_or_else(|errors| self.failure(&call, &errors)),
        }
    }

    /// The same call again, with one more result: whether all of `conditions` hold.
    fn evaluate_cfg(&self, conditions: &[TokenStream]) -> TokenStream {
        let Invocation { krate, cfg_results, arguments, .. } = self;
        let name = match self.form {
            MacroKind::Inline => quote!(shader),
            MacroKind::Files => quote!(include_shader),
        };
        let again = |result: bool| quote!(#krate::__macros::#name! { #krate [#(#cfg_results)* #result] #arguments });
        let (on, off) = (again(true), again(false));
        quote!(::core::cfg_select! { all(#(#conditions),*) => { #on } _ => { #off } })
    }

    /// The call's options, with the defines that are on.
    fn options(&self, call: &Call) -> Result<Options, Diagnostic> {
        let mut options = call.options.clone();
        let mut cfg_results = self.cfg_results.iter();
        for define in &call.defines {
            if !define.conditions.is_empty() && cfg_results.next() != Some(&true) {
                continue;
            }
            let name = define.name.to_string();
            let is_defined = options.defines.iter().any(|(other, _)| *other == name);
            if is_defined || options.variants.iter().any(|variant| variant.name == name) {
                return Err(error(define.name.span(), format!("`{name}` is defined twice")));
            }
            options.defines.push((name, define.value.clone()));
        }
        Ok(options)
    }

    fn compile(&self, call: &Call) -> Result<TokenStream, Vec<Diagnostic>> {
        let options = self.options(call).map_err(|error| vec![error])?;
        let (mut loader, sources) = Loader::load(call)?;
        let result = glasswing_core::compile(&sources, &options, &mut loader);
        let fallback = call.header.as_ref().map_or(call.units[0].sources[0].span(), |header| header.name.span());
        let reporter = Reporter { loader: &loader, fallback };
        let mut output =
            result.map_err(|rejected| Vec::from_iter(rejected.errors().map(|found| reporter.error(found))))?;

        let mut extras = dependencies(call, &loader);
        if !self.is_in_editor() {
            extras.extend(output.warnings.iter().map(|warning| reporter.warning(warning)));
        }
        let Some(header) = &call.header else {
            let code = module::code_expression(&self.krate, &output.programs[0].stages[0].code);
            // A bare literal also works where a block does not, as in `concat!`.
            return Ok(if extras.is_empty() { code } else { quote!({ #extras #code }) });
        };
        module::bindings::apply(&mut output, &call.rust.bindings, &options.targets, header.name.span())?;
        let items = module::items(&module::Input {
            krate: &self.krate,
            options: &options,
            output: &output,
            units: &call.units,
            rust: &call.rust,
            name_span: header.name.span(),
        })?;
        if cfg!(feature = "reload") && self.form == MacroKind::Files {
            extras.extend(recipe::reloadable_impl(&self.krate, &sources, &loader.include_dirs, &options));
        }
        Ok(declare(header, quote!(#items #extras)))
    }

    /// The errors, in a form that causes no others.
    fn failure(&self, call: &Call, errors: &[Diagnostic]) -> TokenStream {
        // An editor may have compiled a wrong guess at the text, so its errors are left to `cargo check`.
        if self.is_in_editor() {
            return match &call.header {
                Some(header) => declare(header, TokenStream::new()),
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

/// The module of `header`, holding `items`.
fn declare(header: &Header, items: TokenStream) -> TokenStream {
    let Header { attributes, visibility, name } = header;
    // A crate that denies `missing_docs` needs some.
    let default_docs = (!has_docs(attributes.clone()))
        .then(|| quote!(#[doc = "A shader program: its code and the types of its interface."]));
    quote!(#default_docs #attributes #visibility mod #name { #items })
}

/// Whether `attributes` hold a `doc = ...` at any depth, since it may be within a `cfg_attr`.
fn has_docs(attributes: TokenStream) -> bool {
    let tokens = Vec::from_iter(attributes);
    tokens.array_windows().any(|[key, equals]| is_word(key, "doc") && is_punct(equals, '='))
        || tokens.iter().any(|token| matches!(token, TokenTree::Group(group) if has_docs(group.stream())))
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
