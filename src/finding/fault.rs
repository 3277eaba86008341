//! What a finding says, as data: one variant for each message, whose fields are its arguments.

use super::rule::Rating;
use super::rules::compression::CompressionFault;
use super::rules::gds::GdsFault;
use super::rules::{
    CommandFault, CreationFault, ExcessFault, HazardFault, HeapFault, LanguageFault, OrderFault, StateFault,
    ValueFault, VideoFault, WasteFault,
};
use super::{Arguments, Rule, Signature};

macro_rules! families {
    ($($variant:ident($family:ident),)+) => {
        #[derive(Debug)]
        pub enum Fault {
            $($variant($family),)+
        }

        $(impl From<$family> for Fault {
            fn from(fault: $family) -> Self {
                Self::$variant(fault)
            }
        })+

        impl Fault {
            const RULES: &[&[Rule]] = &[$($family::RULES),+];

            /// The rule, and which of its messages this is. The usual one has an empty name.
            pub fn case(&self) -> (Rule, &'static str) {
                match self {
                    $(Self::$variant(fault) => fault.case(),)+
                }
            }

            pub(super) fn rating(&self, usual: Rating) -> Rating {
                match self {
                    $(Self::$variant(fault) => fault.rating(usual),)+
                }
            }

            pub(super) fn add_arguments(&self, arguments: &mut Arguments) {
                match self {
                    $(Self::$variant(fault) => fault.add_arguments(arguments),)+
                }
            }

            pub fn signatures() -> impl Iterator<Item = Signature> {
                [$($family::signatures()),+].into_iter().flatten()
            }
        }
    };
}

families! {
    State(StateFault),
    Order(OrderFault),
    Value(ValueFault),
    Hazard(HazardFault),
    Excess(ExcessFault),
    Command(CommandFault),
    Video(VideoFault),
    Creation(CreationFault),
    Heap(HeapFault),
    Waste(WasteFault),
    Compression(CompressionFault),
    Gds(GdsFault),
    Language(LanguageFault),
}

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        Fault::RULES.iter().flat_map(|family| family.iter().copied())
    }

    pub fn from_slug(slug: &str) -> Option<Self> {
        Self::all().find(|rule| rule.slug.eq_ignore_ascii_case(slug))
    }
}
