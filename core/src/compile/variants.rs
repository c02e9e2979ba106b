//! The combinations of variants, which are numbered like the digits of a number with the last changing fastest.

use crate::limits::VARIANTS;
use crate::options::{Options, Variant};

pub(super) fn validate(options: &Options) -> Result<(), String> {
    if count(&options.variants) > VARIANTS {
        return Err(format!("the variants have more than {VARIANTS} combinations"));
    }
    for (index, Variant { name, .. }) in options.variants.iter().enumerate() {
        let earlier = options.variants[..index].iter().map(|variant| &variant.name);
        if earlier.chain(options.defines.iter().map(|define| &define.0)).any(|other| other == name) {
            return Err(format!("the variant `{name}` is given twice, or as a define too"));
        }
    }
    Ok(())
}

pub(super) fn count(variants: &[Variant]) -> usize {
    variants.iter().map(Variant::case_count).fold(1, usize::saturating_mul)
}

/// The case of each variant in one combination.
pub(super) fn cases(variants: &[Variant], mut combination: usize) -> Vec<usize> {
    let mut cases = vec![0; variants.len()];
    for (case, variant) in cases.iter_mut().zip(variants).rev() {
        *case = combination % variant.case_count();
        combination /= variant.case_count();
    }
    cases
}

/// Says which combinations these are. They are distinct, and not all that there are.
pub(super) fn describe(variants: &[Variant], combinations: &[usize]) -> String {
    const LISTED: usize = 4;
    let all: Vec<_> = combinations.iter().map(|&combination| cases(variants, combination)).collect();
    let met = |(index, variant): (usize, &Variant)| -> Vec<usize> {
        (0..variant.case_count()).filter(|&case| all.iter().any(|cases| cases[index] == case)).collect()
    };
    let met: Vec<_> = variants.iter().enumerate().map(met).collect();
    if met.iter().map(Vec::len).product::<usize>() == all.len() {
        let narrowed = variants.iter().zip(&met).filter(|(variant, met)| met.len() < variant.case_count());
        let conditions: Vec<_> = narrowed.map(|(variant, met)| condition(variant, met)).collect();
        return format!("only in the variants where {}", conditions.join(" and "));
    }
    let mut text = format!("in {} of the {} variants:", all.len(), count(variants));
    for cases in all.iter().take(LISTED) {
        let conditions: Vec<_> =
            variants.iter().zip(cases).map(|(variant, &case)| condition(variant, &[case])).collect();
        text += &format!("\nwhere {}", conditions.join(", "));
    }
    if all.len() > LISTED {
        text += &format!("\nand {} more", all.len() - LISTED);
    }
    text
}

fn condition(variant: &Variant, cases: &[usize]) -> String {
    let word = |&case: &usize| variant.values.get(case).map_or_else(|| ["off", "on"][case], String::as_str);
    format!("`{}` is {}", variant.name, cases.iter().map(word).collect::<Vec<_>>().join(" or "))
}
