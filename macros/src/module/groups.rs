//! The shader groups of a ray tracing pipeline: their table, and a typed constant for each.

use glasswing_core::Stage;
use glasswing_core::reflect::BlockKind;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use super::generator::{Generator, unknown_name};
use super::names::Case;
use super::shaders::qualified;
use crate::call::{HIT_STAGES, HitGroup, error};

struct Group {
    /// The name of its constant, as a field's would be.
    name: String,
    /// The runtime's `GroupKind`.
    kind: TokenStream,
    /// Positions among the shaders of the program.
    shaders: Vec<usize>,
}

impl Generator<'_> {
    /// Writes a constant for each group, as `Shader::SKY_MISS`. Returns the `GROUPS` of `impl Module`, if there are any.
    pub(super) fn write_groups(&mut self) -> Option<TokenStream> {
        let mut groups = self.general_groups(Stage::RayGeneration, &quote!(RayGeneration));
        groups.extend(self.general_groups(Stage::Miss, &quote!(Miss)));
        groups.extend(self.hit_groups());
        groups.extend(self.general_groups(Stage::Callable, &quote!(Callable)));
        if groups.is_empty() {
            return None;
        }
        let names = Vec::from_iter(groups.iter().map(|group| group.name.as_str()));
        let constants = self.slot_names.name_all(&names, Case::Constant);
        let records = Vec::from_iter(groups.iter().map(|group| self.record_type(group)));
        let docs = names.iter().map(|name| format!("The shader group `{name}`."));
        let indices = (0..groups.len()).map(Literal::usize_unsuffixed);
        self.items.extend(quote! {
            impl Shader {
                #(
                    #[doc = #docs]
                    pub const #constants: __rt::GroupSlot<Self, #records> = __rt::GroupSlot::new(#indices);
                )*
            }
        });
        let entries = groups.iter().map(|Group { kind, shaders, .. }| {
            let shaders = shaders.iter().copied().map(Literal::usize_unsuffixed);
            quote!(__rt::ShaderGroup { kind: __rt::GroupKind::#kind, shaders: &[#(#shaders),*] })
        });
        Some(quote!(const GROUPS: &'static [__rt::ShaderGroup] = &[#(#entries),*];))
    }

    fn general_groups(&self, stage: Stage, kind: &TokenStream) -> Vec<Group> {
        let shaders = self.shaders.iter().enumerate().filter(|(_, shader)| shader.code.stage == stage);
        shaders
            .map(|(index, shader)| Group { name: shader.field(), kind: kind.clone(), shaders: vec![index] })
            .collect()
    }

    /// Those of the `hit_groups` option, and then one for each name among the shaders that are left.
    fn hit_groups(&mut self) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.input.rust.hit_groups.iter().map(|group| self.stated_group(group)));
        let is_left = |index: &usize| {
            HIT_STAGES.contains(&self.shaders[*index].code.stage)
                && !groups.iter().any(|group| group.shaders.contains(index))
        };
        let mut left = Vec::from_iter((0..self.shaders.len()).filter(is_left));
        left.sort_by_key(|&index| self.shaders[index].code.source);
        let stated = groups.len();
        for index in left {
            let name = qualified(&self.shaders[index].name, "hit");
            match groups[stated..].iter_mut().find(|group| group.name == name) {
                Some(group) => group.shaders.push(index),
                None => groups.push(Group { name, kind: quote!(Hit), shaders: vec![index] }),
            }
        }
        if let ([only], 0) = (&mut groups[..], stated) {
            only.name = "hit".into();
        }
        groups
    }

    fn stated_group(&mut self, group: &HitGroup) -> Group {
        let mut shaders = Vec::new();
        for (stage, name) in &group.shaders {
            let wanted = Case::Field.apply(&name.unraw().to_string());
            let of_stage = self.shaders.iter().enumerate().filter(|(_, shader)| shader.code.stage == *stage);
            match of_stage.clone().find(|(_, shader)| shader.name == wanted) {
                Some((index, _)) => shaders.push(index),
                None => {
                    let known = of_stage.map(|(_, shader)| shader.name.as_str());
                    self.errors.push(unknown_name(name, &format!("{stage} shader"), known));
                }
            }
        }
        Group { name: qualified(&group.name.unraw().to_string(), "hit"), kind: quote!(Hit), shaders }
    }

    /// The struct of the record that the shaders of `group` declare, or `()`.
    fn record_type(&mut self, group: &Group) -> TokenStream {
        let shaders = group.shaders.iter().map(|&index| &self.shaders[index]);
        let mut records = shaders.filter_map(|shader| Some((shader.code.shader_record.as_ref()?, shader.span)));
        let Some((record, _)) = records.next() else { return quote!(()) };
        if let Some((other, span)) = records.find(|(other, _)| *other != record) {
            let message = format!("the group `{}` has two shader records, `{record}` and `{other}`", group.name);
            self.errors
                .push(error(span, message).help("its shaders read the same bytes: give the blocks one name".into()));
        }
        let mut blocks = self.reflection.blocks.iter().zip(&self.block_types);
        let found = blocks.find(|(block, _)| block.kind == BlockKind::ShaderRecord && block.name == *record);
        found.map_or(quote!(()), |(_, ty)| quote!(#ty))
    }
}
