//! Puts what the `bindings` option says into the descriptors, from which the runtime makes its layouts.

use glasswing_core::Target;
use glasswing_core::reflect::{Descriptor, ImageClass, Reflection, Type};
use proc_macro2::Span;
use syn::ext::IdentExt;

use super::generator::unknown_name;
use crate::call::{BindingOptions, Diagnostic, error};

/// Something that has a descriptor.
struct Resource<'a> {
    name: &'a str,
    descriptor: &'a mut Descriptor,
    is_buffer: bool,
    can_filter: bool,
    is_unsized_array: bool,
    is_array: bool,
}

pub(crate) fn apply(
    reflection: &mut Reflection,
    bindings: &[BindingOptions],
    targets: &[Target],
    module: Span,
) -> Result<(), Vec<Diagnostic>> {
    let (mut resources, mut errors) = (resources(reflection), Vec::new());
    for options in bindings {
        let name = options.name.unraw().to_string();
        match resources.iter_mut().find(|resource| resource.name == name) {
            Some(resource) => {
                errors.extend(state(resource, options).err().map(|message| error(options.name.span(), message)))
            }
            None => errors.push(unknown_name(
                &options.name,
                "block, texture or sampler",
                resources.iter().map(|resource| resource.name),
            )),
        }
    }
    for Resource { name, .. } in
        resources.iter().filter(|resource| resource.is_unsized_array && resource.descriptor.count.is_none())
    {
        if targets.contains(&Target::Wgpu) {
            let help = format!("state it with `bindings = {{ {name} = {{ count = 16 }} }}`");
            errors.push(error(module, format!("wgpu's layout needs the length of `{name}`")).help(help));
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn resources(reflection: &mut Reflection) -> Vec<Resource<'_>> {
    let resource = |name, descriptor, sizes: &[u32], is_buffer, can_filter| Resource {
        name,
        descriptor,
        is_buffer,
        can_filter,
        is_unsized_array: sizes.contains(&0),
        is_array: !sizes.is_empty(),
    };
    let blocks = reflection
        .blocks
        .iter_mut()
        .filter_map(|block| Some(resource(&block.name, block.descriptor.as_mut()?, &block.array_sizes, true, false)));
    let handles = reflection.uniforms.iter_mut().filter_map(|uniform| {
        let can_filter = match uniform.ty {
            Type::Image(image) => image.class != ImageClass::Storage,
            ty => ty != Type::AccelerationStructure,
        };
        Some(resource(&uniform.name, uniform.descriptor.as_mut()?, &uniform.array_sizes, false, can_filter))
    });
    let gathered = reflection.gathered.as_mut().map(|descriptor| resource("Uniforms", descriptor, &[], true, false));
    blocks.chain(handles).chain(gathered).collect()
}

fn state(resource: &mut Resource, options: &BindingOptions) -> Result<(), String> {
    let name = resource.name;
    if options.dynamic_offset && (!resource.is_buffer || resource.is_array) {
        return Err(format!("`{name}` is not one buffer, so it can have no dynamic offset"));
    } else if options.unfilterable && !resource.can_filter {
        return Err(format!("`{name}` is neither a texture nor a sampler"));
    } else if options.count.is_some() && !resource.is_unsized_array {
        return Err(format!("`{name}` is not declared with `[]`, so it takes no `count`"));
    } else if options.count == Some(0) {
        return Err(format!("`{name}` needs a `count` of at least 1"));
    }
    let descriptor = &mut *resource.descriptor;
    (descriptor.dynamic_offset, descriptor.unfilterable, descriptor.count) =
        (options.dynamic_offset, options.unfilterable, options.count);
    Ok(())
}
