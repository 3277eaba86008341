mod support;

use support::cases::assert_folder_passes;

#[test]
fn barrier_cases() {
    assert_folder_passes("tests/cases/barriers");
}

#[test]
fn creation_cases() {
    assert_folder_passes("tests/cases/creation");
}

#[test]
fn enhanced_cases() {
    assert_folder_passes("tests/cases/enhanced");
}

#[test]
fn cases_from_public_reports() {
    assert_folder_passes("tests/cases/reports");
}

#[test]
fn cases_of_past_faults() {
    assert_folder_passes("tests/cases/faults");
}
