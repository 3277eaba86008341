mod support;

#[test]
fn the_marked_cases_pass() {
    support::cases::assert_folder_passes("tests/cases/gds");
}
