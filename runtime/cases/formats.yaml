- about: the result is the number of characters
  page: ControlS_Z/sprintf.html
  code: 'string s; return sprintf(s, "%d", 4711);'
  gives: '4'
- about: the old content is replaced
  page: ControlS_Z/sprintf.html
  code: 'string s = "old text"; sprintf(s, "new"); return s;'
  gives: '"new"'
- about: two decimals in six places
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%6.2f", 3.14159); return s;'
  gives: '"  3.14"'
- about: the last decimal is rounded
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%.1f", 2.46); return s;'
  gives: '"2.5"'
- about: a width never cuts a float
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%4.2f", 12345.678); return s;'
  gives: '"12345.68"'
- about: a blank keeps room for the sign
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "% .1f", 2.0); return s;'
  gives: '" 2.0"'
- about: a plus shows the sign
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%+.1f", 2.0); return s;'
  gives: '"+2.0"'
- about: a negative number keeps its minus
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%+.1f", -2.0); return s;'
  gives: '"-2.0"'
- about: zeros fill the front
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%07.2f", 1.5); return s;'
  gives: '"0001.50"'
- about: a minus aligns left
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%-6.1f|", 1.5); return s;'
  gives: '"1.5   |"'
- about: an integer is aligned right
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%5d", 42); return s;'
  gives: '"   42"'
- about: a width never cuts an integer
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%2d", 12345); return s;'
  gives: '"12345"'
- about: zeros fill an integer
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%03d", 7); return s;'
  gives: '"007"'
- about: a string is aligned left
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%-5s|", "ab"); return s;'
  gives: '"ab   |"'
- about: a precision cuts a string
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "%5.2s", "abcdef"); return s;'
  gives: '"   ab"'
- about: a string as it is
  page: ControlS_Z/sprintf.html
  code: 'string s; sprintf(s, "<%s>", "ab"); return s;'
  gives: '"<ab>"'
- about: plain characters are copied
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "level high"); return s;'
  gives: '"level high"'
- about: values are taken in order
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%s=%d", "n", -3); return s;'
  gives: '"n=-3"'
- about: two strings
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%s.%s", "dp", "el"); return s;'
  gives: '"dp.el"'
- about: two integers
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%02d:%02d", 7, 5); return s;'
  gives: '"07:05"'
- about: three integers
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%d-%d-%d", 1, 2, 3); return s;'
  gives: '"1-2-3"'
- about: octal has no leading zero
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%o", 64); return s;'
  gives: '"100"'
- about: the alternative octal has one
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%#o", 64); return s;'
  gives: '"0100"'
- about: hexadecimal has no prefix
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%x", 255); return s;'
  gives: '"ff"'
- about: an unsigned number
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%u", 4000000000u); return s;'
  gives: '"4000000000"'
- about: a plus wins over a blank
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "% +d", 5); return s;'
  gives: '"+5"'
- about: a point alone means no decimals
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%.f", 7.2); return s;'
  gives: '"7"'
- about: an exponent with two decimals
  page: ControlE_R/fprintf.html
  code: 'string s; sprintf(s, "%.2e", 1250.0); return s;'
  gives: '"1.25e+03"'
- about: a width counts bytes
  page: Control_Grundlagen/Control_Grundlagen-29.html
  code: 'string s; sprintf(s, "%3s", "é"); return s;'
  gives: '" é"'
- about: it formats like sprintf
  page: ControlS_Z/uniSPrintf.html
  code: 'string s; uniSPrintf(s, "%s-%d", "a", 1); return s;'
  gives: '"a-1"'
- about: an integer is read
  page: ControlS_Z/sscanf.html
  code: 'int n; sscanf("815", "%d", n); return n;'
  gives: '815'
- about: the result counts the stored values
  page: ControlS_Z/sscanf.html
  code: 'int a, b; return sscanf("3 4", "%d %d", a, b);'
  gives: '2'
- about: a float is read
  page: ControlS_Z/sscanf.html
  code: 'float x; sscanf("2.75", "%f", x); return x;'
  gives: '2.75'
- about: an empty input gives EOF
  page: ControlS_Z/sscanf.html
  code: 'int n; return sscanf("", "%d", n);'
  gives: '-1'
- about: a text that does not fit stores nothing
  page: ControlS_Z/sscanf.html
  code: 'int n; return sscanf("abc", "%d", n);'
  gives: '0'
- about: a variable that is not reached keeps its value
  page: ControlS_Z/sscanf.html
  code: 'int a, b = 9; sscanf("3", "%d %d", a, b); return b;'
  gives: '9'
- about: '%i is invalid and stops the scan'
  page: ControlS_Z/sscanf.html
  code: 'int a, b; return sscanf("3 4", "%d %i", a, b);'
  gives: '1'
- about: a star reads without storing
  page: ControlS_Z/sscanf.html
  code: 'int n; sscanf("3 4", "%*d %d", n); return n;'
  gives: '4'
- about: a sign is part of an integer
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("-12", "%d", n); return n;'
  gives: '-12'
- about: leading blanks are skipped
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("  12", "%d", n); return n;'
  gives: '12'
- about: plain characters must match
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("ch07", "ch%d", n); return n;'
  gives: '7'
