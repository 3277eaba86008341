use super::sources::OURS;

rules! { Language;
    SYNTAX = "syntax", Error, Documented, OURS, [];
    UNKNOWN_STATEMENT = "unknown-statement", Error, Documented, OURS, [];
    UNKNOWN_KEY = "unknown-key", Error, Documented, OURS, [];
    REPEATED_KEY = "repeated-key", Error, Documented, OURS, [];
    UNKNOWN_NAME = "unknown-name", Error, Documented, OURS, [];
    UNKNOWN_CONSTANT = "unknown-constant", Error, Documented, OURS, [];
    WRONG_TARGET = "wrong-target", Error, Documented, OURS, [];
    DUPLICATE_NAME = "duplicate-name", Error, Documented, OURS, [];
    MISPLACED_STATEMENT = "misplaced-statement", Error, Documented, OURS, [];
    INVALID_VALUE = "invalid-value", Error, Documented, OURS, [];
    EXPECTATION_FAILED = "expectation-failed", Error, Documented, OURS, [];
    EXPECTED_FAULT_MISSING = "expected-fault-missing", Error, Documented, OURS, [];
    NEEDLESS_ALLOW = "needless-allow", Advice, Documented, OURS, [];
    LIMIT_REACHED = "limit-reached", Error, Documented, OURS, [];
    FINDINGS_NOT_LISTED = "findings-not-listed", Warning, Documented, OURS, [];
}
