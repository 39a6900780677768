//! The web page: a fixed viewer, followed by each game as JSON.
//!
//! Users' text reaches the page only as data, and the viewer shows it only as text nodes.

pub fn opening() -> String {
    include_str!("../../page/page.html")
        .replace("/* page.css */", include_str!("../../page/page.css"))
        .replace("/* page.js */", include_str!("../../page/page.js"))
        .replace("<!-- pieces.svg -->", include_str!("../../page/pieces.svg"))
}

pub fn game(game: &serde_json::Value) -> String {
    // Without this character, nothing can end the element or open a comment in it.
    let data = game.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\">{data}</script>\n")
}
