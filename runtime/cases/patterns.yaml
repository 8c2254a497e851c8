- about: a star takes any run
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("pump*", "pump12");'
  gives: 'true'
- about: a star may take nothing
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("pump*", "pump");'
  gives: 'true'
- about: a lone star fits the empty string
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("*", "");'
  gives: 'true'
- about: stars on both sides
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("*.state*", "p1.state.on");'
  gives: 'true'
- about: a star gives back what the rest needs
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("*ab", "aabab");'
  gives: 'true'
- about: the whole text must fit
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("pump", "pump1");'
  gives: 'false'
- about: the start must fit too
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("ump*", "pump");'
  gives: 'false'
- about: a question mark takes one character
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("p?mp", "pump");'
  gives: 'true'
- about: a question mark does not take none
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("pump?", "pump");'
  gives: 'false'
- about: a question mark does not take two
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("p?p", "pump");'
  gives: 'false'
- about: brackets take one of their characters
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("v[123]", "v2");'
  gives: 'true'
- about: brackets refuse others
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("v[123]", "v4");'
  gives: 'false'
- about: a star in brackets is a plain star
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("a[*]", "a*");'
  gives: 'true'
- about: a star in brackets is no wildcard
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("a[*]", "ab");'
  gives: 'false'
- about: a question mark in brackets is no wildcard
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("[?]", "x");'
  gives: 'false'
- about: a backslash makes a bracket plain
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("*\\[", "row[");'
  gives: 'true'
- about: case matters
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("PUMP*", "pump1");'
  gives: 'false'
- about: an array gives one answer each
  page: ControlE_R/patternMatch.html
  code: 'return patternMatch("a*", makeDynString("ab", "ba"));'
  gives: 'makeDynBool(true, false)'
- about: the fitting strings are kept
  page: ControlA_D/dynPatternMatch.html
  code: 'return dynPatternMatch("*1", makeDynString("p1", "p2", "v1"));'
  gives: 'makeDynString("p1", "v1")'
- about: none may fit
  page: ControlA_D/dynPatternMatch.html
  code: 'return dynPatternMatch("x*", makeDynString("p1"));'
  gives: 'makeDynString()'
- about: an empty array stays empty
  page: ControlA_D/dynPatternMatch.html
  code: 'return dynPatternMatch("*", makeDynString());'
  gives: 'makeDynString()'
- about: brackets choose
  page: ControlA_D/dynPatternMatch.html
  code: 'return dynPatternMatch("[pq]?", makeDynString("p1", "v1", "q22"));'
  gives: 'makeDynString("p1")'
- about: a result of one string joins a text as that string
  page: ControlA_D/dynPatternMatch.html
  code: 'return "got " + dynPatternMatch("v*", makeDynString("p1", "v1"));'
  gives: '"got v1"'
- about: a question mark takes a whole letter
  page: ControlS_Z/uniPatternMatch.html
  code: 'return uniPatternMatch("?t?", "été");'
  gives: 'true'
- about: another text does not fit
  page: ControlS_Z/uniPatternMatch.html
  code: 'return uniPatternMatch("é*", "ete");'
  gives: 'false'
- about: the fitting strings are kept
  page: ControlS_Z/uniDynPatternMatch.html
  code: 'return uniDynPatternMatch("?", makeDynString("é", "ab"));'
  gives: 'makeDynString("é")'
- about: a listed number
  page: ControlE_R/numberMatch.html
  code: 'return numberMatch("2, 4, 10 - 12", 4);'
  gives: 'true'
- about: a number inside a range
  page: ControlE_R/numberMatch.html
  code: 'return numberMatch("2, 4, 10 - 12", 11);'
  gives: 'true'
- about: a number between the entries
  page: ControlE_R/numberMatch.html
  code: 'return numberMatch("2, 4, 10 - 12", 3);'
  gives: 'false'
- about: a negative range
  page: ControlE_R/numberMatch.html
  code: 'return numberMatch("-8 - -4", -5);'
  gives: 'true'
- about: the sign matters
  page: ControlE_R/numberMatch.html
  code: 'return numberMatch("-8 - -4", 5);'
  gives: 'false'
- about: the position of the first match
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("[0-9]+", "tank42");'
  gives: '4'
- about: a match at the start is 0
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("^t", "tank");'
  gives: '0'
- about: no match gives -1
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("[0-9]", "tank");'
  gives: '-1'
- about: a broken expression gives -2
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("(a", "a");'
  gives: '-2'
- about: case is ignored by default
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("K", "tank");'
  gives: '3'
- about: case matters on request
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("K", "tank", makeMapping("caseSensitive", true));'
  gives: '-1'
- about: the search may start later
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("a", "banana", makeMapping("startPosition", 2));'
  gives: '3'
- about: a start of -1 is the last character
  page: ControlE_R/regexpIndex.html
  code: 'return regexpIndex("a", "banana", makeMapping("startPosition", -1));'
  gives: '5'
- about: from the last character backwards
  page: ControlE_R/regexpLastIndex.html
  code: 'return regexpLastIndex("n", "banana", makeMapping("startPosition", -1));'
  gives: '4'
- about: a broken expression gives -2
  page: ControlE_R/regexpLastIndex.html
  code: 'return regexpLastIndex("[a", "a");'
  gives: '-2'
- about: the result is the position of the match
  page: ControlE_R/regexpSplit.html
  code: 'dyn_string r; return regexpSplit("[0-9]+", "ab12", r);'
  gives: '2'
- about: matching is greedy by default
  page: ControlE_R/regexpSplit.html
  code: 'dyn_string r; regexpSplit("<.*>", "x<a><b>", r); return r;'
  gives: 'makeDynString("<a><b>")'
- about: minimal matching stops early
  page: ControlE_R/regexpSplit.html
  code: 'dyn_string r; regexpSplit("<.*>", "x<a><b>", r, makeMapping("minimal", true)); return r;'
  gives: 'makeDynString("<a>")'
- about: no match gives -1
  page: ControlE_R/regexpSplit.html
  code: 'dyn_string r; return regexpSplit("z", "ab", r);'
  gives: '-1'
- about: the result is the position of the match
  page: ControlE_R/regexpReplace.html
  code: 'string s = "ab12"; return regexpReplace("[0-9]+", s, "#");'
  gives: '2'
- about: the match is replaced
  page: ControlE_R/regexpReplace.html
  code: 'string s = "ab12"; regexpReplace("[0-9]+", s, "#"); return s;'
  gives: '"ab#"'
- about: no match gives -1
  page: ControlE_R/regexpReplace.html
  code: 'string s = "ab"; return regexpReplace("z", s, "#");'
  gives: '-1'
