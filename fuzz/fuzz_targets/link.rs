//! The link decoder, up to the point where the browser inflates the data.
#![no_main]

use barrier_lab::web::route::Route;
use barrier_lab::web::share::link::{MAX_TEXT, Moment, Payload};

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let route = Route::parse(fragment);
    match Payload::read(&route.rest) {
        Ok(Some(Payload::Plain(text))) => assert!(text.len() <= MAX_TEXT),
        Ok(Some(payload)) => assert_eq!(Payload::read(&payload.write(&Moment::read(&route.rest))), Ok(Some(payload))),
        Ok(None) | Err(_) => {}
    }
});
