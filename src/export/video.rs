//! Decoding, processing and encoding. A picture is given by the index of its first plane.

use super::Exporter;
use super::operands::{Number, Subresources, with_usage};
use super::preamble::list_interface;
use crate::d3d12::{QueueKind, Usage};
use crate::scenario::Operand;

impl Exporter<'_> {
    /// The oldest list for the present queue that has every call we may write.
    pub(super) fn list_interface(&self) -> String {
        let (kind, oldest) = match self.queue {
            QueueKind::Direct | QueueKind::Compute | QueueKind::Copy => {
                return list_interface(self.scenario.is_enhanced()).into();
            }
            QueueKind::VideoDecode => ("Decode", ""),
            QueueKind::VideoProcess => ("Process", ""),
            QueueKind::VideoEncode => ("Encode", "2"),
        };
        format!("ID3D12Video{kind}CommandList{}", if self.scenario.is_enhanced() { "3" } else { oldest })
    }

    /// The resource and the subresource of the first operand with this usage.
    fn picture(&self, operands: &[Operand], usage: Usage) -> Option<[String; 2]> {
        let picture = with_usage(operands, usage).next()?;
        Some([self.resource(picture), format!("UINT({})", self.index_in_plane(picture, 0))])
    }

    fn set_picture(&mut self, operands: &[Operand], usage: Usage, members: [&str; 2]) {
        for (member, value) in members.into_iter().zip(self.picture(operands, usage).into_iter().flatten()) {
            self.code.line(&format!("{member} = {value};"));
        }
    }

    fn set_buffer(&mut self, operands: &[Operand], usage: Usage, member: &str) {
        if let Some(buffer) = with_usage(operands, usage).next() {
            self.code.line(&format!("{member}.pBuffer = {};", self.resource(buffer)));
        }
    }

    /// Declares `textures` and `subresources`, with every slice that the operands with this usage name. False if
    /// there is none.
    fn pictures(&mut self, operands: &[Operand], usage: Usage) -> bool {
        if with_usage(operands, usage).next().is_none() {
            return false;
        }
        self.code.line("std::vector<ID3D12Resource*> textures;");
        self.code.line("std::vector<UINT> subresources;");
        for picture in with_usage(operands, usage) {
            let shape = self.scenario[picture.declaration].shape;
            let slices = match self.subresources(picture) {
                Subresources::All => Subresources::of(shape.whole()),
                Subresources::Index(_) => Subresources::Index(self.index_in_plane(picture, 0)),
                axes => axes,
            };
            let luma = match slices {
                Subresources::Box([mips, slices, _]) => {
                    Subresources::Box([mips, slices, (Number::Known(0), Number::Known(0))])
                }
                index => index,
            };
            let listed = luma.indices(shape);
            for index in listed.indices {
                let adds =
                    format!("textures.push_back({}); subresources.push_back(UINT({index}));", self.resource(picture));
                let loops = listed.loops.join(" ");
                self.code.line(&if loops.is_empty() { adds } else { format!("{loops} {{ {adds} }}") });
            }
        }
        true
    }

    fn begin_video(&mut self, text: &str, [input, output]: [&str; 2]) {
        self.code.comment(text);
        self.code.open("");
        self.code.line(&format!("D3D12_VIDEO_{input}_ARGUMENTS input = {{}};"));
        self.code.line(&format!("D3D12_VIDEO_{output}_ARGUMENTS output = {{}};"));
    }

    fn end_video(&mut self, call: &str) {
        self.code.line(&format!("list->{call};"));
        self.code.close("}");
    }

    pub(super) fn decode(&mut self, operands: &[Operand], text: &str) {
        self.begin_video(text, ["DECODE_INPUT_STREAM", "DECODE_OUTPUT_STREAM"]);
        self.code.line("input.pHeap = DecoderHeap();");
        self.set_buffer(operands, Usage::DecodeBitstream, "input.CompressedBitstream");
        if self.pictures(operands, Usage::DecodeReference) {
            self.code.line("input.ReferenceFrames = {UINT(textures.size()), textures.data(), subresources.data()};");
        }
        self.set_picture(operands, Usage::DecodeOutput, ["output.pOutputTexture2D", "output.OutputSubresource"]);
        if let Some(kept) = self.picture(operands, Usage::DecodeRecon) {
            self.code.line(&format!("output.ConversionArguments = {{TRUE, {}}};", kept.join(", ")));
        }
        self.end_video("DecodeFrame(Decoder(), &output, &input)");
    }

    /// A scenario does not say which inputs are past or future frames, so each is a stream of its own.
    pub(super) fn process(&mut self, operands: &[Operand], text: &str) {
        self.begin_video(text, ["PROCESS_INPUT_STREAM", "PROCESS_OUTPUT_STREAM"]);
        self.pictures(operands, Usage::ProcessInput);
        self.code.line("std::vector<D3D12_VIDEO_PROCESS_INPUT_STREAM_ARGUMENTS> streams(textures.size(), input);");
        self.code.line(
            "for (size_t i = 0; i < streams.size(); ++i) streams[i].InputStream[0] = {textures[i], subresources[i]};",
        );
        self.set_picture(
            operands,
            Usage::ProcessOutput,
            ["output.OutputStream[0].pTexture2D", "output.OutputStream[0].Subresource"],
        );
        self.end_video("ProcessFrames(Processor(), &output, UINT(streams.size()), streams.data())");
    }

    pub(super) fn encode(&mut self, operands: &[Operand], text: &str) {
        self.begin_video(text, ["ENCODER_ENCODEFRAME_INPUT", "ENCODER_ENCODEFRAME_OUTPUT"]);
        self.set_picture(operands, Usage::EncodeInput, ["input.pInputFrame", "input.InputFrameSubresource"]);
        if self.pictures(operands, Usage::EncodeReference) {
            let references = "{UINT(textures.size()), textures.data(), subresources.data()}";
            self.code.line(&format!("input.PictureControlDesc.ReferenceFrames = {references};"));
        }
        self.set_buffer(operands, Usage::EncodeBitstream, "output.Bitstream");
        self.set_buffer(operands, Usage::MetadataDest, "output.EncoderOutputMetadata");
        if let Some(kept) = self.picture(operands, Usage::EncodeRecon) {
            let flag = "D3D12_VIDEO_ENCODER_PICTURE_CONTROL_FLAG_USED_AS_REFERENCE_PICTURE";
            self.code.line(&format!("input.PictureControlDesc.Flags = {flag};"));
            self.code.line(&format!("output.ReconstructedPicture = {{{}}};", kept.join(", ")));
        }
        self.end_video("EncodeFrame(Encoder(), EncoderHeap(), &input, &output)");
    }

    pub(super) fn resolve_metadata(&mut self, source: &Operand, target: &Operand) {
        self.begin_video("", ["ENCODER_RESOLVE_METADATA_INPUT", "ENCODER_RESOLVE_METADATA_OUTPUT"]);
        self.code.line(&format!("input.HWLayoutMetadata.pBuffer = {};", self.resource(source)));
        self.code.line(&format!("output.ResolvedLayoutMetadata.pBuffer = {};", self.resource(target)));
        self.end_video("ResolveEncoderOutputMetadata(&input, &output)");
    }
}
