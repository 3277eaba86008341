//! Draws, dispatches, copies and all other work of the GPU.

use super::{Arguments, Lowering};
use crate::d3d12::{BuildFlags, Choice, Target, Usage};
use crate::finding::Finding;
use crate::finding::rules::LanguageFault::MissingKey;
use crate::scenario::{Color, Command, Effects, Work, WorkKind};
use crate::syntax::{Key, Keyword, Piece, TokenKind};

/// How a command uses the resources listed under a key. Where that depends on the command, see `usage_in`.
pub fn usage_of(key: Key) -> Option<Usage> {
    Some(match key {
        Key::Rtv => Usage::RenderTarget,
        Key::Dsv => Usage::DepthWrite,
        Key::DsvRead => Usage::DepthRead,
        Key::Ps => Usage::PixelShader,
        Key::Vs | Key::Ms | Key::Srv => Usage::NonPixelShader,
        Key::Uav => Usage::Unordered,
        Key::Vb => Usage::VertexBuffer,
        Key::Ib => Usage::IndexBuffer,
        Key::Cbv => Usage::ConstantBuffer,
        Key::So => Usage::StreamOutput,
        Key::Indirect => Usage::Indirect,
        Key::Predicate => Usage::Predicate,
        Key::ShadingRate => Usage::ShadingRate,
        Key::As => Usage::StructureRead,
        Key::Scratch => Usage::Scratch,
        Key::Input => Usage::BuildInput,
        Key::Cmask => Usage::Cmask,
        Key::Htile => Usage::Htile,
        Key::Table => Usage::ShaderTable,
        Key::From => Usage::UpdateSource,
        Key::Info => Usage::PostbuildInfo,
        Key::Backing => Usage::Backing,
        Key::Records => Usage::Records,
        Key::Clear => Usage::PassClear,
        Key::Discard => Usage::PassDiscard,
        Key::Drop => Usage::PassDrop,
        Key::Resolve => Usage::PassResolve,
        Key::Out => Usage::DecodeOutput,
        Key::Bitstream => Usage::DecodeBitstream,
        Key::Refs => Usage::DecodeReference,
        Key::Recon => Usage::DecodeRecon,
        Key::Metadata => Usage::MetadataDest,
        _ => return None,
    })
}

pub fn usage_in(keyword: Keyword, key: Key) -> Option<Usage> {
    Some(match (keyword, key) {
        (Keyword::Process, Key::Input) => Usage::ProcessInput,
        (Keyword::Process, Key::Out) => Usage::ProcessOutput,
        (Keyword::Encode, Key::Input) => Usage::EncodeInput,
        (Keyword::Encode, Key::Bitstream) => Usage::EncodeBitstream,
        (Keyword::Encode, Key::Refs) => Usage::EncodeReference,
        (Keyword::Encode, Key::Recon) => Usage::EncodeRecon,
        _ => return usage_of(key),
    })
}

impl Keyword {
    pub fn required_keys(self) -> &'static [Key] {
        match self {
            Self::Decode => &[Key::Out, Key::Bitstream],
            Self::Process => &[Key::Input, Key::Out],
            Self::Encode => &[Key::Input, Key::Bitstream, Key::Metadata],
            _ => &[],
        }
    }

    /// Whether the key names exactly one resource.
    pub fn takes_one(self, key: Key) -> bool {
        matches!(key, Key::From | Key::Backing | Key::Out | Key::Bitstream | Key::Recon | Key::Metadata)
            || (self, key) == (Self::Encode, Key::Input)
    }
}

impl<'t> Lowering<'t> {
    pub(super) fn work(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let (keyword, mut effects) = (arguments.keyword, Effects::default());
        let kind = WorkKind::of(keyword)?;
        self.work_operands(arguments, kind, &mut effects)?;
        for (key, piece) in arguments.options() {
            self.work_option(keyword, key, piece, &mut effects);
        }
        if kind.is_video()
            && let Some(&key) = keyword.required_keys().iter().find(|&&key| arguments.option(key).is_none())
        {
            self.fail::<()>(Finding::new(MissingKey { keyword, key }));
        }
        if kind == WorkKind::CopyAs && arguments.take_word("compact") {
            self.change_usage(Usage::StructureRead, Usage::CompactSource);
        } else if kind == WorkKind::DispatchGraph && arguments.take_word("initialize") {
            self.change_usage(Usage::Backing, Usage::BackingReset);
        }
        let is_partial = effects.rect.is_some() || (kind == WorkKind::Copy && arguments.take_word("region"));
        let effects = (!effects.is_empty()).then(|| {
            self.scenario.effects.push(effects);
            self.scenario.effects.len() as u32 - 1
        });
        self.emit(Command::Work(Work { kind, is_partial, effects }))
    }

