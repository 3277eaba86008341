//! The whole enum as code, in the form that the copied values assume.

use super::{Composition, Language};
use crate::d3d12::Family;

/// What stands round the members and for each of them. `@` is the enum, `%` a member and `?` its value.
struct Form {
    start: &'static str,
    member: &'static str,
    end: &'static str,
    comment: &'static str,
}

impl Language {
    fn form(self, has_flags: bool) -> Form {
        let form = |start, member, end, comment| Form { start, member, end, comment };
        match (self, has_flags) {
            (Self::C, _) => form("typedef enum @ : int {\n", "    % = ?,\n", "} @;\n", "//"),
            (Self::CSharp, true) => form("[System.Flags]\npublic enum @ : int\n{\n", "    % = ?,\n", "}\n", "//"),
            (Self::CSharp, false) => form("public enum @ : int\n{\n", "    % = ?,\n", "}\n", "//"),
            (Self::VisualBasic, true) => {
                form("<System.Flags>\nPublic Enum @ As Integer\n", "    % = ?\n", "End Enum\n", "'")
            }
            (Self::VisualBasic, false) => form("Public Enum @ As Integer\n", "    % = ?\n", "End Enum\n", "'"),
            // Only an `IntFlag` stays of its type when `COMPUTE` is joined to it.
            (Self::Python, _) => form("import enum\n\nclass @(enum.IntFlag):\n", "    % = ?\n", "", "#"),
            (Self::Rust | Self::Zig, _) => form("// @\n", "pub const %: i32 = ?;\n", "", "//"),
            (Self::Go, _) => form("// @\nconst (\n", "\t% int32 = ?\n", ")\n", "//"),
            (Self::Pascal, _) => form("// @\nconst\n", "  % = ?;\n", "", "//"),
            (Self::Nim, _) => form("# @\nconst\n", "  %* = ?\n", "", "#"),
            (Self::D, _) => form("enum @ : int {\n", "    % = ?,\n", "}\n", "//"),
            (Self::Hsp, _) => form("; @\n", "#define global % ?\n", "", ";"),
        }
    }
}

impl Composition {
    /// Every member that the target has. One whose number is not published is named in a comment.
    pub fn definition(&self, language: Language) -> String {
        let form = language.form(!matches!(self.family, Family::Gds | Family::Layout));
        let (mut members, mut comments) = (String::new(), String::new());
        for constant in self.family.constants_on(self.target) {
            let Some(number) = constant.number() else {
                let words = self.say("code/unpublished", &[("name", constant.full_name().into())]).plain();
                comments += &format!("{} {words}\n", form.comment);
                continue;
            };
            let value = match (language, number.cast_signed()) {
                // Unlike a cast, a member must fit the enum's signed type.
                (Language::C | Language::D, signed @ ..0) => signed.to_string(),
                _ => language.literal(number),
            };
            members += &form.member.replace('%', &constant.full_name()).replace('?', &value);
        }
        [form.start, &members, form.end, &comments].concat().replace('@', self.family.type_name())
    }
}
