- about: an int starts as 0
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'int n; return n;'
  gives: '0'
- about: a float starts as 0
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'float x; return x;'
  gives: '0.0'
- about: a uint starts as 0
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'uint n; return n;'
  gives: '0u'
- about: a string starts empty
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'string s; return s;'
  gives: '""'
- about: names are case sensitive
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'int n = 1, N = 2; return n;'
  gives: '1'
- about: a declaration may follow a statement
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'int a = 1; a++; int b = a; return b;'
  gives: '2'
- about: digits without a point are an int
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'return getTypeName(12);'
  gives: '"int"'
- about: digits with a point are a float
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'return getTypeName(12.0);'
  gives: '"float"'
- about: single quotes make a char
  page: Control_Grundlagen/Control_Grundlagen-06.html
  code: 'return getType(''x'');'
  gives: 'CHAR_VAR'
- about: if runs its branch when the test is true
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'if (2 > 1) return "then"; return "after";'
  gives: '"then"'
- about: else runs when it is false
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'if (2 < 1) return "then"; else return "else";'
  gives: '"else"'
- about: without else the next statement follows
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'if (false) return "then"; return "after";'
  gives: '"after"'
- about: else if picks the first true test
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'int n = 0; if (n > 0) return 1; else if (n < 0) return -1; else return 0;'
  gives: '0'
- about: an int other than 0 is true
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'int n = -3; if (n) return 1; return 0;'
  gives: '1'
- about: the int 0 is false
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'int n = 0; if (n) return 1; return 0;'
  gives: '0'
- about: a float other than 0 is true
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'float x = 0.25; if (x) return 1; return 0;'
  gives: '1'
- about: a uint other than 0 is true
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'uint n = 2; if (n) return 1; return 0;'
  gives: '1'
- about: a long other than 0 is true
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'long n = 2; if (n) return 1; return 0;'
  gives: '1'
- about: a pattern without bits is false
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'bit32 b; if (b) return 1; return 0;'
  gives: '0'
- about: switch picks the case with the same int
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'int n = 2; switch (n) { case 1: return "a"; case 2: return "b"; } return "";'
  gives: '"b"'
- about: switch picks the case with the same string
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'string s = "off"; switch (s) { case "on": return 1; case "off": return 2; } return 0;'
  gives: '2'
- about: a case may be an expression
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'int n = 6, k = 3; switch (n) { case k: return 1; case 2 * k: return 2; } return 0;'
  gives: '2'
- about: default runs when no case fits
  page: Control_Grundlagen/Control_Grundlagen-08.html
  code: 'switch (9) { case 1: return "a"; default: return "other"; } return "";'
  gives: '"other"'
- about: switch works on floats
  page: ControlE_R/makeError.html
  code: 'float x = 2.5; switch (x) { case 2.0: return 1; case 2.5: return 2; } return 0;'
  gives: '2'
- about: break leaves a switch
  page: GettingStarted/GettingStarted-71.html
  code: 'int n; switch (1) { case 1: n += 1; break; case 2: n += 10; } return n;'
  gives: '1'
- about: as in C, a case without break runs on
  page: GettingStarted/GettingStarted-71.html
  code: 'int n; switch (1) { case 1: n += 1; case 2: n += 10; } return n;'
  gives: '11'
- about: for repeats a given number of times
  page: GettingStarted/GettingStarted-71.html
  code: 'int sum; for (int i = 1; i <= 4; i++) sum += i; return sum;'
  gives: '10'
- about: for may not run at all
  page: GettingStarted/GettingStarted-71.html
  code: 'int runs; for (int i = 1; i <= 0; i++) runs++; return runs;'
  gives: '0'
- about: for may count down
  page: GettingStarted/GettingStarted-71.html
  code: 'string s; for (int i = 3; i >= 1; i--) s += i; return s;'
  gives: '"321"'
- about: as in C, while tests first
  page: GettingStarted/GettingStarted-71.html
  code: 'int n = 5; while (n < 5) n++; return n;'
  gives: '5'
- about: as in C, do tests last
  page: GettingStarted/GettingStarted-71.html
  code: 'int n = 5; do { n++; } while (n < 5); return n;'
  gives: '6'
- about: as in C, break leaves a loop
  page: GettingStarted/GettingStarted-71.html
  code: 'int i; for (i = 0; i < 9; i++) { if (i == 3) break; } return i;'
  gives: '3'
- about: as in C, continue skips to the next round
  page: GettingStarted/GettingStarted-71.html
  code: 'int sum; for (int i = 1; i <= 4; i++) { if (i == 2) continue; sum += i; } return sum;'
  gives: '8'
