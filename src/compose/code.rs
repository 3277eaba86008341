//! The value as a declaration in eleven languages, for constants that are defined as in the Win32 metadata: scoped
//! enums in C#, Visual Basic, Python and D, and plain 32-bit constants elsewhere.

use super::Composition;
use crate::d3d12::{Constant, Family, choices};

choices! {
    pub enum Language {
        C = "C/C++",
        CSharp = "C#",
        VisualBasic = "Visual Basic",
        Python = "Python",
        Rust = "Rust",
        Go = "Go",
        Pascal = "Pascal",
        Zig = "Zig",
        Nim = "Nim",
        D = "D",
        Hsp = "HSP",
    }
}

/// In each pattern, `@` is the enum, `%` the variable and `?` the content.
struct Dialect {
    /// With one member.
    single: &'static str,
    /// With several, one a line.
    several: &'static str,
    or: &'static str,
    member: &'static str,
    /// Bits that have no name.
    number: &'static str,
}

impl Language {
    fn dialect(self) -> Dialect {
        let plain = |single, several| Dialect { single, several, or: " |\n    ", member: "?", number: "?" };
        let scoped = |number, dialect| Dialect { member: "@.?", number, ..dialect };
        match self {
            // Without the operators of d3d12.h, C++ joins enumerators to an int.
            Self::C => Dialect { number: "(@)?", ..plain("@ % = ?;", "@ % = (@)(\n    ?);") },
            Self::CSharp => scoped("(@)(?)", plain("var % = ?;", "var % =\n    ?;")),
            Self::VisualBasic => {
                Dialect { or: " Or\n    ", ..scoped("CType(?, @)", plain("Dim % As @ = ?", "Dim % As @ =\n    ?")) }
            }
            Self::Python => scoped("@(?)", plain("% = ?", "% = (\n    ?\n)")),
            Self::Rust => plain("let %: i32 = ?;", "let %: i32 =\n    ?;"),
            Self::Go => Dialect { or: " |\n\t", ..plain("var % int32 = ?", "var % int32 = ?") },
            Self::Pascal => Dialect { or: " or\n    ", ..plain("const % = ?;", "const % =\n    ?;") },
            Self::Zig => plain("const %: i32 = ?;", "const %: i32 =\n    ?;"),
            Self::Nim => Dialect { or: " or\n    ", ..plain("const % = ?", "const % =\n    ?") },
            Self::D => scoped("cast(@)(?)", plain("@ % = ?;", "@ % =\n    ?;")),
            Self::Hsp => Dialect { or: " | ", ..plain("% = ?", "% = ?") },
        }
    }

    pub(super) fn literal(self, bits: u32) -> String {
        match self {
            Self::VisualBasic => format!("&H{bits:X}"),
            Self::Pascal | Self::Hsp => format!("${bits:X}"),
            // The top bit does not fit the signed type that these check literals against.
            Self::CSharp | Self::Rust | Self::Go | Self::Zig if bits.cast_signed() < 0 => {
                bits.cast_signed().to_string()
            }
            _ => format!("{bits:#X}"),
        }
    }
}

impl Composition {
    pub fn code(&self, language: Language) -> String {
        let dialect = language.dialect();
        let variable = match self.family {
            Family::States => "state",
            Family::Flags | Family::HeapFlags => "flags",
            Family::Gds => "op",
            Family::Sync => "sync",
            Family::Access => "access",
            Family::Layout => "layout",
        };
        let fill = |pattern: &str, content: &str| {
            pattern.replace('@', self.family.type_name()).replace('%', variable).replace('?', content)
        };
        let (members, rest) = self.members();
        let mut terms: Vec<String> = members.iter().map(|member| fill(dialect.member, &member.full_name())).collect();
        if rest != 0 {
            terms.push(fill(dialect.number, &language.literal(rest as u32)));
        }
        fill(if terms.len() == 1 { dialect.single } else { dialect.several }, &terms.join(dialect.or))
    }

    /// The names as typed, such as `PRESENT`, if they make the whole value.
    fn members(&self) -> (Vec<&'static Constant>, u64) {
        let named = &self.reading.named;
        let is_whole = !named.is_empty() && named.iter().fold(0, |all, constant| all | constant.value) == self.value();
        if is_whole && self.family != Family::Gds { (named.clone(), 0) } else { self.parts() }
    }
}
