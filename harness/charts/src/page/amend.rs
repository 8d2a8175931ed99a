//! Additions to a page that is already HTML, and would cost much to make again.

use crate::text::escape;

/// The [`html`](crate::Page::html) of a page, with a line on how the work goes, that reloads itself every five
/// seconds.
///
/// The page stops when it is replaced by a plain one. It also stops when four reloads find the same `stamp`,
/// so write it at least every ten seconds, and each time with another stamp.
pub fn live(html: &str, status: &str, stamp: u128) -> String {
    let (status, script) = (escape(status), include_str!("live.js"));
    let end = format!(
        "<p class=\"live\" data-stamp=\"{stamp}\"><span>{status}</span> <button hidden>Pause</button></p>\n\
         </main>\n<script>\n{script}</script>"
    );
    html.replacen("</main>", &end, 1)
}

/// The [`html`](crate::Page::html) of a page, with a line that says that its work broke off.
pub fn stopped(html: &str) -> String {
    html.replacen(
        "</main>",
        "<p class=\"live stopped\">The job has stopped without finishing this page.</p>\n</main>",
        1,
    )
}