    /// What stands before the keys.
    fn work_operands(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        kind: WorkKind,
        effects: &mut Effects,
    ) -> Option<()> {
        use WorkKind::*;
        match kind {
            Copy => self.transfer(arguments, Some(Usage::CopySource), Usage::CopyDest),
            Resolve => self.transfer(arguments, Some(Usage::ResolveSource), Usage::ResolveDest),
            ResolveQuery => self.transfer(arguments, None, Usage::CopyDest),
            CopyAs => self.transfer(arguments, Some(Usage::StructureRead), Usage::StructureBuild),
            EmitAsInfo => self.transfer(arguments, Some(Usage::StructureRead), Usage::PostbuildInfo),
            ResolveMetadata => self.transfer(arguments, Some(Usage::MetadataSource), Usage::MetadataDest),
            ClearRtv => self.targets(arguments, Usage::RenderTarget),
            ClearDsv => self.targets(arguments, Usage::DepthWrite),
            ClearUav => self.targets(arguments, Usage::Unordered),
            Discard => self.targets(arguments, Usage::Discard),
            BuildAs => self.targets(arguments, Usage::StructureBuild),
            WriteImmediate => self.targets(arguments, Usage::Immediate),
            Draw | Dispatch => {
                self.counters(arguments, effects);
                Some(())
            }
            DispatchMesh | DispatchRays | DispatchGraph | RenderPass | Decode | Process | Encode => Some(()),
        }
    }

    fn transfer(&mut self, arguments: &mut Arguments<'_, 't>, source: Option<Usage>, destination: Usage) -> Option<()> {
        if let Some(source) = source {
            let piece = self.operand(arguments)?;
            // One command can measure many structures.
            if destination == Usage::PostbuildInfo {
                self.resources(piece, source);
            } else {
                self.resource_operand(piece, source);
            }
        }
        self.arrow(arguments)?;
        let piece = self.operand(arguments)?;
        self.resource_operand(piece, destination);
        Some(())
    }

    fn targets(&mut self, arguments: &mut Arguments<'_, 't>, usage: Usage) -> Option<()> {
        let list = self.operand(arguments)?;
        self.resources(list, usage);
        Some(())
    }

    fn work_option(&mut self, keyword: Keyword, key: Key, piece: Piece<'_>, effects: &mut Effects) -> Option<()> {
        match (key, usage_in(keyword, key)) {
            (Key::Cmask | Key::Htile, _) if self.scenario.target != Target::XboxOne => self.needs_xbox(key.name()),
            (Key::Resolve, _) => piece.items().try_for_each(|pair| self.resolve_pair(pair))?,
            (_, Some(usage)) if keyword.takes_one(key) => self.resource_operand(piece, usage)?,
            (_, Some(usage)) => self.resources(piece, usage)?,
            (Key::Color, _) if piece.as_str().eq_ignore_ascii_case("gray") => effects.color = Some(Color::Grey),
            (Key::Color, _) => effects.color = Some(self.choice(piece, "")?),
            (Key::Ticks, _) => effects.ticks = Some(self.integer(piece)?),
            (Key::Name, _) => effects.name = Some(self.name(piece)?),
            (Key::Flags, _) => {
                let members: Vec<_> = BuildFlags::all().iter_names().map(|(name, flag)| (name, flag.bits())).collect();
                effects.build_flags =
                    BuildFlags::from_bits_retain(self.named_bits(piece, BuildFlags::PREFIX, &members)?);
            }
            _ => {
                let numbers: Vec<_> = piece.items().take(5).map(|item| self.integer(item)).collect::<Option<_>>()?;
                effects.rect = Some(numbers.try_into().ok().or_else(|| self.unexpected(piece, "wanted/rect"))?);
            }
        }
        Some(())
    }

    /// The destination is the operand after its source.
    fn resolve_pair(&mut self, pair: Piece<'_>) -> Option<()> {
        let Some((source, destination)) = pair.split_once(TokenKind::Arrow) else {
            return self.unexpected(pair, "wanted/resolve");
        };
        self.resource_operand(source, Usage::PassResolve)?;
        self.resource_operand(destination, Usage::ResolveDest)
    }

    fn change_usage(&mut self, from: Usage, to: Usage) {
        let operands = self.scenario.operands[self.first_operand..].iter_mut();
        operands.filter(|operand| operand.usage == from).for_each(|operand| operand.usage = to);
    }
}
