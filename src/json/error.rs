//! Places serde_json's errors in the text.

/// What serde_json complained of, without its position, and the byte after the last that it read.
pub(crate) fn complaint(text: &str, error: &serde_json::Error) -> (String, usize) {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |it| it.0);
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    (cause.to_owned(), earlier_lines.map(str::len).sum::<usize>() + error.column())
}
