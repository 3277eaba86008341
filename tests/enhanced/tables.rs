//! What the checker accepts, against every row of `fixtures/enhanced.tsv`.

use barrier_lab::internals::d3d12::{Accesses, BarrierLayout, Choice, SyncScopes, all_messages};

use crate::support::faults;

struct Row {
    name: &'static str,
    value: &'static str,
    queues: &'static str,
    kind: &'static str,
    needs: &'static str,
    members: &'static str,
}

fn rows(table: &str) -> Vec<Row> {
    let lines = include_str!("../fixtures/enhanced.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = |cells: Vec<&'static str>| match cells[1..] {
        [name, value, queues, kind, needs, members, ..] => Row { name, value, queues, kind, needs, members },
        _ => panic!("{cells:?}"),
    };
    let rows: Vec<Row> = lines.filter(|cells| cells[0] == table).map(row).filter(|row| row.kind != "alias").collect();
    assert!(!rows.is_empty(), "{table}");
    rows
}

fn has(set: &str, name: &str) -> bool {
    set.split('|').any(|member| member == name)
}

/// Those that a barrier on the direct queue can name, without the special ones.
fn direct(table: &str) -> Vec<Row> {
    rows(table).into_iter().filter(|row| has(row.queues, "direct") && row.kind != "special").collect()
}

/// The rule that one barrier breaks, or nothing.
fn verdict(declaration: &str, queue: &str, barrier: &str) -> &'static str {
    let found = faults(&format!("{declaration}\nexecute {queue} {{\n{barrier}\n}}"));
    found.iter().find(|(line, _)| *line > 2).map_or("", |(_, rule)| rule)
}

#[test]
fn each_queue_has_its_values() {
    for (table, refusal) in
        [("sync", "scope-not-on-queue"), ("access", "scope-not-on-queue"), ("layout", "layout-not-on-queue")]
    {
        for Row { name, queues, kind, .. } in rows(table).into_iter().filter(|row| row.kind != "special") {
            for queue in ["direct", "compute", "copy"] {
                let barrier = match table {
                    "sync" => format!("global_barrier sync={name} access=NO_ACCESS"),
                    "access" => format!("global_barrier sync=ALL access={name}"),
                    _ => format!("texture_barrier r sync=NONE access=NO_ACCESS layout=COMMON->{name}"),
                };
                let is_allowed = has(queues, queue) && (kind != "direct-changes" || queue == "direct");
                assert_eq!(
                    verdict("resource r", queue, &barrier),
                    if is_allowed { "" } else { refusal },
                    "{queue}: {barrier}"
                );
            }
        }
    }
}

#[test]
fn each_access_pairs_with_its_scopes() {
    let pairs = rows("pair");
    for access in rows("access") {
        for sync in rows("sync").into_iter().filter(|row| row.kind != "special") {
            let listed = pairs.iter().find(|row| row.name == access.name && has(row.members, sync.name));
            let kind = listed.map_or(if access.kind == "special" { "legal" } else { "" }, |row| row.kind);
            let pairing = Accesses::from_name(access.name).unwrap_or_default().pairing();
            let scope = SyncScopes::from_name(sync.name).unwrap();
            let found = (pairing.legal.contains(scope), pairing.disputed.contains(scope));
            assert_eq!(found, (kind == "legal", kind == "disputed"), "{} with {}", access.name, sync.name);
        }
    }
}

#[test]
fn each_layout_allows_its_accesses() {
    assert_eq!(rows("layout").len(), BarrierLayout::ALL.len());
    for row in rows("layout").into_iter().filter(|row| row.kind != "special") {
        let allowed = BarrierLayout::from_name(row.name).unwrap().accesses().names();
        assert!(
            allowed.len() == row.members.split('|').count() && allowed.iter().all(|it| has(row.members, it)),
            "{}",
            row.name
        );
    }
}

#[test]
fn each_value_needs_its_flag() {
    let flags = [
        "NONE",
        "ALLOW_RENDER_TARGET",
        "ALLOW_UNORDERED_ACCESS",
        "ALLOW_DEPTH_STENCIL",
        "ALLOW_DEPTH_STENCIL|DENY_SHADER_RESOURCE",
    ];
    for table in ["access", "layout"] {
        for row in direct(table) {
            for flags in flags {
                let (kind, values) = match table {
                    "layout" => ("texture", format!("access=COMMON layout=COMMON->{}", row.name)),
                    _ if row.name.starts_with("RAYTRACING") => ("buffer", format!("access={}", row.name)),
                    _ => ("texture", format!("access={}", row.name)),
                };
                let found = verdict(
                    &format!("{kind} r flags={flags}"),
                    "direct",
                    &format!("{kind}_barrier r sync=ALL {values}"),
                );
                let lacks = row
                    .needs
                    .strip_prefix('!')
                    .map_or(row.needs != "-" && !has(flags, row.needs), |denial| has(flags, denial));
                assert_eq!(found == "barrier-needs-flag", lacks, "{flags}: {values}");
            }
        }
    }
}

#[test]
fn each_kind_of_resource_has_its_accesses() {
    for row in rows("resource") {
        let (declaration, barrier, refusal) = match row.name {
            "simultaneous" => (
                "texture r flags=ALLOW_SIMULTANEOUS_ACCESS",
                "texture_barrier r layout=COMMON",
                "layout-access-mismatch",
            ),
            "texture" => ("texture r", "texture_barrier r", "access-not-for-resource"),
            "buffer" => ("buffer r", "buffer_barrier r", "access-not-for-resource"),
            heap => (&*format!("buffer r heap={heap}"), "buffer_barrier r", "access-not-for-resource"),
        };
        for access in direct("access") {
            let found = verdict(declaration, "direct", &format!("{barrier} sync=ALL access={}", access.name));
            assert_eq!(found != refusal, has(row.members, access.name), "{}: {}", row.name, access.name);
        }
    }
}

#[test]
fn each_message_has_its_name() {
    for row in rows("message") {
        assert!(all_messages().any(|message| message == (row.value.parse().unwrap(), row.name)), "{}", row.name);
    }
}
