//! Writes what hot reload needs to repeat a compile while the program runs.

use std::path::{Component, Path, PathBuf};

use glasswing_core::{Options, Source};
use proc_macro2::TokenStream;
use quote::quote;

/// The module's `impl Reloadable`. Its paths start from the package, so that the executable holds no absolute one.
pub(crate) fn write(krate: &TokenStream, sources: &[Source], dirs: &[PathBuf], options: &Options) -> TokenStream {
    // No `..` here: a new option has to be passed on.
    let Options {
        api,
        linkage: _,
        version,
        defines,
        opt,
        style,
        interface,
        targets,
        vulkan_version,
        variants,
        extensions,
        limits,
        attribute_locations,
        reserved_locations,
        allow,
        deny,
        skips_validation: _,
    } = options;
    let unit = |source: &Source| {
        let paths = Vec::from_iter(source.files.iter().map(|file| from_package(file.path.as_ref())));
        format!("({:?}, &{paths:?}),", source.stage)
    };
    let units: String = sources.iter().map(unit).collect();
    let dirs = Vec::from_iter(dirs.iter().map(|dir| from_package(dir)));
    let variants: String = variants.iter().map(|it| format!("({:?}, &{:?}),", it.name, it.values)).collect();
    let limits = Vec::from_iter(limits.entries());
    let fields = format!(
        "units: &[{units}], include_dirs: &{dirs:?}, api: Api::{api:?}, version: {version:?}, defines: &{defines:?},
         opt: Opt::{opt:?}, style: Style::{style:?}, interface: Interface::{interface:?}, targets: &{targets:?},
         vulkan_version: {vulkan_version:?}, variants: &[{variants}], extensions: &{extensions:?}, limits: &{limits:?},
         attribute_locations: &{attribute_locations:?}, reserved_locations: &{reserved_locations:?},
         allow: &{allow:?}, deny: &{deny:?}"
    );
    let fields: TokenStream = fields.parse().expect("options are debugged as Rust expressions");
    quote! {
        impl #krate::reload::Reloadable for Shader {
            const RECIPE: #krate::reload::__recipe::Recipe = {
                use #krate::reload::__recipe::*;
                Recipe { #fields }
            };
        }
    }
}

/// The way from the package's directory to `path`.
fn from_package(path: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let (package, path) = (absolute(&crate::load::package_dir()), absolute(path));
    let shared = package.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = package.components().skip(shared).map(|_| Component::ParentDir);
    PathBuf::from_iter(up.chain(path.components().skip(shared))).to_string_lossy().into()
}
