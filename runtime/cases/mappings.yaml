- about: without arguments it is empty
  page: ControlE_R/makeMapping.html
  code: 'return mappinglen(makeMapping());'
  gives: '0'
- about: arguments pair up
  page: ControlE_R/makeMapping.html
  of: ['makeMapping', 'mapping[']
  code: 'mapping m = makeMapping("a", 1, "b", 2); return m["b"];'
  gives: '2'
- about: keys may be numbers
  page: ControlE_R/makeMapping.html
  of: ['makeMapping', 'mapping[']
  code: 'mapping m = makeMapping(7, "seven"); return m[7];'
  gives: '"seven"'
- about: strings on both sides
  page: ControlE_R/makeMapping.html
  of: ['makeMapping', 'mapping[']
  code: 'mapping m = makeMapping("a", "x"); return m["a"];'
  gives: '"x"'
- about: a new mapping is empty
  page: ControlE_R/mappinglen.html
  code: 'mapping m; return mappinglen(m);'
  gives: '0'
- about: each new key adds one
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = 1; m["b"] = 1; return mappinglen(m);'
  gives: '2'
- about: a known key adds none
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = 1; m["a"] = 2; return mappinglen(m);'
  gives: '1'
- about: keys of several types mix
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = "x"; m[2] = "y"; m[3] = 4; return mappinglen(m);'
  gives: '3'
- about: a stored float is found by its key
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = 2.5; return m["a"];'
  gives: '2.5'
- about: a stored bool is found by its key
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = true; return m["a"];'
  gives: 'true'
- about: a stored array is found by its key
  page: ControlE_R/mappinglen.html
  code: 'mapping m; m["a"] = makeDynString("x"); return m["a"];'
  gives: 'makeDynString("x")'
- about: a stored key
  page: ControlE_R/mappingHasKey.html
  code: 'return mappingHasKey(makeMapping("a", 1), "a");'
  gives: 'true'
- about: another key
  page: ControlE_R/mappingHasKey.html
  code: 'return mappingHasKey(makeMapping("a", 1), "b");'
  gives: 'false'
- about: a value is no key
  page: ControlE_R/mappingHasKey.html
  code: 'return mappingHasKey(makeMapping("a", "b"), "b");'
  gives: 'false'
- about: a number as key
  page: ControlE_R/mappingHasKey.html
  code: 'return mappingHasKey(makeMapping(3, "x"), 3);'
  gives: 'true'
- about: an empty mapping has no key
  page: ControlE_R/mappingHasKey.html
  code: 'mapping m; return mappingHasKey(m, "");'
  gives: 'false'
- about: the keys come as a dyn_anytype
  page: ControlE_R/mappingKeys.html
  code: 'return mappingKeys(makeMapping("a", 1));'
  gives: 'makeDynAnytype("a")'
- about: an empty mapping has none
  page: ControlE_R/mappingKeys.html
  code: 'mapping m; return mappingKeys(m);'
  gives: 'makeDynAnytype()'
- about: the only key
  page: ControlE_R/mappingGetKey.html
  code: 'return mappingGetKey(makeMapping("a", 5), 1);'
  gives: '"a"'
- about: the only value
  page: ControlE_R/mappingGetValue.html
  code: 'return mappingGetValue(makeMapping("a", 5), 1);'
  gives: '5'
- about: only that entry goes
  page: ControlE_R/mappingRemove.html
  code: 'mapping m = makeMapping("a", 1, "b", 2); mappingRemove(m, "a"); return m;'
  gives: 'makeMapping("b", 2)'
- about: success gives 0
  page: ControlE_R/mappingRemove.html
  code: 'mapping m = makeMapping(1, 2); return mappingRemove(m, 1);'
  gives: '0'
- about: all entries go
  page: ControlE_R/mappingClear.html
  code: 'mapping m = makeMapping("a", 1); mappingClear(m); return mappinglen(m);'
  gives: '0'
- about: success gives 0
  page: ControlE_R/mappingClear.html
  code: 'mapping m; return mappingClear(m);'
  gives: '0'
- about: a known key gives its value
  page: Control_Grafik/mapping_value.html
  code: 'mapping m = makeMapping("a", 1); return m.value("a");'
  gives: '1'
- about: a missing key gives the default
  page: Control_Grafik/mapping_value.html
  code: 'mapping m; return m.value("a", "none");'
  gives: '"none"'
- about: a known key ignores the default
  page: Control_Grafik/mapping_value.html
  code: 'mapping m = makeMapping("a", 1); return m.value("a", 9);'
  gives: '1'
- about: the default is an empty anytype
  page: Control_Grafik/mapping_value.html
  code: 'mapping m; return getType(m.value("a"));'
  gives: 'ANYTYPE_VAR'
- about: a new key is added
  page: Control_Grafik/mapping_insert.html
  code: 'mapping m; m.insert("a", 1); return m;'
  gives: 'makeMapping("a", 1)'
- about: a known key gets the new value
  page: Control_Grafik/mapping_insert.html
  code: 'mapping m = makeMapping("a", "x"); m.insert("a", "y"); return m;'
  gives: 'makeMapping("a", "y")'
- about: count is the number of keys
  page: Control_Grafik/mapping_count.html
  code: 'mapping m = makeMapping("a", 1, "b", 1); return m.count();'
  gives: '2'
- about: the entries of both end up in the first
  page: Control_Grafik/mapping_merge.html
  code: 'mapping m = makeMapping("a", 1); m.merge(makeMapping("b", 2)); return m;'
  gives: 'makeMapping("a", 1, "b", 2)'
- about: contains finds a key
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.contains']
  code: 'mapping m = makeMapping("a", 1); return m.contains("a");'
  gives: 'true'
- about: contains misses a number
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.contains']
  code: 'mapping m = makeMapping(1, 2); return m.contains(2);'
  gives: 'false'
- about: a new mapping is empty
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.isEmpty']
  code: 'mapping m; return m.isEmpty();'
  gives: 'true'
- about: clear empties
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.clear']
  code: 'mapping m = makeMapping("a", 1); m.clear(); return m.count();'
  gives: '0'
- about: keys lists the keys
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.keys']
  code: 'mapping m = makeMapping("a", 1); return m.keys().first();'
  gives: '"a"'
- about: values lists the values
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.values']
  code: 'mapping m = makeMapping("a", 1); return m.values().first();'
  gives: '1'
- about: merged leaves the original alone
  page: Control_Grundlagen/Control_Grundlagen-45.html
  of: ['mapping.merged']
  code: 'mapping m = makeMapping("a", 1); mapping n = m.merged(makeMapping("b", 2)); return makeDynInt(m.count(), n.count());'
  gives: 'makeDynInt(1, 2)'
