//! One run of a macro, from its input to its output.
//!
//! The input is `$crate [answers] (arguments)`. The `macro_rules!` wrappers in `glasswing` supply `$crate`, which
//! names that crate however the user has renamed it. A macro cannot evaluate `#[cfg]`, so for each conditional define
//! it asks rustc with `cfg_select!`, and is called again with one more answer.

use glasswing_core::Options;
use proc_macro_error3::Diagnostic;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::call::{Call, Form, Header, error};
use crate::load::{self, Loader};
use crate::report::Reporter;
use crate::{module, recipe};

/// The input of a macro.
pub(crate) struct Invocation {
    form: Form,
    krate: TokenStream,
    /// Whether each conditional define is on, as far as is known.
    answers: Vec<bool>,
    arguments: Group,
}

impl Invocation {
    /// Splits the input, if it comes from a wrapper.
    pub fn new(form: Form, input: TokenStream) -> Option<Invocation> {
        let [krate, TokenTree::Group(answers), TokenTree::Group(arguments)] = &Vec::from_iter(input)[..] else {
            return None;
        };
        let answers = answers.stream().into_iter().map(|answer| answer.to_string() == "true").collect();
        Some(Invocation { form, krate: krate.to_token_stream(), answers, arguments: arguments.clone() })
    }

    /// The output of the macro.
    pub fn expand(&self) -> TokenStream {
        let call = Call::parse(self.form, self.arguments.stream());
        let conditional = call.defines.iter().filter(|define| !define.conditions.is_empty());
        match conditional.map(|define| &define.conditions).nth(self.answers.len()) {
            _ if !call.errors.is_empty() => self.failure(&call, &call.errors),
            Some(conditions) => self.ask(conditions),
            None => self.compile(&call).unwrap_or_else(|errors| self.failure(&call, &errors)),
        }
    }

    fn ask(&self, conditions: &[TokenStream]) -> TokenStream {
        let Invocation { krate, answers, arguments, .. } = self;
        let name = match self.form {
            Form::Inline => quote!(shader),
            Form::Files => quote!(include_shader),
        };
        let again = |answer: bool| quote!(#krate::__macros::#name! { #krate [#(#answers)* #answer] #arguments });
        let (on, off) = (again(true), again(false));
        quote!(::core::cfg_select! { all(#(#conditions),*) => { #on } _ => { #off } })
    }

    /// The call's options, with the defines that are on.
    fn options(&self, call: &Call) -> Result<Options, Diagnostic> {
        let mut options = call.options.clone();
        let mut answers = self.answers.iter();
        for define in call.defines.iter().filter(|it| it.conditions.is_empty() || answers.next() == Some(&true)) {
            let name = define.name.to_string();
            if options.defines.iter().any(|it| it.0 == name) || options.variants.iter().any(|it| it.name == name) {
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
        let fallback = call.header.as_ref().map_or(call.units[0].pieces[0].span(), |header| header.name.span());
        let reporter = Reporter { loader: &loader, fallback };
        let output = result.map_err(|rejected| Vec::from_iter(rejected.errors().map(|it| reporter.error(it))))?;

        let mut extras = dependencies(call, &loader);
        if !self.is_in_editor() {
            extras.extend(output.warnings.iter().map(|warning| reporter.warning(warning)));
        }
        let Some(header) = &call.header else {
            let code = module::code(&self.krate, &output.programs[0].stages[0].code);
            // A bare literal also works where a block does not, as in `concat!`.
            return Ok(if extras.is_empty() { code } else { quote!({ #extras #code }) });
        };
        let input = module::Input { krate: &self.krate, options: &options, output: &output, rust: &call.rust };
        let items =
            module::items(&input).map_err(|errors| Vec::from_iter(errors.iter().map(|it| reporter.misfit(it))))?;
        if cfg!(feature = "reload") && self.form == Form::Files {
            extras.extend(recipe::write(&self.krate, &sources, &loader.include_dirs, &options));
        }
        Ok(declare(header, quote!(#items #extras)))
    }

    /// The errors, in a form that causes no others.
    fn failure(&self, call: &Call, errors: &[Diagnostic]) -> TokenStream {
        match (&call.header, errors) {
            (Some(header), _) if self.is_in_editor() => declare(header, TokenStream::new()),
            (None, _) if self.is_in_editor() => quote!(::core::unreachable!()),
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

fn declare(header: &Header, items: TokenStream) -> TokenStream {
    let Header { attributes, visibility, name } = header;
    let has_docs = attributes.to_string().contains("doc =");
    let docs = (!has_docs).then(|| quote!(#[doc = "A shader program: its code and the types of its interface."]));
    quote!(#docs #attributes #visibility mod #name { #items })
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