- about: a script's global is shared by its functions
  page: Control_Grundlagen/Control_Grundlagen-15.html
  with: 'int total = 3; void bump() { total++; }'
  code: 'bump(); bump(); return total;'
  gives: '5'
- about: as in C, an argument is a copy
  page: Control_Grundlagen/Control_Grundlagen-15.html
  with: 'void change(int x) { x = 2; }'
  code: 'int n = 1; change(n); return n;'
  gives: '1'
- about: as in C, a function may call itself
  page: Control_Grundlagen/Control_Grundlagen-15.html
  with: 'int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }'
  code: 'return factorial(5);'
  gives: '120'
- about: assigning to the next index makes an array grow
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_int d; d[1] = 5; d[2] = 6; return d;'
  gives: 'makeDynInt(5, 6)'
- about: an element takes the array's type
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_string d; d[1] = 5; return d[1];'
  gives: '"5"'
- about: an int in a dyn_float is a float
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_float d; d[1] = 5; return d[1];'
  gives: '5.0'
- about: elements of a dyn_anytype differ in type
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_anytype d; d[1] = 5; d[2] = "a"; d[3] = 0.5; d[4] = true; return d;'
  gives: 'makeDynAnytype(5, "a", 0.5, true)'
- about: elements of a dyn_mixed differ in type
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_mixed d; d[1] = 5; d[2] = "a"; d[3] = 0.5; d[4] = true; return d;'
  gives: 'makeDynMixed(5, "a", 0.5, true)'
- about: an element of a dyn_mixed may be an array
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_mixed d; d[1] = makeDynString("a"); return d[1];'
  gives: 'makeDynString("a")'
- about: an anytype may hold an array
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_anytype d; anytype a = d; return getType(a);'
  gives: 'DYN_ANYTYPE_VAR'
- about: an index may be a uint
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_string d = makeDynString("a", "b"); uint i = 2; return d[i];'
  gives: '"b"'
- about: index 1 is the first element of a dyn_string
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_string d = makeDynString("a", "b"); return d[1];'
  gives: '"a"'
- about: a dyn_string is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_string d; d[1] = "b"; d[2] = "b"; d[1] = "a"; return d;'
  gives: 'makeDynString("a", "b")'
- about: a dyn_dyn_string is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_string t; t[1] = makeDynString("a"); t[2] = makeDynString("a", "b"); return t[2][2];'
  gives: '"b"'
- about: a dyn_dyn_string is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_string t; t[1][1] = "a"; t[1][2] = "b"; return t[1];'
  gives: 'makeDynString("a", "b")'
- about: index 1 is the first element of a dyn_int
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_int d = makeDynInt(4, 9); return d[1];'
  gives: '4'
- about: a dyn_int is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_int d; d[1] = 9; d[2] = 9; d[1] = 4; return d;'
  gives: 'makeDynInt(4, 9)'
- about: a dyn_dyn_int is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_int t; t[1] = makeDynInt(4); t[2] = makeDynInt(4, 9); return t[2][2];'
  gives: '9'
- about: a dyn_dyn_int is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_int t; t[1][1] = 4; t[1][2] = 9; return t[1];'
  gives: 'makeDynInt(4, 9)'
- about: index 1 is the first element of a dyn_float
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_float d = makeDynFloat(0.5, 1.5); return d[1];'
  gives: '0.5'
- about: a dyn_float is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_float d; d[1] = 1.5; d[2] = 1.5; d[1] = 0.5; return d;'
  gives: 'makeDynFloat(0.5, 1.5)'
- about: a dyn_dyn_float is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_float t; t[1] = makeDynFloat(0.5); t[2] = makeDynFloat(0.5, 1.5); return t[2][2];'
  gives: '1.5'
- about: a dyn_dyn_float is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_float t; t[1][1] = 0.5; t[1][2] = 1.5; return t[1];'
  gives: 'makeDynFloat(0.5, 1.5)'
- about: index 1 is the first element of a dyn_bool
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_bool d = makeDynBool(true, false); return d[1];'
  gives: 'true'
- about: a dyn_bool is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_bool d; d[1] = false; d[2] = false; d[1] = true; return d;'
  gives: 'makeDynBool(true, false)'
- about: a dyn_dyn_bool is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_bool t; t[1] = makeDynBool(true); t[2] = makeDynBool(true, false); return t[2][2];'
  gives: 'false'
- about: a dyn_dyn_bool is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_bool t; t[1][1] = true; t[1][2] = false; return t[1];'
  gives: 'makeDynBool(true, false)'
- about: index 1 is the first element of a dyn_uint
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_uint d = makeDynUInt(4u, 9u); return d[1];'
  gives: '4u'
