- about: the empty string has length 0
  page: ControlS_Z/strlen.html
  code: 'return strlen("");'
  gives: '0'
- about: letters and blanks count alike
  page: ControlS_Z/strlen.html
  code: 'return strlen("feed pump");'
  gives: '9'
- about: a two-byte letter counts twice
  page: ControlS_Z/strlen.html
  code: 'return strlen("é");'
  gives: '2'
- about: an escape is one byte
  page: ControlS_Z/strlen.html
  code: 'return strlen("a\n");'
  gives: '2'
- about: a two-byte letter counts once
  page: ControlS_Z/uniStrLen.html
  code: 'return uniStrLen("été");'
  gives: '3'
- about: the empty string has no characters
  page: ControlS_Z/uniStrLen.html
  code: 'return uniStrLen("");'
  gives: '0'
- about: the first byte is position 0
  page: ControlS_Z/strpos.html
  code: 'return strpos("valve", "v");'
  gives: '0'
- about: a part in the middle
  page: ControlS_Z/strpos.html
  code: 'return strpos("main valve", "val");'
  gives: '5'
- about: a part at the very end
  page: ControlS_Z/strpos.html
  code: 'return strpos("abc", "c");'
  gives: '2'
- about: a missing part gives -1
  page: ControlS_Z/strpos.html
  code: 'return strpos("abc", "x");'
  gives: '-1'
- about: nothing is found in the empty string
  page: ControlS_Z/strpos.html
  code: 'return strpos("", "x");'
  gives: '-1'
- about: a part longer than the text is missing
  page: ControlS_Z/strpos.html
  code: 'return strpos("ab", "abc");'
  gives: '-1'
- about: the search may start later
  page: ControlS_Z/strpos.html
  code: 'return strpos("a.b.c", ".", 2);'
  gives: '3'
- about: a match at the start position counts
  page: ControlS_Z/strpos.html
  code: 'return strpos("a.b.c", ".", 1);'
  gives: '1'
- about: a start after the last match
  page: ControlS_Z/strpos.html
  code: 'return strpos("a.b.c", ".", 4);'
  gives: '-1'
- about: a start past the end
  page: ControlS_Z/strpos.html
  code: 'return strpos("abc", "a", 9);'
  gives: '-1'
- about: positions are in bytes
  page: ControlS_Z/strpos.html
  code: 'return strpos("été", "t");'
  gives: '2'
- about: case matters
  page: ControlS_Z/strpos.html
  code: 'return strpos("Pump", "p");'
  gives: '3'
- about: positions are in characters
  page: ControlS_Z/uniStrPos.html
  code: 'return uniStrPos("été", "t");'
  gives: '1'
- about: the start is in characters too
  page: ControlS_Z/uniStrPos.html
  code: 'return uniStrPos("été", "é", 1);'
  gives: '2'
- about: a missing part gives -1
  page: ControlS_Z/uniStrPos.html
  code: 'return uniStrPos("été", "a");'
  gives: '-1'
- about: a piece from the middle
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 1, 3);'
  gives: '"oil"'
- about: a piece from position 0
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 0, 4);'
  gives: '"boil"'
- about: without a length it runs to the end
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 4);'
  gives: '"er"'
- about: from 0 without a length it is all
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 0);'
  gives: '"boiler"'
- about: a start at the end leaves nothing
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 6);'
  gives: '""'
- about: a start past the end gives the empty string
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 7, 2);'
  gives: '""'
- about: a length of 0 gives the empty string
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 2, 0);'
  gives: '""'
- about: a negative length gives the empty string
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", 2, -1);'
  gives: '""'
- about: a negative start is an error, hence empty
  page: ControlS_Z/substr.html
  code: 'return substr("boiler", -1, 2);'
  gives: '""'
- about: the empty string has no pieces
  page: ControlS_Z/substr.html
  code: 'return substr("", 0, 1);'
  gives: '""'
