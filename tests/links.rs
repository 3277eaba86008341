//! The part of the link decoder that needs no browser. `tests/browser/sharing.test.js` covers the rest.
#![cfg(feature = "web")]

use barrier_lab::internals::d3d12::Choice;
use barrier_lab::internals::figure::View;
use barrier_lab::internals::web::share::link::{Link, LinkError, MAX_TEXT, Moment, Payload, text_of};

const ALPHABET: [&str; 20] = [
    "?",
    "&",
    "=",
    "%",
    "%2",
    "%FF",
    "+",
    " ",
    "\n",
    "#",
    "v=1",
    "z=",
    "text=",
    "sz=",
    "starter=",
    "step=",
    "eJw",
    "é",
    "影",
    "9999999999",
];

fn random_text(random: &mut fastrand::Rng) -> String {
    (0..random.usize(..12)).map(|_| ALPHABET[random.usize(..ALPHABET.len())]).collect()
}

fn random_payload(random: &mut fastrand::Rng) -> Payload {
    let text = random_text(random);
    if random.bool() { Payload::Plain(text) } else { Payload::Deflated(text.into_bytes()) }
}

#[test]
fn whatever_is_written_is_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let moment =
            Moment { step: random.bool().then(|| random.u32(..)), view: View::ALL.get(random.usize(..4)).copied() };
        let starter = random.bool().then(|| random_payload(&mut random));
        let link = Link { scenario: random_payload(&mut random), starter };
        let query = link.write(&moment);
        assert_eq!((Link::read(&query), Moment::read(&query)), (Ok(Some(link)), moment), "{query}");
    }
}

#[test]
fn whatever_is_read_from_garbage_can_be_written_again() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let query = format!("?{}", random_text(&mut random));
        if let Ok(Some(link)) = Link::read(&query) {
            assert_eq!(Link::read(&link.write(&Moment::read(&query))), Ok(Some(link)), "{query}");
        }
    }
}

#[test]
fn wrapping_and_closing_punctuation_do_no_harm() {
    for query in ["?v=1&z=AQ%0D%0AID", "?v=1&z=AQ%20ID", "?v=1&z=AQID).", "?v=1&z=AQID&utm_source=chat"] {
        assert_eq!(
            Link::read(query),
            Ok(Some(Link { scenario: Payload::Deflated(vec![1, 2, 3]), starter: None })),
            "{query}"
        );
    }
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(Link::read("?v=1&step=3"), Err(LinkError::Damaged));
    assert_eq!(Link::read("?v=1&z=A*B"), Err(LinkError::Damaged));
    assert_eq!(Link::read("?v=2&z=AQID"), Err(LinkError::UnknownVersion));
    assert_eq!(Link::read(&format!("?text={}", "a".repeat(MAX_TEXT + 1))), Err(LinkError::TooLarge));
    assert_eq!(Link::read(&format!("?z={}", "A".repeat(4 * MAX_TEXT))), Err(LinkError::TooLarge));
    assert_eq!(text_of(vec![0xFF]), Err(LinkError::Damaged));
    assert_eq!(text_of(vec![b'a'; MAX_TEXT]).map(|text| text.len()), Ok(MAX_TEXT));
}
