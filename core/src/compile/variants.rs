//! The combinations of variants that are compiled.

use crate::front::VariantCondition;
use crate::limits::VARIANTS;
use crate::options::{Options, Variant, Wanted};
use crate::slices::Sort;

/// How many partial combinations a condition is asked about. One that rules out nothing early needs them all.
const MAX_SEARCH_STEPS: usize = 1 << 18;

/// The wanted combinations, in the order of the digits of a number, with the last variant changing fastest.
pub(super) struct Combinations<'a> {
    variants: &'a [Variant],
    /// For each, the case of every variant. There is at least one.
    pub cases: Vec<Vec<usize>>,
}

impl<'a> Combinations<'a> {
    pub fn new(options: &'a Options) -> Result<Self, String> {
        let variants = &options.variants[..];
        if variants.iter().try_fold(1u64, |count, variant| count.checked_mul(variant.case_count() as u64)).is_none() {
            return Err("there are too many variants to number their combinations".into());
        }
        for (index, Variant { name, .. }) in variants.iter().enumerate() {
            let earlier = variants[..index].iter().map(|variant| &variant.name);
            if earlier.chain(options.defines.iter().map(|define| &define.0)).any(|other| other == name) {
                return Err(format!("the variant `{name}` is given twice, or as a define too"));
            }
        }
        let cases = match &options.only {
            Wanted::All => search(variants, &|_| Ok(Some(true)))?,
            Wanted::Condition(text) => {
                let found =
                    VariantCondition::parse(text, options).and_then(|it| search(variants, &|cases| it.holds(cases)));
                found.map_err(|cause| format!("the condition `{text}` is wrong: {cause}"))?
            }
            Wanted::List(list) => sorted(variants, list.clone())?,
        };
        match cases.len() {
            0 => Err("no combination of the variants is wanted".into()),
            1..=VARIANTS => Ok(Combinations { variants, cases }),
            _ => {
                Err(format!("the variants have more than {VARIANTS} combinations: use `only` to say which are wanted"))
            }
        }
    }

    /// Says which combinations these are. They are distinct, and not all that there are.
    pub fn describe(&self, combinations: &[usize]) -> String {
        const LISTED: usize = 4;
        let (variants, some) = (self.variants, Vec::from_iter(combinations.iter().map(|&index| &self.cases[index])));
        let met = |(index, variant): (usize, &Variant)| -> Vec<usize> {
            (0..variant.case_count()).filter(|&case| some.iter().any(|cases| cases[index] == case)).collect()
        };
        let mut bounds = Vec::from_iter(variants.iter().enumerate().map(met).map(Some));
        let are_exact = |bounds: &[Option<Vec<usize>>]| {
            let is_within =
                |(case, bound): (&usize, &Option<Vec<usize>>)| bound.as_ref().is_none_or(|it| it.contains(case));
            self.cases.iter().filter(|cases| cases.iter().zip(bounds).all(is_within)).count() == some.len()
        };
        if are_exact(&bounds) {
            // Where variants depend on each other, one bound may follow from the others.
            for index in 0..bounds.len() {
                let bound = bounds[index].take();
                bounds[index] = bound.filter(|_| !are_exact(&bounds));
            }
            let conditions =
                variants.iter().zip(&bounds).filter_map(|(variant, bound)| Some(condition(variant, bound.as_ref()?)));
            return format!("only in the variants where {}", Vec::from_iter(conditions).join(" and "));
        }
        let mut text = format!("in {} of the {} variants:", some.len(), self.cases.len());
        for cases in some.iter().take(LISTED) {
            let conditions: Vec<_> =
                variants.iter().zip(*cases).map(|(variant, &case)| condition(variant, &[case])).collect();
            text += &format!("\nwhere {}", conditions.join(", "));
        }
        if some.len() > LISTED {
            text += &format!("\nand {} more", some.len() - LISTED);
        }
        text
    }
}

type Test<'a> = dyn Fn(&[usize]) -> Result<Option<bool>, String> + 'a;

/// The combinations for which `holds`, up to the first that is past the limit.
fn search(variants: &[Variant], holds: &Test) -> Result<Vec<Vec<usize>>, String> {
    let (mut found, mut cases) = (Vec::new(), Vec::new());
    for _ in 0..MAX_SEARCH_STEPS {
        let is_possible = holds(&cases)? != Some(false);
        if is_possible && cases.len() < variants.len() {
            cases.push(0);
            continue;
        }
        found.extend(is_possible.then(|| cases.clone()));
        while cases.last().is_some_and(|&case| case + 1 == variants[cases.len() - 1].case_count()) {
            cases.pop();
        }
        match cases.last_mut() {
            Some(case) if found.len() <= VARIANTS => *case += 1,
            _ => return Ok(found),
        }
    }
    Err("too many combinations would have to be tried, so list the wanted ones".into())
}

fn sorted(variants: &[Variant], mut list: Vec<Vec<usize>>) -> Result<Vec<Vec<usize>>, String> {
    let fits = |cases: &Vec<usize>| {
        cases.len() == variants.len() && cases.iter().zip(variants).all(|(&case, variant)| case < variant.case_count())
    };
    list.order_by(Vec::clone);
    list.dedup();
    if list.iter().all(fits) { Ok(list) } else { Err("a wanted combination does not fit the variants".into()) }
}

fn condition(variant: &Variant, cases: &[usize]) -> String {
    let word = |&case: &usize| variant.values.get(case).map_or_else(|| ["off", "on"][case], String::as_str);
    format!("`{}` is {}", variant.name, cases.iter().map(word).collect::<Vec<_>>().join(" or "))
}