- about: the length is in bytes
  page: ControlS_Z/substr.html
  code: 'return substr("été", 0, 2);'
  gives: '"é"'
- about: start and length are in characters
  page: ControlS_Z/uniSubStr.html
  code: 'return uniSubStr("étés", 1, 2);'
  gives: '"té"'
- about: without a length it runs to the end
  page: ControlS_Z/uniSubStr.html
  code: 'return uniSubStr("étés", 2);'
  gives: '"és"'
- about: a start past the end gives the empty string
  page: ControlS_Z/uniSubStr.html
  code: 'return uniSubStr("été", 4);'
  gives: '""'
- about: a length of 0 gives the empty string
  page: ControlS_Z/uniSubStr.html
  code: 'return uniSubStr("été", 0, 0);'
  gives: '""'
- about: the first of several wanted bytes
  page: ControlS_Z/strtok.html
  code: 'return strtok("tank_7/level", "/_");'
  gives: '4'
- about: the default set has the comma
  page: ControlS_Z/strtok.html
  code: 'return strtok("ab,c");'
  gives: '2'
- about: the default set has the full stop
  page: ControlS_Z/strtok.html
  code: 'return strtok("a.b:c");'
  gives: '1'
- about: the default set has the colon
  page: ControlS_Z/strtok.html
  code: 'return strtok(":a");'
  gives: '0'
- about: no wanted byte gives -1
  page: ControlS_Z/strtok.html
  code: 'return strtok("tank", "xyz");'
  gives: '-1'
- about: the empty string gives -1
  page: ControlS_Z/strtok.html
  code: 'return strtok("", "a");'
  gives: '-1'
- about: the position is in characters
  page: ControlS_Z/uniStrTok.html
  code: 'return uniStrTok("été!", "!");'
  gives: '3'
- about: no wanted character gives -1
  page: ControlS_Z/uniStrTok.html
  code: 'return uniStrTok("été", "è");'
  gives: '-1'
- about: every occurrence is replaced
  page: ControlS_Z/strreplace.html
  code: 'string s = "a-b-c"; strreplace(s, "-", "+"); return s;'
  gives: '"a+b+c"'
- about: the result is the number of replacements
  page: ControlS_Z/strreplace.html
  code: 'string s = "a-b-c"; return strreplace(s, "-", "+");'
  gives: '2'
- about: no occurrence gives 0
  page: ControlS_Z/strreplace.html
  code: 'string s = "abc"; return strreplace(s, "x", "y");'
  gives: '0'
- about: no occurrence leaves the text alone
  page: ControlS_Z/strreplace.html
  code: 'string s = "abc"; strreplace(s, "x", "y"); return s;'
  gives: '"abc"'
- about: an empty replacement deletes
  page: ControlS_Z/strreplace.html
  code: 'string s = "a b c"; strreplace(s, " ", ""); return s;'
  gives: '"abc"'
- about: the replacement may be longer
  page: ControlS_Z/strreplace.html
  code: 'string s = "on/on"; strreplace(s, "on", "open"); return s;'
  gives: '"open/open"'
- about: the empty string has nothing to replace
  page: ControlS_Z/strreplace.html
  code: 'string s; return strreplace(s, "a", "b");'
  gives: '0'
- about: a stretch is replaced
  page: ControlS_Z/strchange.html
  code: 'string s = "pump A on"; strchange(s, 5, 1, "B2"); return s;'
  gives: '"pump B2 on"'
- about: a count of 0 inserts
  page: ControlS_Z/strchange.html
  code: 'string s = "ac"; strchange(s, 1, 0, "b"); return s;'
  gives: '"abc"'
- about: position 0 inserts in front
  page: ControlS_Z/strchange.html
  code: 'string s = "bc"; strchange(s, 0, 0, "a"); return s;'
  gives: '"abc"'
- about: the length as position appends
  page: ControlS_Z/strchange.html
  code: 'string s = "ab"; strchange(s, 2, 0, "c"); return s;'
  gives: '"abc"'