- about: a dyn_uint is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_uint d; d[1] = 9u; d[2] = 9u; d[1] = 4u; return d;'
  gives: 'makeDynUInt(4u, 9u)'
- about: index 1 is the first element of a dyn_long
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_long d = makeDynLong(4L, 9L); return d[1];'
  gives: '4L'
- about: a dyn_long is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_long d; d[1] = 9L; d[2] = 9L; d[1] = 4L; return d;'
  gives: 'makeDynLong(4L, 9L)'
- about: index 1 is the first element of a dyn_char
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_char d = makeDynChar(''a'', ''b''); return d[1];'
  gives: '''a'''
- about: a dyn_char is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_char d; d[1] = ''b''; d[2] = ''b''; d[1] = ''a''; return d;'
  gives: 'makeDynChar(''a'', ''b'')'
- about: index 1 is the first element of a dyn_time
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_time d = makeDynTime((time)4, (time)9); return d[1];'
  gives: '(time)4'
- about: a dyn_time is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_time d; d[1] = (time)9; d[2] = (time)9; d[1] = (time)4; return d;'
  gives: 'makeDynTime((time)4, (time)9)'
- about: index 1 is the first element of a dyn_anytype
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_anytype d = makeDynAnytype("a", "b"); return d[1];'
  gives: '"a"'
- about: a dyn_anytype is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_anytype d; d[1] = "b"; d[2] = "b"; d[1] = "a"; return d;'
  gives: 'makeDynAnytype("a", "b")'
- about: a dyn_dyn_anytype is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_anytype t; t[1] = makeDynAnytype("a"); t[2] = makeDynAnytype("a", "b"); return t[2][2];'
  gives: '"b"'
- about: a dyn_dyn_anytype is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_anytype t; t[1][1] = "a"; t[1][2] = "b"; return t[1];'
  gives: 'makeDynAnytype("a", "b")'
- about: index 1 is the first element of a dyn_mixed
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_mixed d = makeDynMixed("a", "b"); return d[1];'
  gives: '"a"'
- about: a dyn_mixed is filled by assigning to its elements
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_mixed d; d[1] = "b"; d[2] = "b"; d[1] = "a"; return d;'
  gives: 'makeDynMixed("a", "b")'
- about: a dyn_dyn_mixed is indexed by row, then by column
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_mixed t; t[1] = makeDynMixed("a"); t[2] = makeDynMixed("a", "b"); return t[2][2];'
  gives: '"b"'
- about: a dyn_dyn_mixed is filled cell by cell
  page: Control_Grundlagen/data_type_details.html
  code: 'dyn_dyn_mixed t; t[1][1] = "a"; t[1][2] = "b"; return t[1];'
  gives: 'makeDynMixed("a", "b")'
- about: an element of a dyn_anytype may be an array
  page: ControlA_D/dynAppend.html
  code: 'dyn_anytype d; d[1] = makeDynString("a"); return d[1];'
  gives: 'makeDynString("a")'
- about: a struct's members are public
  page: Control_Grundlagen/object_oriented_scripting.html
  with: 'struct Tag { string name; };'
  code: 'Tag t; t.name = "p1"; return t.name;'
  gives: '"p1"'
- about: a method changes a private member
  page: Control_Grundlagen/object_oriented_scripting.html
  with: 'class Lamp { public void turnOn() { now = 9; } public int level() { return now; } int now; };'
  code: 'Lamp l; l.turnOn(); return l.level();'
  gives: '9'
- about: each instance has its own members
  page: Control_Grundlagen/object_oriented_scripting.html
  with: 'struct Tag { string name; };'
  code: 'Tag a, b; a.name = "p1"; return b.name;'
  gives: '""'
- about: a derived class reaches protected members
  page: Control_Grundlagen/object_oriented_scripting.html
  with: 'class Base { protected int n = 4; }; class Child : Base { public int read() { return n; } };'
  code: 'Child c; return c.read();'
  gives: '4'
- about: enum items count from 0
  page: ControlE_R/enumValues.html
  with: 'enum Mode { Off, Hand, Auto };'
  code: 'mapping m = enumValues("Mode"); return m["Auto"];'
  gives: '2'
- about: a built-in is called by name
  page: ControlA_D/callFunction.html
  code: 'int n = callFunction("strlen", "abc"); return n;'
  gives: '3'
- about: a script's function is called by name
  page: ControlA_D/callFunction.html
  with: 'int twice(int n) { return 2 * n; }'
  code: 'int n = callFunction("twice", 4); return n;'
  gives: '8'
- about: the script's main gets the arguments and gives the result
  page: ControlE_R/evalScript.html
  code: 'int n; evalScript(n, "int main(int a) { return a + 1; }", makeDynString(), 4); return n;'
  gives: '5'
