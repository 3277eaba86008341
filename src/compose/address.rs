//! A composition as named values: the query of a link, or the attributes of an embed.

use super::{Composition, Field, Resource};
use crate::d3d12::{Choice, Family, Surface, Target};
use crate::locale::Locale;

/// Stands for a box that the user has emptied, since no value at all asks for the sample.
const EMPTIED: &str = " ";

impl Composition {
    /// A value to start from, which shows something of its enum.
    pub fn sample(family: Family, target: Target, locale: Locale) -> Self {
        Self::new(family, target, locale).with_text(match family {
            Family::States => "NON_PIXEL_SHADER_RESOURCE | PIXEL_SHADER_RESOURCE",
            Family::Flags => "ALLOW_RENDER_TARGET | ALLOW_UNORDERED_ACCESS",
            Family::HeapFlags => "ALLOW_ONLY_BUFFERS",
            Family::Gds => "READ_AT_EOS | COMPUTE",
            Family::Sync => "PIXEL_SHADING | COMPUTE_SHADING",
            Family::Access => "SHADER_RESOURCE | COPY_SOURCE",
            Family::Layout => "DIRECT_QUEUE_GENERIC_READ",
        })
    }

    /// What is missing, or is not one of the choices, takes its default.
    pub fn from_parameters(get: &dyn Fn(&str) -> Option<String>, locale: Locale) -> Self {
        let word = |key| get(key).unwrap_or_default().trim().to_ascii_lowercase();
        let family = Family::from_name(&word("enum")).unwrap_or(Family::States);
        let mut composition = Self::sample(family, Target::from_name(&word("target")).unwrap_or_default(), locale);
        composition.on = Surface::from_name(&word("on").replace("colour", "color"));
        for field in Field::all() {
            if let Some(option) = get(field.key()).and_then(|value| field.position(&value)) {
                composition.resource = Some(composition.resource.unwrap_or_default().with(field, option));
            }
        }
        match get("value").unwrap_or_default().as_str() {
            "" => composition,
            EMPTIED => composition.with_text(""),
            text => composition.with_text(text),
        }
    }

    pub fn parameters(&self) -> Vec<(&'static str, &str)> {
        let mut parameters =
            vec![("enum", self.family.name()), ("value", if self.text.is_empty() { EMPTIED } else { &self.text })];
        if self.chosen_target != Target::default() {
            parameters.push(("target", self.chosen_target.name()));
        }
        parameters.extend(self.on.map(|on| ("on", on.name())));
        if let Some(resource) = self.resource {
            // The dimension always stands, to tell a chosen description from none.
            let differs =
                |&field: &Field| field == Field::Dimension || resource.get(field) != Resource::default().get(field);
            parameters.extend(Field::all().filter(differs).map(|field| (field.key(), resource.get(field))));
        }
        parameters
    }
}