- about: success gives 0
  page: ControlS_Z/strchange.html
  code: 'string s = "ab"; return strchange(s, 0, 1, "x");'
  gives: '0'
- about: a position past the end gives -1
  page: ControlS_Z/strchange.html
  code: 'string s = "ab"; return strchange(s, 5, 0, "x");'
  gives: '-1'
- about: a stretch is replaced
  page: ControlS_Z/uniStrChange.html
  code: 'string s = "abcd"; uniStrChange(s, 1, 2, "é"); return s;'
  gives: '"aéd"'
- about: a position past the end gives -1
  page: ControlS_Z/uniStrChange.html
  code: 'string s = "ab"; return uniStrChange(s, 5, 0, "x");'
  gives: '-1'
- about: two delimiters make three parts
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("a,b,c", ",");'
  gives: 'makeDynString("a", "b", "c")'
- about: no delimiter makes one part
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("abc", ",");'
  gives: 'makeDynString("abc")'
- about: a final delimiter adds no empty part
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("a,b,", ",");'
  gives: 'makeDynString("a", "b")'
- about: a leading delimiter adds an empty part
  page: ControlS_Z/strsplit.html
  code: 'return strsplit(",a", ",");'
  gives: 'makeDynString("", "a")'
- about: neighbouring delimiters enclose an empty part
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("a,,b", ",");'
  gives: 'makeDynString("a", "", "b")'
- about: only the last empty part is dropped
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("a,,", ",");'
  gives: 'makeDynString("a", "")'
- about: a lone delimiter makes one empty part
  page: ControlS_Z/strsplit.html
  code: 'return strsplit(",", ",");'
  gives: 'makeDynString("")'
- about: each character of the set delimits
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("s:dp.el", ".:");'
  gives: 'makeDynString("s", "dp", "el")'
- about: the delimiter may be a char
  page: ControlS_Z/strsplit.html
  code: 'return strsplit("a/b", ''/'');'
  gives: 'makeDynString("a", "b")'
- about: parts are joined by the delimiter
  page: ControlS_Z/strjoin.html
  code: 'return strjoin(makeDynString("x", "y", "z"), "/");'
  gives: '"x/y/z"'
- about: one part needs no delimiter
  page: ControlS_Z/strjoin.html
  code: 'return strjoin(makeDynString("x"), "/");'
  gives: '"x"'
- about: the delimiter may be a char
  page: ControlS_Z/strjoin.html
  code: 'return strjoin(makeDynString("x", "y"), '';'');'
  gives: '"x;y"'
- about: empty parts are kept
  page: ControlS_Z/strjoin.html
  code: 'return strjoin(makeDynString("", "y", ""), ", ");'
  gives: '", y, "'
- about: white space goes by default
  page: ControlS_Z/strltrim.html
  code: 'return strltrim(" \t\nx ");'
  gives: '"x "'
- about: the second argument is a set
  page: ControlS_Z/strltrim.html
  code: 'return strltrim("cabbage", "abc");'
  gives: '"ge"'
- about: trimming stops at the first other character
  page: ControlS_Z/strltrim.html
  code: 'return strltrim("0010", "0");'
  gives: '"10"'
- about: everything may go
  page: ControlS_Z/strltrim.html
  code: 'return strltrim("aaa", "a");'
  gives: '""'
- about: an empty set trims nothing
  page: ControlS_Z/strltrim.html
  code: 'return strltrim(" x", "");'
  gives: '" x"'
- about: a set that is no string trims nothing
  page: ControlS_Z/strltrim.html
  code: 'return strltrim("11x", 1);'
  gives: '"11x"'
- about: the empty string stays empty
  page: ControlS_Z/strltrim.html
  code: 'return strltrim("");'
  gives: '""'
- about: white space goes by default
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim(" x \t\n");'
  gives: '" x"'
- about: the second argument is a set
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("dp.:.", ":.");'
  gives: '"dp"'
