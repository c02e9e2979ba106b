//! Which file of a crate names the items of which other. Re-exports and globs are followed to the defining file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, UseTree};

type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    items: BTreeSet<String>,
    /// The name and the path of each `use`. A glob is named `*`.
    uses: Vec<(String, ItemPath)>,
    /// Every path in the text outside `use`, also within macros.
    paths: BTreeSet<ItemPath>,
}

/// The modules of a crate by their paths, as `crate::ir::eval`.
#[derive(Default)]
struct Crate(BTreeMap<String, Module>);

enum Definition {
    Module(String),
    Item { module: String, name: String },
}

/// The names that each module takes from each other one, in the crate that starts at `root`.
pub fn imports(root: &Path) -> BTreeMap<(String, String), BTreeSet<String>> {
    let mut krate = Crate::default();
    krate.read("crate".into(), root);
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (user, module) in &krate.0 {
        for path in &module.paths {
            if let Some(Definition::Item { module, name }) = krate.resolve(user, path, 0)
                && module != *user
            {
                imports.entry((user.clone(), module)).or_default().insert(name);
            }
        }
    }
    imports
}

impl Crate {
    fn read(&mut self, path: String, file: &Path) {
        let text = fs::read_to_string(file).unwrap();
        let mut module = Module::default();
        for item in syn::parse_file(&text).unwrap().items {
            match item {
                Item::Use(item) => flatten(&item.tree, Vec::new(), &mut module.uses),
                Item::Mod(child) if child.content.is_none() => {
                    let stem = file.with_file_name(child.ident.to_string());
                    let child_file = if stem.is_dir() { stem.join("mod.rs") } else { stem.with_extension("rs") };
                    self.read(format!("{path}::{}", child.ident), &child_file);
                }
                Item::Const(syn::ItemConst { ident, .. })
                | Item::Enum(syn::ItemEnum { ident, .. })
                | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
                | Item::Static(syn::ItemStatic { ident, .. })
                | Item::Struct(syn::ItemStruct { ident, .. })
                | Item::Trait(syn::ItemTrait { ident, .. })
                | Item::Type(syn::ItemType { ident, .. }) => module.items.extend([ident.to_string()]),
                Item::Macro(item) => module.items.extend(types_declared_in(item.mac.tokens)),
                _ => {}
            }
        }
        collect_paths(without_uses(text.parse().unwrap()), &mut module.paths);
        self.0.insert(path, module);
    }

    fn resolve(&self, start: &str, path: &[String], depth: usize) -> Option<Definition> {
        path.iter().try_fold(Definition::Module(start.into()), |found, name| match found {
            Definition::Module(module) => self.find(&module, name, depth),
            item => Some(item),
        })
    }

    fn find(&self, scope: &str, name: &str, depth: usize) -> Option<Definition> {
        let (module, child) = (&self.0[scope], format!("{scope}::{name}"));
        match name {
            "crate" => Some(Definition::Module(name.into())),
            "self" => Some(Definition::Module(scope.into())),
            "super" => Some(Definition::Module(scope.rsplit_once("::")?.0.into())),
            _ if self.0.contains_key(&child) => Some(Definition::Module(child)),
            _ if module.items.contains(name) => Some(Definition::Item { module: scope.into(), name: name.into() }),
            // Globs may lead in a circle.
            _ if depth > 4 => None,
            _ => match module.uses.iter().find(|(own, _)| own == name) {
                Some((_, path)) => self.resolve(scope, path, depth + 1),
                None => module.uses.iter().filter(|(own, _)| own == "*").find_map(|(_, path)| {
                    let Definition::Module(source) = self.resolve(scope, path, depth + 1)? else { return None };
                    self.find(&source, name, depth + 1)
                }),
            },
        }
    }
}

fn flatten(tree: &UseTree, prefix: ItemPath, uses: &mut Vec<(String, ItemPath)>) {
    let with = |last: &syn::Ident| [prefix.clone(), vec![last.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, with(&path.ident), uses),
        UseTree::Name(name) if name.ident == "self" => uses.push((prefix.last().unwrap().clone(), prefix)),
        UseTree::Name(name) => uses.push((name.ident.to_string(), with(&name.ident))),
        UseTree::Rename(rename) => uses.push((rename.rename.to_string(), with(&rename.ident))),
        UseTree::Glob(_) => uses.push(("*".into(), prefix)),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, prefix.clone(), uses)),
    }
}

/// The tokens of a file less its `use` and `mod` lines: a re-export is no use of an item.
fn without_uses(tokens: TokenStream) -> TokenStream {
    let mut is_within = false;
    let kept = tokens.into_iter().filter(|token| {
        match token {
            TokenTree::Ident(word) if word == "use" => is_within = true,
            TokenTree::Punct(mark) if mark.as_char() == ';' => is_within = false,
            _ => {}
        }
        !is_within
    });
    kept.collect()
}

fn collect_paths(tokens: TokenStream, paths: &mut BTreeSet<ItemPath>) {
    let (mut path, mut marks) = (ItemPath::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Punct(mark) => marks.push(mark.as_char()),
            TokenTree::Ident(word) => {
                if marks != "::" {
                    paths.insert(std::mem::take(&mut path));
                }
                // After a dot comes a field or a method.
                if !marks.ends_with('.') || marks.ends_with("..") {
                    path.push(word.to_string());
                }
                marks.clear();
            }
            TokenTree::Group(group) => {
                collect_paths(group.stream(), paths);
                marks = "()".into();
            }
            TokenTree::Literal(_) => marks = "0".into(),
        }
    }
    paths.insert(path);
}

/// The names that follow `enum` or `struct` in a macro's definition or call.
fn types_declared_in(tokens: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token, tokens.get(index + 1)) {
            (TokenTree::Ident(keyword), Some(TokenTree::Ident(name))) if keyword == "enum" || keyword == "struct" => {
                names.push(name.to_string());
            }
            (TokenTree::Group(group), _) => names.extend(types_declared_in(group.stream())),
            _ => {}
        }
    }
    names
}
