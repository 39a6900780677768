//! The web page: a fixed viewer, which is built from `web/`, followed by what it shows as JSON.
//!
//! Users' text reaches the page only as data, and the viewer shows it only as text nodes.

use serde::Serialize;

const DATA_START: &str = "<script type=\"application/json\" data-kind=";
const DATA_END: &str = "</script>";

pub fn viewer() -> String {
    include_str!("../../page/page.html")
        .replace("/* page.css */", include_str!("../../page/page.css"))
        .replace("/* page.js */", include_str!("../../page/page.js"))
}

pub fn data(kind: &str, data: &impl Serialize) -> String {
    // Without this character, nothing can end the element or open a comment in it.
    let data = super::json_line(data).trim_end().replace('<', "\\u003c");
    format!("{DATA_START}\"{kind}\">{data}{DATA_END}\n")
}

pub fn is_start_of_viewer(text: &str) -> bool {
    text.starts_with("<!doctype html>") && text.contains("<title>Game review<")
}

/// The JSON in a line that [`data`] wrote.
pub fn data_in(line: &[u8]) -> Option<&[u8]> {
    let element = line.strip_prefix(DATA_START.as_bytes())?.strip_suffix(DATA_END.as_bytes())?;
    element.splitn(2, |&byte| byte == b'>').nth(1)
}