- about: trimming stops at the first other character
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("0100", "0");'
  gives: '"01"'
- about: everything may go
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("...", ".");'
  gives: '""'
- about: an empty set trims nothing
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("x ", "");'
  gives: '"x "'
- about: a set that is no string trims nothing
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("x11", 1);'
  gives: '"x11"'
- about: the empty string stays empty
  page: ControlS_Z/strrtrim.html
  code: 'return strrtrim("", ".");'
  gives: '""'
- about: capitals become small
  page: ControlS_Z/strtolower.html
  code: 'return strtolower("Pump_7A");'
  gives: '"pump_7a"'
- about: the empty string stays empty
  page: ControlS_Z/strtolower.html
  code: 'return strtolower("");'
  gives: '""'
- about: small letters become capitals
  page: ControlS_Z/strtoupper.html
  code: 'return strtoupper("Pump_7a");'
  gives: '"PUMP_7A"'
- about: the empty string stays empty
  page: ControlS_Z/strtoupper.html
  code: 'return strtoupper("");'
  gives: '""'
- about: accented capitals become small
  page: ControlS_Z/uniStrToLower.html
  code: 'return uniStrToLower("ÉTÉ");'
  gives: '"été"'
- about: accented letters become capitals
  page: ControlS_Z/uniStrToUpper.html
  code: 'return uniStrToUpper("été");'
  gives: '"ÉTÉ"'
- about: it gives the character at the position
  page: ControlS_Z/strwalk.html
  code: 'int at = 1; return strwalk("abc", at);'
  gives: '"b"'
- about: the position moves to the next character
  page: ControlS_Z/strwalk.html
  code: 'int at = 1; strwalk("abc", at); return at;'
  gives: '2'
- about: a two-byte character comes whole
  page: ControlS_Z/strwalk.html
  code: 'int at = 0; return strwalk("été", at);'
  gives: '"é"'
- about: at the end there is no character
  page: ControlS_Z/strwalk.html
  code: 'int at = 3; return strwalk("abc", at);'
  gives: '""'
- about: an index counts from 0 and gives a char
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'string s = "abc"; return s[0];'
  gives: '''a'''
- about: the last index is the length less one
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'string s = "abc"; return s[strlen(s) - 1];'
  gives: '''c'''
- about: contains finds a part
  page: Control_Grundlagen/Control_Grundlagen-29.html
  of: ['string.contains']
  code: 'string s = "feed pump"; return s.contains("d p");'
  gives: 'true'
- about: contains misses another
  page: Control_Grundlagen/Control_Grundlagen-29.html
  of: ['string.contains']
  code: 'string s = "feed pump"; return s.contains("valve");'
  gives: 'false'
- about: clear empties the string
  page: Control_Grundlagen/Control_Grundlagen-29.html
  of: ['string.clear']
  code: 'string s = "abc"; s.clear(); return s;'
  gives: '""'
- about: chop takes characters off the end
  page: Control_Grundlagen/Control_Grundlagen-29.html
  of: ['string.chop']
  code: 'string s = "abcde"; s.chop(2); return s;'
  gives: '"abc"'
- about: at gives the character at an index
  page: Control_Grundlagen/Control_Grundlagen-29.html
  of: ['string.at']
  code: 'string s = "abc"; return s.at(1) == "b";'
  gives: 'true'
- about: capitals sort before small letters
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'return "Z" < "a";'
  gives: 'true'
- about: digits compare as bytes, not as numbers
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'return "10" < "9";'
  gives: 'true'
- about: equality respects case
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'return "pump" == "Pump";'
  gives: 'false'
- about: contains respects case by default
  page: Control_Grafik/string_contains.html
  code: 'string s = "Valve"; return s.contains("LV");'
  gives: 'false'
- about: contains can ignore case
  page: Control_Grafik/string_contains.html
  code: 'string s = "Valve"; return s.contains("LV", string::CaseInsensitive);'
  gives: 'true'
