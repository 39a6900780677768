//! The web page: a fixed viewer, which is built from `web/`, followed by what it shows as JSON.
//!
//! Users' text reaches the page only as data, and the viewer shows it only as text nodes.

use serde::Serialize;

pub fn opening() -> String {
    include_str!("../../page/page.html")
        .replace("/* page.css */", include_str!("../../page/page.css"))
        .replace("/* page.js */", include_str!("../../page/page.js"))
}

pub fn data(kind: &str, data: &impl Serialize) -> String {
    // Without this character, nothing can end the element or open a comment in it.
    let data = serde_json::to_string(data).unwrap_or_default().replace('<', "\\u003c");
    format!("<script type=\"application/json\" data-kind=\"{kind}\">{data}</script>\n")
}
