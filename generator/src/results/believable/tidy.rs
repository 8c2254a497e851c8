//! From a text that the solver has patched together to one with only the parts that matter, and placeholders between.

/// These stand before a part that has to be at an exact position, by their length less one.
const PADDINGS: [&str; 6] = ["A", "A_", "A1_", "gas_", "rack_", "rack1_"];

const SENTENCE: &str = "The pressure in the main cooling loop is too high. ";

/// Gives the tidied text. `fits` tells whether a text would do, and `placeholder` gives a new one each time.
pub(super) fn tidied(
    text: &[u8],
    fits: &mut dyn FnMut(&[u8]) -> bool,
    placeholder: &mut dyn FnMut() -> Vec<u8>,
) -> Vec<u8> {
    let whole = placeholder();
    if fits(&whole) {
        return whole;
    }
    let needed = without_needless(text, fits);
    // Only its length may matter.
    let sentence: Vec<u8> = SENTENCE.bytes().cycle().take(needed.len()).collect();
    if needed.len() > SENTENCE.len() / 2 && fits(&sentence) {
        return sentence;
    }
    let mut pieces: Vec<Vec<u8>> =
        needed.chunk_by(|first, second| is_in_word(*first) && is_in_word(*second)).map(<[u8]>::to_vec).collect();
    let mut change = |pieces: &mut Vec<Vec<u8>>, at: usize, replaced: usize| {
        let (word, old) = (placeholder(), pieces[at..at + replaced].concat());
        // Letters that only keep a part away from one end give way to a word too.
        let beside_part = PADDINGS.iter().filter(|padding| padding.len() < old.len()).rev().flat_map(|padding| {
            let (start, end) = (&old[..old.len() - padding.len()], &old[padding.len()..]);
            [[&word, &b"_"[..], end], [start, b"_", &word], [padding.as_bytes(), b"", end]]
        });
        let fitting = [word.clone()]
            .into_iter()
            .chain(beside_part.map(|parts| parts.concat()))
            .find(|new| fits(&[pieces[..at].concat(), new.clone(), pieces[at + replaced..].concat()].concat()));
        if let Some(new) = fitting {
            pieces.splice(at..at + replaced, [new]);
        }
    };
    // From the end, so that a new piece moves none that is still to come.
    for at in (0..=pieces.len()).rev() {
        let is_word = |at: usize| pieces.get(at).map(|piece| is_in_word(piece[0]));
        match (at.checked_sub(1).and_then(is_word), is_word(at)) {
            (_, Some(true)) if !pieces[at].iter().all(u8::is_ascii_digit) => change(&mut pieces, at, 1),
            (Some(true), _) | (_, Some(true)) => {}
            _ => change(&mut pieces, at, 0),
        }
    }
    pieces.concat()
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
}

/// Cuts out ever shorter stretches.
fn without_needless(text: &[u8], fits: &mut dyn FnMut(&[u8]) -> bool) -> Vec<u8> {
    let (mut text, mut size) = (text.to_vec(), text.len().next_power_of_two() / 2);
    while size > 0 {
        let mut end = text.len();
        while end > 0 {
            let start = end.saturating_sub(size);
            let shorter = [&text[..start], &text[end..]].concat();
            if !shorter.is_empty() && fits(&shorter) {
                text = shorter;
            }
            end = start;
        }
        size /= 2;
    }
    text
}

#[cfg(test)]
mod tests {
    use bstr::ByteSlice;

    use super::*;

    fn tidy(text: &str, mut fits: impl FnMut(&[u8]) -> bool) -> String {
        String::from_utf8(tidied(text.as_bytes(), &mut fits, &mut || b"word".to_vec())).unwrap()
    }

    #[test]
    fn only_what_matters_stays() {
        assert_eq!(tidy("tX3n", |text| text.len() > 2), "word");
        assert_eq!(tidy("/tex/t", |text| text.split_str("/").count() == 3), "word/word/word");
        assert_eq!(tidy("abRPC_Wali", |text| text.contains_str("RPC_W")), "RPC_W");
        assert_eq!(tidy("pump1fgh.actual.x\n", |text| text.contains_str(".actual.")), "word.actual.word");
        assert_eq!(tidy("texHV1", |text| text.find("HV") > Some(1)), "word_HV");
        assert_eq!(tidy("texHV1", |text| text.find("HV") == Some(3)), "A1_HV");
        assert_eq!(tidy(&"x".repeat(40), |text| text.len() > 31), "The pressure in the main cooling");
        assert_eq!(tidy("OFF", |text| text == b"OFF"), "OFF");
    }
}