- about: contains can be told to respect case
  page: Control_Grafik/string_contains.html
  code: 'string s = "Valve"; return s.contains("LV", string::CaseSensitive);'
  gives: 'false'
- about: startsWith can ignore case
  page: Control_Grafik/string_startsWith.html
  code: 'string s = "Valve"; return s.startsWith("vA", string::CaseInsensitive);'
  gives: 'true'
- about: count includes occurrences that overlap
  page: Control_Grafik/string_count.html
  code: 'string s = "0000"; return s.count("00");'
  gives: '3'
- about: count can ignore case
  page: Control_Grafik/string_count.html
  code: 'string s = "Valve"; return s.count("v", string::CaseInsensitive);'
  gives: '2'
- about: indexOf searches forward from its start
  page: Control_Grafik/string_indexOf.html
  code: 'string s = "a.b.c"; return s.indexOf(".", 2);'
  gives: '3'
- about: indexOf counts a negative start from the end
  page: Control_Grafik/string_indexOf.html
  code: 'string s = "a.b.c"; return s.indexOf(".", -2);'
  gives: '3'
- about: indexOf can ignore case
  page: Control_Grafik/string_indexOf.html
  code: 'string s = "Valve"; return s.indexOf("v", 0, string::CaseInsensitive);'
  gives: '0'
- about: lastIndexOf begins at the last character
  page: Control_Grafik/string_lastIndexOf.html
  code: 'string s = "a.b."; return s.lastIndexOf(".");'
  gives: '3'
- about: lastIndexOf from -2 leaves out the last character
  page: Control_Grafik/string_lastIndexOf.html
  code: 'string s = "a.b."; return s.lastIndexOf(".", -2);'
  gives: '1'
- about: lastIndexOf searches backward from its start
  page: Control_Grafik/string_lastIndexOf.html
  code: 'string s = "a.b."; return s.lastIndexOf(".", 0);'
  gives: '-1'
- about: lastIndexOf can ignore case
  page: Control_Grafik/string_lastIndexOf.html
  code: 'string s = "lib/Lib/x"; return s.lastIndexOf("LIB", -1, string::CaseInsensitive);'
  gives: '4'
- about: insert puts text before an index
  page: Control_Grafik/string_insert.html
  code: 'string s = "pp"; s.insert(1, "um"); return s;'
  gives: '"pump"'
- about: insert at the length succeeds
  page: Control_Grafik/string_insert.html
  code: 'string s = "pump"; return s.insert(4, "s");'
  gives: '0'
- about: insert beyond the length fails
  page: Control_Grafik/string_insert.html
  code: 'string s = "pump"; return s.insert(5, "s");'
  gives: '-1'
- about: insert at a negative index fails
  page: Control_Grafik/string_insert.html
  code: 'string s = "pump"; return s.insert(-1, "s");'
  gives: '-1'
- about: split gives a vector, which counts from 0
  page: Control_Grafik/string_split.html
  code: 'string s = "a::b"; return s.split("::")[0];'
  gives: '"a"'
- about: split keeps empty parts by default
  page: Control_Grafik/string_split.html
  code: 'string s = "a,,b,"; return s.split(",").count();'
  gives: '4'
- about: split can be told to keep empty parts
  page: Control_Grafik/string_split.html
  code: 'string s = "a,,b,"; return s.split(",", string::KeepEmptyParts).count();'
  gives: '4'
- about: split can skip empty parts
  page: Control_Grafik/string_split.html
  code: 'string s = "a,,b,"; return s.split(",", string::SkipEmptyParts).count();'
  gives: '2'
- about: split without a match gives the whole string
  page: Control_Grafik/string_split.html
  code: 'string s = "pump"; return s.split(",").at(0);'
  gives: '"pump"'
- about: endsWith can ignore case
  page: Control_Grafik/string_endsWith.html
  code: 'string s = "Valve"; return s.endsWith("VE", string::CaseInsensitive);'
  gives: 'true'
