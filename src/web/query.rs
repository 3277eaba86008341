//! The values in an address.

/// Percent-encodes one value for an address.
pub fn encode(value: &str) -> String {
    // A plus would mean a space only in a query, and values go in paths too.
    form_urlencoded::byte_serialize(value.as_bytes()).map(|piece| if piece == "+" { "%20" } else { piece }).collect()
}

/// The decoded value of `key` in the `?key=value&..` part of a route.
pub fn parameter(rest: &str, key: &str) -> Option<String> {
    let (_, query) = rest.split_once('?')?;
    form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
}
