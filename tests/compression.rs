mod support;

#[test]
fn cases() {
    support::cases::assert_folder_passes("tests/cases/compression");
}
