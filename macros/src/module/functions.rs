//! The `functions` option: a Rust function for each, in the module's types, around the code that the compiler wrote.

use glasswing_core::functions::{Entry, Functions, Holder, Symbol};
use glasswing_core::reflect::{Block, BlockKind, ImageClass, Type, Variable};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::docs;
use super::generator::{Generator, Role};
use super::names::{Case, Scope};
use super::numeric::scalar_type;
use crate::call::error;

/// One parameter of a generated function.
struct Parameter {
    ty: TokenStream,
    /// What is passed on for it, and the statements around the call.
    argument: TokenStream,
    before: TokenStream,
    after: TokenStream,
}

impl<'a> Generator<'a> {
    pub(super) fn write_functions(&mut self) {
        let stages = &self.input.output.functions;
        let names = Vec::from_iter(stages.iter().flat_map(|stage| &stage.entries).map(|entry| &*entry.name));
        let mut scope = Scope::default();
        scope.reserve("code");
        let mut names = scope.name_all(&names, Case::Field).into_iter();
        for (index, stage) in stages.iter().enumerate() {
            let module = format_ident!("__functions{index}");
            let text = self.code(stage);
            // As for the reflection, rustc's own lexer is much the faster.
            let code =
                TokenStream::from(text.parse::<proc_macro::TokenStream>().expect("the writer gives valid tokens"));
            self.items.extend(quote! {
                #[allow(warnings, unused, non_snake_case, clippy::all, clippy::pedantic, clippy::nursery)]
                mod #module {
                    use super::*;
                    use super::__rt::cpu::operations as rt;
                    #code
                }
            });
            for (entry, name) in stage.entries.iter().zip(&mut names) {
                let function = self.function(stage, entry, &name, &module);
                self.items.extend(function);
            }
        }
    }

    fn code(&mut self, stage: &'a Functions) -> String {
        let mut known = std::collections::HashMap::new();
        stage.code(&mut |symbol| {
            let (holder, field) = match symbol {
                Symbol::Type(holder) => (holder, None),
                Symbol::Field(holder, name) => (holder, Some(name.to_owned())),
            };
            let spell = |(holder, field): &(usize, Option<String>)| match field {
                Some(name) => self.field_name(&stage.holders[*holder], name),
                None => self.holder_type(&stage.holders[*holder]).to_string(),
            };
            known.entry((holder, field)).or_insert_with_key(spell).clone()
        })
    }

    fn function(&mut self, stage: &'a Functions, entry: &'a Entry, name: &Ident, module: &Ident) -> TokenStream {
        let own_names = entry.parameters.iter().map(|(variable, _)| &*variable.name);
        let input_names = entry.inputs.iter().map(|&(holder, _)| input_name(&stage.holders[holder]));
        let names = Scope::default().name_all(&Vec::from_iter(own_names.chain(input_names)), Case::Field);
        let mut parameters = Vec::new();
        for (index, (variable, is_written)) in entry.parameters.iter().enumerate() {
            parameters.push(self.parameter(variable, *is_written, &names[index], &format_ident!("__{index}")));
        }
        for (&(holder, is_written), name) in entry.inputs.iter().zip(&names[entry.parameters.len()..]) {
            parameters.push(self.input_parameter(&stage.holders[holder], is_written, name));
        }
        let (result, value) = match &entry.result {
            Some(result) => {
                let ty = self.value_type(result);
                let value = if needs_conversion(result) {
                    quote!(__rt::cpu::operations::store(__result))
                } else {
                    quote!(__result)
                };
                (quote!(-> #ty), value)
            }
            None => (TokenStream::new(), quote!(__result)),
        };
        let writes = entry.parameters.iter().any(|it| it.1) || entry.inputs.iter().any(|it| it.1);
        let must_use = (entry.result.is_some() && !writes).then(|| quote!(#[must_use]));
        let docs = docs::text(entry.comment.as_deref(), &format!("The GLSL function `{}`.", entry.prototype));
        let entry_name = format_ident!("{}", entry.rust_name);
        let (types, arguments) = (parameters.iter().map(|it| &it.ty), parameters.iter().map(|it| &it.argument));
        let (before, after) = (parameters.iter().map(|it| &it.before), parameters.iter().map(|it| &it.after));
        quote! {
            #[doc = #docs]
            #[inline]
            #must_use
            // The shader has chosen these.
            #[allow(
                clippy::too_many_arguments,
                clippy::many_single_char_names,
                clippy::similar_names,
                clippy::fn_params_excessive_bools,
                clippy::large_types_passed_by_value
            )]
            pub fn #name(#(#names: #types),*) #result {
                #(#before)*
                let __result = #module::#entry_name(#(#arguments),*);
                #(#after)*
                #value
            }
        }
    }

    fn parameter(&mut self, variable: &'a Variable, is_written: bool, name: &Ident, copy: &Ident) -> Parameter {
        let (ty, rt) = (self.value_type(variable), quote!(__rt::cpu::operations));
        let (before, after) = Default::default();
        match (is_written, needs_conversion(variable)) {
            (false, false) => Parameter { ty, argument: quote!(#name), before, after },
            (false, true) => Parameter { ty, argument: quote!(#rt::load(&#name)), before, after },
            (true, false) => Parameter { ty: quote!(&mut #ty), argument: quote!(#name), before, after },
            (true, true) => Parameter {
                ty: quote!(&mut #ty),
                argument: quote!(&mut #copy),
                before: quote!(let mut #copy = #rt::load(#name);),
                after: quote!(*#name = #rt::store(#copy);),
            },
        }
    }

    fn input_parameter(&mut self, holder: &'a Holder, is_written: bool, name: &Ident) -> Parameter {
        let (ty, (before, after)) = (self.holder_type(holder), Default::default());
        match holder {
            Holder::Handle(handle) if handle.array_sizes.is_empty() => {
                Parameter { ty, argument: quote!(&#name), before, after }
            }
            _ if is_written => Parameter { ty: quote!(&mut #ty), argument: quote!(#name), before, after },
            _ => Parameter { ty: quote!(&#ty), argument: quote!(#name), before, after },
        }
    }

    /// The type of a parameter, a result or a handle.
    fn value_type(&mut self, variable: &'a Variable) -> TokenStream {
        let base = match variable.ty {
            Type::Image(image) => {
                let (scalar, is_image) = (scalar_type(image.scalar), image.class == ImageClass::Storage);
                if is_image { quote!(&dyn __rt::cpu::Image<#scalar>) } else { quote!(&dyn __rt::cpu::Texture<#scalar>) }
            }
            Type::Sampler | Type::ShadowSampler => quote!(__rt::cpu::Sampler),
            _ => self.base_type(variable).unwrap_or_else(|| quote!(())),
        };
        in_arrays(base, &variable.array_sizes)
    }

    fn holder_type(&mut self, holder: &'a Holder) -> TokenStream {
        match holder {
            Holder::Struct(variable) => self.struct_type(variable).0.into_token_stream(),
            Holder::Handle(variable) => self.value_type(variable),
            Holder::Uniforms | Holder::Specialization if matches!(self.input.role, Role::Shared) => {
                self.refuse("each program has its own `Uniforms` and `Specialization`, so a function that reads them goes in a program's `functions`")
            }
            Holder::Uniforms => quote!(Uniforms),
            Holder::Specialization => quote!(Specialization),
            Holder::Block(block) | Holder::RuntimeArray(block) => {
                let Some(index) = self.find_block(block) else {
                    return self.refuse(&format!("the block `{}` has no struct in this module", block.name));
                };
                let (name, sizes) = (&self.block_types[index], &block.array_sizes);
                let slice = quote!([<#name as __rt::RuntimeArray>::Element]);
                match holder {
                    Holder::Block(_) => in_arrays(quote!(#name), sizes),
                    _ if sizes.is_empty() => slice,
                    _ => in_arrays(quote!(&#slice), sizes),
                }
            }
        }
    }

    fn refuse(&mut self, message: &str) -> TokenStream {
        if self.errors.is_empty() {
            self.errors.push(error(self.input.name_span, message));
        }
        quote!(())
    }

    /// The position of a stage's `block` in the reflection. Vulkan knows it by its place, and not by its name.
    fn find_block(&self, block: &Block) -> Option<usize> {
        let is_same = |known: &Block| match known.descriptor.as_ref().zip(block.binding) {
            _ if block.kind == BlockKind::PushConstant => true,
            Some((at, binding)) if self.input.options.api == glasswing_core::Api::Vulkan => {
                (at.set, at.binding) == (block.set.unwrap_or(0), binding)
            }
            _ => known.name == block.name,
        };
        // A binding may have several views, each with a struct of its own.
        let views = self.reflection.blocks.iter().enumerate().filter(|(_, it)| it.kind == block.kind && is_same(it));
        views.min_by_key(|(_, known)| known.name != block.name).map(|(index, _)| index)
    }

    fn field_name(&mut self, holder: &'a Holder, name: &str) -> String {
        let (reflection, mut offset) = (self.reflection, None);
        let offset_of = |field: &Variable| field.placement.as_ref().map(|placement| placement.offset);
        let variables = match holder {
            Holder::Struct(variable) => &variable.fields,
            Holder::Uniforms => &reflection.uniforms,
            Holder::Block(block) if let Some(index) = self.find_block(block) => {
                // Another stage may have given the member another name.
                offset = block.field(name).and_then(offset_of);
                &reflection.blocks[index].fields
            }
            _ => &reflection.specialization_constants,
        };
        let fields = self.fields(variables);
        let named = fields.iter().find(|field| field.variable.name == name);
        let placed = fields.iter().find(|field| offset.is_some() && offset_of(field.variable) == offset);
        match named.filter(|field| offset.is_none() || offset_of(field.variable) == offset).or(placed).or(named) {
            Some(field) => field.name.to_string(),
            None => self.refuse(&format!("a function uses `{name}`, which has no field in this module")).to_string(),
        }
    }
}

/// Whether the module may have another type for `variable` than the one that the code computes with.
fn needs_conversion(variable: &Variable) -> bool {
    matches!(variable.ty, Type::Vector(..) | Type::Matrix(..) | Type::Image(_))
}

/// `element` in arrays of these lengths, outermost first. One that is left to run time is a slice.
fn in_arrays(element: TokenStream, sizes: &[u32]) -> TokenStream {
    sizes.iter().rev().fold(element, |inner, &size| {
        let length = Literal::u32_unsuffixed(size);
        if size == 0 { quote!([#inner]) } else { quote!([#inner; #length]) }
    })
}

fn input_name(holder: &Holder) -> &str {
    match holder {
        Holder::Uniforms => "uniforms",
        Holder::Specialization => "specialization",
        Holder::Block(block) => block.instance_name.as_ref().unwrap_or(&block.name),
        Holder::RuntimeArray(block) => block.runtime_array().map_or(&block.name, |array| &array.name),
        Holder::Struct(variable) | Holder::Handle(variable) => &variable.name,
    }
}
