- about: the last name of a path
  page: ControlA_D/baseName.html
  code: 'return baseName("/opt/plant/config.txt");'
  gives: '"config.txt"'
- about: a path is not checked
  page: ControlE_R/nameCheck.html
  code: 'string name = "a/b"; return nameCheck(name, NAMETYPE_PATH);'
  gives: '0'
- about: final slashes are ignored
  page: ControlA_D/baseName.html
  code: 'return baseName("/opt//plant//");'
  gives: '"plant"'
- about: a bare name is its own last part
  page: ControlA_D/baseName.html
  code: 'return baseName("config");'
  gives: '"config"'
- about: the text after the dot
  page: ControlE_R/getExt.html
  code: 'return getExt("trend.csv");'
  gives: '"csv"'
- about: of a whole path
  page: ControlE_R/getExt.html
  code: 'return getExt("/data/trend.csv");'
  gives: '"csv"'
- about: the extension goes with its dot
  page: ControlA_D/delExt.html
  code: 'return delExt("trend.csv");'
  gives: '"trend"'
- about: a name without one stays
  page: ControlA_D/delExt.html
  code: 'return delExt("trend");'
  gives: '"trend"'
- about: backslashes become slashes
  page: ControlE_R/makeUnixPath.html
  code: 'return makeUnixPath("C:\\plant\\data");'
  gives: '"C:/plant/data"'
- about: slashes stay
  page: ControlE_R/makeUnixPath.html
  code: 'return makeUnixPath("/plant/data");'
  gives: '"/plant/data"'
- about: a bare name is the same everywhere
  page: ControlE_R/makeNativePath.html
  code: 'return makeNativePath("data");'
  gives: '"data"'
- about: letters, digits and underscores are legal
  page: ControlA_D/dpIsLegalName.html
  code: 'return dpIsLegalName("Pump_7");'
  gives: 'true'
- about: a blank is not
  page: ControlA_D/dpIsLegalName.html
  code: 'return dpIsLegalName("Pump 7");'
  gives: 'false'
- about: a star is not
  page: ControlA_D/dpIsLegalName.html
  code: 'return dpIsLegalName("Pump*");'
  gives: 'false'
- about: a legal datapoint name gives 0
  page: ControlE_R/nameCheck.html
  code: 'string s = "Pump_7"; return nameCheck(s, NAMETYPE_DP);'
  gives: '0'
- about: a dollar sign is forbidden in it
  page: ControlE_R/nameCheck.html
  code: 'string s = "Pump$"; return nameCheck(s, NAMETYPE_DP);'
  gives: '-1'
- about: so is a dot
  page: ControlE_R/nameCheck.html
  code: 'string s = "a.b"; return nameCheck(s, NAMETYPE_DP);'
  gives: '-1'
- about: a project name may have a dot
  page: ControlE_R/nameCheck.html
  code: 'string s = "a.b"; return nameCheck(s, NAMETYPE_PROJ);'
  gives: '0'
- about: but no slash
  page: ControlE_R/nameCheck.html
  code: 'string s = "a/b"; return nameCheck(s, NAMETYPE_PROJ);'
  gives: '-1'
- about: the corrected name is legal
  page: ControlE_R/nameCheck.html
  code: 'string s = "a;b"; nameCheck(s, NAMETYPE_DP); return nameCheck(s, NAMETYPE_DP);'
  gives: '0'
- about: letters, digits and underscores pass
  page: ControlA_D/dpNameCheck.html
  code: 'string s = "Pump_7"; return dpNameCheck(s);'
  gives: 'true'
- about: a percent sign does not
  page: ControlA_D/dpNameCheck.html
  code: 'string s = "Pump%"; return dpNameCheck(s);'
  gives: 'false'
