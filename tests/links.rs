//! The part of the link decoder that needs no browser. `tests/browser/sharing.test.js` covers the rest.
#![cfg(feature = "web")]

use barrier_lab::d3d12::Choice;
use barrier_lab::figure::View;
use barrier_lab::web::share::link::{LinkError, MAX_TEXT, Moment, Payload, text_of};

const ALPHABET: [&str; 18] = [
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
    "step=",
    "eJw",
    "é",
    "影",
    "9999999999",
];

fn random_text(random: &mut fastrand::Rng) -> String {
    (0..random.usize(..12)).map(|_| ALPHABET[random.usize(..ALPHABET.len())]).collect()
}

#[test]
fn whatever_is_written_is_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let moment =
            Moment { step: random.bool().then(|| random.u32(..)), view: View::ALL.get(random.usize(..4)).copied() };
        let text = random_text(&mut random);
        let payload = if random.bool() { Payload::Plain(text) } else { Payload::Deflated(text.into_bytes()) };
        let query = payload.write(&moment);
        assert_eq!((Payload::read(&query), Moment::read(&query)), (Ok(Some(payload)), moment), "{query}");
    }
}

#[test]
fn whatever_is_read_from_garbage_can_be_written_again() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let query = format!("?{}", random_text(&mut random));
        if let Ok(Some(payload)) = Payload::read(&query) {
            assert_eq!(Payload::read(&payload.write(&Moment::read(&query))), Ok(Some(payload)), "{query}");
        }
    }
}

#[test]
fn wrapping_and_closing_punctuation_do_no_harm() {
    for query in ["?v=1&z=AQ%0D%0AID", "?v=1&z=AQ%20ID", "?v=1&z=AQID).", "?v=1&z=AQID&utm_source=chat"] {
        assert_eq!(Payload::read(query), Ok(Some(Payload::Deflated(vec![1, 2, 3]))), "{query}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(Payload::read("?v=1&step=3"), Err(LinkError::Damaged));
    assert_eq!(Payload::read("?v=1&z=A*B"), Err(LinkError::Damaged));
    assert_eq!(Payload::read("?v=2&z=AQID"), Err(LinkError::UnknownVersion));
    assert_eq!(Payload::read(&format!("?text={}", "a".repeat(MAX_TEXT + 1))), Err(LinkError::TooLarge));
    assert_eq!(Payload::read(&format!("?z={}", "A".repeat(4 * MAX_TEXT))), Err(LinkError::TooLarge));
    assert_eq!(text_of(vec![0xFF]), Err(LinkError::Damaged));
    assert_eq!(text_of(vec![b'a'; MAX_TEXT]).map(|text| text.len()), Ok(MAX_TEXT));
}
