//! The least macro that compiles GLSL with naga.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use proc_macro::TokenStream;

/// The SPIR-V of the fragment shader at a path from the package's root.
#[proc_macro]
pub fn include_glsl(input: TokenStream) -> TokenStream {
    let path = syn::parse_macro_input!(input as syn::LitStr).value();
    let text = std::fs::read_to_string(path).expect("the shader can be read");
    let options = naga::ShaderStage::Fragment.into();
    let module = naga::front::glsl::Frontend::default().parse(&options, &text).expect("naga takes the shader");
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).expect("it is valid");
    let words = naga::back::spv::write_vec(&module, &info, &Default::default(), None).expect("it has SPIR-V");
    quote::quote!(&[#(#words),*]).into()
}