- about: other characters stop the scan
  page: ControlE_R/fscanf.html
  code: 'int n; return sscanf("bd07", "ch%d", n);'
  gives: '0'
- about: a width limits the field
  page: ControlE_R/fscanf.html
  code: 'int a, b; sscanf("1234", "%2d%d", a, b); return makeDynInt(a, b);'
  gives: 'makeDynInt(12, 34)'
- about: hexadecimal without a prefix
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("ff", "%x", n); return n;'
  gives: '255'
- about: hexadecimal with a prefix
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("0x1A", "%x", n); return n;'
  gives: '26'
- about: octal
  page: ControlE_R/fscanf.html
  code: 'int n; sscanf("017", "%o", n); return n;'
  gives: '15'
- about: an unsigned number
  page: ControlE_R/fscanf.html
  code: 'uint n; sscanf("4000000000", "%u", n); return n;'
  gives: '4000000000u'
- about: a long number
  page: ControlE_R/fscanf.html
  code: 'long n; sscanf("5000000000", "%ld", n); return n;'
  gives: '5000000000L'
- about: a float with an exponent
  page: ControlE_R/fscanf.html
  code: 'float x; sscanf("-1.5e2", "%e", x); return x;'
  gives: '-150.0'
- about: a string ends at white space
  page: ControlE_R/fscanf.html
  code: 'string s; sscanf("feed pump", "%s", s); return s;'
  gives: '"feed"'
- about: a set takes the longest run
  page: ControlE_R/fscanf.html
  code: 'string s; sscanf("abbac", "%[ab]", s); return s;'
  gives: '"abba"'
- about: a negated set stops at its members
  page: ControlE_R/fscanf.html
  code: 'string k, v; sscanf("k=v", "%[^=]=%s", k, v); return k + v;'
  gives: '"kv"'
- about: a set may have ranges
  page: ControlE_R/fscanf.html
  code: 'string s; int n; sscanf("tank7", "%[a-z]%d", s, n); return s + n;'
  gives: '"tank7"'
- about: a doubled percent sign is a plain one
  page: ControlE_R/fscanf.html
  code: 'int a, b; return sscanf("5%6", "%d%%%d", a, b);'
  gives: '2'
- about: fill repeats its text and cuts it
  page: ControlS_Z/strexpand.html
  code: 'return strexpand("\\fill{-=}", 5);'
  gives: '"-=-=-"'
- about: left pads on the right
  page: ControlS_Z/strexpand.html
  code: 'return strexpand("\\left{ab}", 4);'
  gives: '"ab  "'
- about: right pads on the left
  page: ControlS_Z/strexpand.html
  code: 'return strexpand("\\right{ab}", 4);'
  gives: '"  ab"'
- about: center pads both sides
  page: ControlS_Z/strexpand.html
  code: 'return strexpand("\\center{ab}", 6);'
  gives: '"  ab  "'
- about: right pads on the left
  page: ControlS_Z/uniStrExpand.html
  code: 'return uniStrExpand("\\right{ab}", 3);'
  gives: '" ab"'
- about: a float with its unit
  page: ControlS_Z/strformat.html
  code: 'return strformat("\\left{%5.2 bar}", 9, 1.5);'
  gives: '" 1.50 bar"'
- about: text may stand in front
  page: ControlS_Z/strformat.html
  code: 'return strformat("\\right{p=%3.1}", 7, 2.5);'
  gives: '"  p=2.5"'
- about: without an alignment the result is empty
  page: ControlS_Z/strformat.html
  code: 'return strformat("%5.2", 9, 1.5);'
  gives: '""'
- about: a float with its unit
  page: ControlS_Z/uniStrFormat.html
  code: 'return uniStrFormat("\\left{%4.1 m}", 6, 1.5);'
  gives: '" 1.5 m"'
- about: one text gives 0
  page: ControlA_D/DebugN.html
  code: 'return DebugN("x");'
  gives: '0'
- about: several values give 0
  page: ControlA_D/DebugN.html
  code: 'return DebugN("n", 1);'
  gives: '0'
- about: two texts give 0
  page: ControlA_D/DebugN.html
  code: 'return DebugN("a", "b");'
  gives: '0'
- about: an array gives 0
  page: ControlA_D/DebugN.html
  code: 'return DebugN(makeDynString("a"));'
  gives: '0'
- about: one text gives 0
  page: ControlA_D/DebugTN.html
  code: 'return DebugTN("x");'
  gives: '0'
- about: two texts give 0
  page: ControlA_D/DebugTN.html
  code: 'return DebugTN("a", "b");'
  gives: '0'
- about: a text and a number give 0
  page: ControlA_D/DebugTN.html
  code: 'return DebugTN("n", 1);'
  gives: '0'
- about: one text gives 0
  page: ControlA_D/Debug.html
  code: 'return Debug("x");'
  gives: '0'
- about: a flag that is not set is no error
  page: ControlA_D/DebugFN.html
  code: 'return DebugFN("quiet", "x");'
  gives: '0'
- about: a flag that is not set is no error
  page: ControlA_D/DebugFTN.html
  code: 'return DebugFTN("quiet", "x");'
  gives: '0'
