- about: the code of an error
  page: ControlE_R/getErrorCode.html
  code: 'return getErrorCode(makeError("", PRIO_SEVERE, ERR_PARAM, 54, "note"));'
  gives: '54'
- about: of several errors the last counts
  page: ControlE_R/getErrorCode.html
  code: 'dyn_errClass e; dynAppend(e, makeError("", PRIO_INFO, ERR_PARAM, 1)); dynAppend(e, makeError("", PRIO_INFO, ERR_PARAM, 2)); return getErrorCode(e);'
  gives: '2'
- about: the priority of an error
  page: ControlE_R/getErrorPriority.html
  code: 'return getErrorPriority(makeError("", PRIO_WARNING, ERR_PARAM, 1));'
  gives: 'PRIO_WARNING'
- about: the type of an error
  page: ControlE_R/getErrorType.html
  code: 'return getErrorType(makeError("", PRIO_WARNING, ERR_SYSTEM, 1));'
  gives: 'ERR_SYSTEM'
- about: the catalog of an error
  page: ControlE_R/getErrorCatalog.html
  code: 'return getErrorCatalog(makeError("plant", PRIO_INFO, ERR_PARAM, 1));'
  gives: '"plant"'
- about: up to three notes may follow the code
  page: ControlE_R/makeError.html
  code: 'return getErrorCode(makeError("plant", PRIO_INFO, ERR_IMPL, 3, "a", "b", "c"));'
  gives: '3'
- about: the form without a catalog
  page: ControlE_R/makeError.html
  code: 'bit32 none; return getErrorCode(makeError(none, PRIO_INFO, ERR_IMPL, 29));'
  gives: '29'
- about: an error that nothing catches ends the function
  page: ControlS_Z/throw.html
  code: 'throw(makeError("", PRIO_SEVERE, ERR_IMPL, 1, "broken")); return 1;'
  throws: true
- about: an array of errors can be thrown
  page: ControlS_Z/throw.html
  code: 'dyn_errClass e; e[1] = makeError("", PRIO_SEVERE, ERR_IMPL, 1); throw(e); return 1;'
  throws: true
- about: catch sees the thrown error
  page: ControlE_R/getLastException.html
  code: 'try { throw(makeError("", PRIO_SEVERE, ERR_PARAM, 54)); } catch { return getErrorCode(getLastException()); } return 0;'
  gives: '54'
- about: the rest of try is skipped
  page: ControlE_R/getLastException.html
  code: 'string s; try { s += "a"; throw(makeError("", PRIO_SEVERE, ERR_PARAM, 54)); s += "b"; } catch { s += "c"; } finally { s += "d"; } return s;'
  gives: '"acd"'
- about: without an error catch is skipped
  page: ControlE_R/getLastException.html
  code: 'string s; try { s += "a"; } catch { s += "c"; } finally { s += "d"; } return s;'
  gives: '"ad"'
- about: finally alone does not stop an error
  page: ControlE_R/getLastException.html
  code: 'try { throw(makeError("", PRIO_SEVERE, ERR_PARAM, 54)); } finally { } return 1;'
  throws: true
- about: an error passes up from a callee
  page: ControlE_R/getLastException.html
  with: 'void fail() { throw(makeError("", PRIO_SEVERE, ERR_PARAM, 54)); }'
  code: 'try { fail(); } catch { return 1; } return 0;'
  gives: '1'
