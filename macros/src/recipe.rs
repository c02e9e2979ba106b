//! Writes what hot reload needs to repeat a compile while the program runs.

use std::path::{Component, Path, PathBuf};

use glasswing_core::Part;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::call::Call;

/// The `impl Reloadable` of the module and of each of its programs. The paths start from the package, so that the
/// executable holds no absolute one.
pub(crate) fn reloadable_impls(krate: &TokenStream, call: &Call, parts: &[Part], dirs: &[PathBuf]) -> TokenStream {
    let (dirs, parts) = (dirs.iter().map(|dir| from_package(dir)), parts.iter().map(|part| part_recipe(krate, part)));
    let programs = Vec::from_iter(call.programs.iter().filter_map(|program| Some(&program.header.as_ref()?.name)));
    // The compiler's outputs are the module's own, that of a header beside programs, and then the programs'.
    let first = if programs.is_empty() { 1 } else { 1 + call.parts().count() - programs.len() };
    let indices = Vec::from_iter(first..first + programs.len());
    quote! {
        impl #krate::reload::Reloadable for Shader {
            type Call = Self;
            const OUTPUT: usize = 0;
            const RECIPE: #krate::reload::__Recipe = #krate::reload::__Recipe {
                parts: &[#(#parts),*],
                include_dirs: &[#(#dirs),*],
                built: &[
                    (0, REFLECTION, <Self as #krate::Module>::CODE[0]),
                    #((#indices, #programs::REFLECTION, <#programs::Shader as #krate::Module>::CODE[0])),*
                ],
            };
        }
        #(impl #krate::reload::Reloadable for #programs::Shader {
            type Call = Shader;
            const OUTPUT: usize = #indices;
            const RECIPE: #krate::reload::__Recipe = <Shader as #krate::reload::Reloadable>::RECIPE;
        })*
    }
}

fn part_recipe(krate: &TokenStream, Part { sources, options }: &Part) -> TokenStream {
    let units = sources.iter().map(|source| {
        let stage = match source.stage.map(|stage| format_ident!("{}", stage.variant_name())) {
            Some(variant) => quote!(::core::option::Option::Some(#krate::reflect::Stage::#variant)),
            None => quote!(::core::option::Option::None),
        };
        let paths = source.files.iter().map(|file| from_package(file.path.as_ref()));
        quote!((#stage, &[#(#paths),*]))
    });
    let settings = options.settings().into_iter().map(|(name, text)| quote!((#name, #text)));
    quote!(#krate::reload::__PartRecipe { units: &[#(#units),*], settings: &[#(#settings),*] })
}

/// `path`, relative to the package's directory.
fn from_package(path: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let (package, path) = (absolute(&crate::load::package_dir()), absolute(path));
    let shared = package.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = package.components().skip(shared).map(|_| Component::ParentDir);
    PathBuf::from_iter(up.chain(path.components().skip(shared))).to_string_lossy().into()
}
