//! Writes what hot reload needs to repeat a compile while the program runs.

use std::path::{Component, Path, PathBuf};

use glasswing_core::{Options, Source};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The module's `impl Reloadable`. Its paths start from the package, so that the executable holds no absolute one.
pub(crate) fn reloadable_impl(
    krate: &TokenStream,
    sources: &[Source],
    dirs: &[PathBuf],
    options: &Options,
) -> TokenStream {
    let units = sources.iter().map(|source| {
        let stage = match source.stage.map(|stage| format_ident!("{}", stage.variant_name())) {
            Some(variant) => quote!(::core::option::Option::Some(#krate::reflect::Stage::#variant)),
            None => quote!(::core::option::Option::None),
        };
        let paths = source.files.iter().map(|file| from_package(file.path.as_ref()));
        quote!((#stage, &[#(#paths),*]))
    });
    let dirs = dirs.iter().map(|dir| from_package(dir));
    let settings = options.settings().into_iter().map(|(name, text)| quote!((#name, #text)));
    quote! {
        impl #krate::reload::Reloadable for Shader {
            const RECIPE: #krate::reload::__Recipe = #krate::reload::__Recipe {
                units: &[#(#units),*],
                include_dirs: &[#(#dirs),*],
                settings: &[#(#settings),*],
            };
        }
    }
}

/// `path`, relative to the package's directory.
fn from_package(path: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let (package, path) = (absolute(&crate::load::package_dir()), absolute(path));
    let shared = package.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = package.components().skip(shared).map(|_| Component::ParentDir);
    PathBuf::from_iter(up.chain(path.components().skip(shared))).to_string_lossy().into()
}
