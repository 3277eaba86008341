use super::prelude::*;

rules! { Video, VideoFault;
    VIDEO_OPERAND_KIND: Error, Assumed, VIDEO_HEADER, [1110, 1113, 1305] {
        VideoNeedsBuffer,
        VideoNeedsPicture "picture",
    }
    REFERENCES_NOT_IN_ONE_ARRAY: Error, Documented, DECODE_TIER, [1110] { SeparateReferences(other: ResourceId) }
    ENCODER_REFERENCE_NEEDS_FLAG: Warning, Documented, READABLE_PICTURES, [1305] {
        ReferenceWithoutFlag(flag: ResourceFlags),
    }
}
