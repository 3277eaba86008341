//! The link decoder, up to the point where the browser inflates the data.
#![no_main]

use barrier_lab::internals::web::route::Route;
use barrier_lab::internals::web::share::link::{Link, MAX_TEXT, Moment, Payload};

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let route = Route::parse(fragment);
    match Link::read(&route.rest) {
        Ok(Some(Link { scenario: Payload::Plain(text), .. })) => assert!(text.len() <= MAX_TEXT),
        Ok(Some(link)) => assert_eq!(Link::read(&link.write(&Moment::read(&route.rest))), Ok(Some(link))),
        Ok(None) | Err(_) => {}
    }
});
