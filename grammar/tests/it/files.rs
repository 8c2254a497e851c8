use semipure_grammar::{MAX_FILE_BYTES, ReadError, decode, read};

const TEXT: &str = "// 20 °C, 5 €\nint a;\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let marked = format!("\u{feff}{TEXT}");
    let saved = [
        TEXT.into(),
        marked.clone().into(),
        TEXT.replace('\n', "\r\n").into(),
        TEXT.replace('\n', "\r").into(),
        format!("{TEXT}\x1a").into(),
        b"// 20 \xb0C, 5 \x80\r\nint a;\r\n".into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(TEXT, u16::to_le_bytes),
        utf16(TEXT, u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
    }
    assert_eq!(decode(b"").as_deref(), Ok(""));
}

#[test]
fn lines_in_different_encodings_are_each_decoded() {
    assert_eq!(decode(b"\xe9\n\xc3\xa9").as_deref(), Ok("é\né"));
}

#[test]
fn binary_data_is_refused() {
    assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(ReadError::Binary { line: 3 }));
    assert_eq!(decode(&[0; 64]), Err(ReadError::Binary { line: 1 }));
    assert_eq!(decode(b"\xff\xfea\0b"), Err(ReadError::BrokenUtf16));
}

#[test]
fn too_large_a_file_is_refused_with_the_limit() {
    let error = read("a.ctl", &vec![0; MAX_FILE_BYTES + 1]).unwrap_err();
    assert_eq!(error.to_string(), "the file has 67108865 bytes, and the limit is 64 MiB");
}

#[test]
fn the_extension_decides_in_any_letter_case() {
    assert_eq!(read("dossier é/A B.CTL", b"f() {}").unwrap()[0].tree.functions.len(), 1);
    assert_eq!(read("a.Ctc", b"\0\0 \0").unwrap_err(), ReadError::Encrypted);
    assert_eq!(read("a.txt", b"f() {}").unwrap_err(), ReadError::UnknownExtension);
}

#[test]
fn the_literals_of_an_eight_bit_source_keep_their_bytes() {
    let source = b"// \xcd\xe0\xf1\xee\xf1\nstring s = \"\xc0\\\xe2\"; char c = '\xff';\nint n;";
    let script =
        &semipure_grammar::read_as("a.ctl", source, semipure_grammar::Encoding::named("windows-1251")).unwrap()[0];
    assert_eq!(script.text, "// Насос\nstring s = \"\\300\\\\\\342\"; char c = '\\377';\nint n;");
    assert_eq!(script.errors, []);
    assert_eq!(script.line(script.tree.variables[1].span.start), 2);
    assert_eq!(script.line(script.tree.variables[2].span.start), 3);
}
