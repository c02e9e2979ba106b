//! Puts what the `bindings` option says into the descriptors, from which the runtime makes its layouts.

use glasswing_core::reflect::{Descriptor, ImageClass, Reflection, Type};
use glasswing_core::{Output, Target};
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
    /// For a block that ends in a runtime array: where that starts, and its stride.
    runtime_array: Option<(u32, u32)>,
}

/// The first of `outputs` has every resource of the others.
pub(super) fn apply(
    outputs: &mut [Output],
    bindings: &[BindingOptions],
    targets: &[Target],
    module: Span,
) -> Result<(), Vec<Diagnostic>> {
    let [whole, parts @ ..] = outputs else { return Ok(()) };
    let errors = apply_to(whole, bindings, targets, module);
    // Their only other complaint would be of a resource that another part has.
    parts.iter_mut().for_each(|part| _ = apply_to(part, bindings, targets, module));
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn apply_to(
    Output { reflection, declarations, .. }: &mut Output,
    bindings: &[BindingOptions],
    targets: &[Target],
    module: Span,
) -> Vec<Diagnostic> {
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
    let is_stated = |name: &str| bindings.iter().any(|options| options.unfilterable && options.name.unraw() == name);
    for [_, sampler] in declarations.sampled_with.iter().filter(|[texture, _]| is_stated(texture)) {
        resources
            .iter_mut()
            .filter(|resource| resource.name == sampler)
            .for_each(|it| it.descriptor.unfilterable = true);
    }
    for Resource { name, .. } in
        resources.iter().filter(|resource| resource.is_unsized_array && resource.descriptor.count.is_none())
    {
        if targets.contains(&Target::Wgpu) {
            let help = format!("state it with `bindings = {{ {name} = {{ count = 16 }} }}`");
            errors.push(error(module, format!("wgpu's layout needs the length of `{name}`")).help(help));
        }
    }
    errors
}

fn resources(reflection: &mut Reflection) -> Vec<Resource<'_>> {
    let resource = |name, descriptor, sizes: &[u32], is_buffer, can_filter| Resource {
        name,
        descriptor,
        is_buffer,
        can_filter,
        is_unsized_array: sizes.contains(&0),
        is_array: !sizes.is_empty(),
        runtime_array: None,
    };
    let blocks = reflection.blocks.iter_mut().filter_map(|block| {
        let runtime_array = block.runtime_array().map(|_| (block.size, block.runtime_stride()));
        Some(Resource {
            runtime_array,
            ..resource(&block.name, block.descriptor.as_mut()?, &block.array_sizes, true, false)
        })
    });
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
    // With a dynamic offset, the binding's size is all that tells where one value ends.
    let bounded_array = resource.runtime_array.filter(|_| options.dynamic_offset);
    if options.dynamic_offset && (!resource.is_buffer || resource.is_array) {
        return Err(format!("`{name}` is not one buffer, so it can have no dynamic offset"));
    } else if options.unfilterable && !resource.can_filter {
        return Err(format!("`{name}` is neither a texture nor a sampler"));
    } else if bounded_array.is_some() && options.count.is_none() {
        return Err(format!(
            "`{name}` ends in an array, so it needs `{{ dynamic_offset, count = ... }}` with its length"
        ));
    } else if options.count.is_some() && !resource.is_unsized_array && bounded_array.is_none() {
        return Err(format!("`{name}` is not declared with `[]`, so it takes no `count`"));
    } else if options.count == Some(0) {
        return Err(format!("`{name}` needs a `count` of at least 1"));
    }
    let descriptor = &mut *resource.descriptor;
    descriptor.dynamic_offset = options.dynamic_offset;
    descriptor.unfilterable |= options.unfilterable;
    match bounded_array.zip(options.count) {
        Some(((start, stride), count)) => {
            descriptor.min_size = descriptor.min_size.max(start.saturating_add(stride.saturating_mul(count)));
        }
        None => descriptor.count = options.count,
    }
    Ok(())
}
