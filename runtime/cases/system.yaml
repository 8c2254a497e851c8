# The models of the clock, the manager and the operating system.
- about: the variable exists afterwards
  page: ControlA_D/addGlobal.html
  facts: {'sp_system["global count"]': 'false'}
  code: 'int status = addGlobal("count", INT_VAR); return makeDynInt(status, globalExists("count"));'
  gives: 'makeDynInt(0, 1)'
- about: what is available is acquired, with the result 0
  page: ControlS_Z/semAcquire.html
  code: 'semRelease("s"); return semAcquire("s", 1, 1);'
  gives: '0'
- about: a timeout of 0 only checks, and gives 1
  page: ControlS_Z/semAcquire.html
  code: 'return semAcquire("s", 1, 0);'
  gives: '1'
- about: a negative count is an error
  page: ControlS_Z/semAcquire.html
  code: 'return semAcquire("s", -1);'
  gives: '-1'
- about: a thread that does not exist is an error
  page: ControlS_Z/waitThread.html
  code: 'return waitThread(40, false);'
  gives: '-1'
- about: a thread cannot stop itself
  page: ControlS_Z/stopThread.html
  with: 'int status; void stop() { status = stopThread(getThreadId(), false); }'
  code: 'return waitThread(startThread("stop")) + status;'
  gives: '-1'
- about: a script starts with the function and the arguments given
  page: ControlS_Z/startScript.html
  code: 'startScript("f(int n) { semRelease($name, n); }", makeDynString("$name:s"), "f", makeDynAnytype(2)); delay(1); return semAvailable("s");'
  gives: '2'
- about: a syntax error can be retrieved
  page: ControlA_D/checkScript.html
  code: 'return !checkScript("main( {") && dynlen(getLastError()) > 0;'
  gives: 'true'
- about: no user needs no password
  page: ControlS_Z/setUserId.html
  facts: {}
  code: 'return setUserId(DEFAULT_USERID);'
  gives: 'true'
- about: a global that exists
  page: ControlE_R/globalExists.html
  facts: {}
  code: 'addGlobal("count", INT_VAR); return globalExists("count");'
  gives: 'true'
- about: a global that does not exist
  page: ControlE_R/globalExists.html
  facts: {'sp_system["global count"]': 'false'}
  code: 'return globalExists("count");'
  gives: 'false'
- about: the variable is gone afterwards
  page: ControlE_R/removeGlobal.html
  facts: {}
  code: 'int status = removeGlobal("count"); return makeDynInt(status, globalExists("count"));'
  gives: 'makeDynInt(0, 0)'
- about: an error gives -1
  page: ControlE_R/removeGlobal.html
  facts: {'sp_system["global count"]': 'false'}
  code: 'return removeGlobal("count");'
  gives: '-1'
- about: a function that exists
  page: ControlE_R/isFunctionDefined.html
  with: 'void work() {}'
  facts: {}
  code: 'return isFunctionDefined("work");'
  gives: 'true'
- about: a function that does not exist
  page: ControlE_R/isFunctionDefined.html
  facts: {'sp_system["function work"]': 'false'}
  code: 'return isFunctionDefined("work");'
  gives: 'false'
- about: an error is handed on, and the script goes on
  page: ControlS_Z/throwError.html
  facts: {}
  code: 'return throwError(makeError("", PRIO_INFO, ERR_PARAM, 54));'
  gives: '0'
- about: the entry of a key
  page: ControlE_R/getCatStr.html
  facts: {'sp_system["message general OK"]': '"Fine"'}
  code: 'return getCatStr("general", "OK");'
  gives: '"Fine"'
- about: the next step comes so many seconds later
  page: ControlA_D/delay.html
  facts: {}
  code: 'time start = getCurrentTime(); delay(2); return period(getCurrentTime()) - period(start) >= 2;'
  gives: 'true'
- about: the time of the system
  page: ControlE_R/getCurrentTime.html
  facts: {'sp_clock["start"]': '(time)100'}
  code: 'return getCurrentTime();'
  gives: '(time)100'
- about: the result is the status of the program
  page: ControlS_Z/system.html
  facts: {}
  code: 'return system("true");'
  gives: '0'
- about: a program that fails gives its status
  page: ControlS_Z/system.html
  facts: {'sp_system["status of false"]': '1'}
  code: 'return system("false");'
  gives: '1'
- about: the value of a variable
  page: ControlE_R/getenv.html
  facts: {'sp_system["variable HOME"]': '"/home"'}
  code: 'return getenv("HOME");'
  gives: '"/home"'
- about: a variable that is not set gives the empty text
  page: ControlE_R/getenv.html
  facts: {}
  code: 'return getenv("NONE");'
  gives: '""'
- about: the name of the host
  page: ControlE_R/getHostname.html
  facts: {'sp_system["host"]': '"plant1"'}
  code: 'return getHostname();'
  gives: '"plant1"'
- about: a manager of type 4 is a user interface
  page: ControlE_R/myManType.html
  facts: {'sp_system["manager type"]': '4'}
  code: 'return myManType() == UI_MAN;'
  gives: 'true'
- about: the number of the own manager
  page: ControlE_R/myManNum.html
  facts: {'sp_system["manager number"]': '3'}
  code: 'return (int)myManNum();'
  gives: '3'
- about: the same as the number of the manager
  page: ControlE_R/myUiNumber.html
  facts: {'sp_system["manager number"]': '3'}
  code: 'return myUiNumber();'
  gives: '3'
- about: a project that is not redundant
  page: ControlE_R/isRedundant.html
  facts: {}
  code: 'return isRedundant();'
  gives: 'false'
- about: a redundant project
  page: ControlE_R/isRedundant.html
  facts: {'sp_system["redundant"]': 'true'}
  code: 'return isRedundant();'
  gives: 'true'
- about: an unknown name gives 65535
  page: ControlE_R/getUserId.html
  facts: {'sp_system["id of user ann"]': '65535'}
  code: 'return (int)getUserId("ann");'
  gives: '65535'
- about: without a name, the id of the current user
  page: ControlE_R/getUserId.html
  facts: {'sp_system["user"]': '0'}
  code: 'return (int)getUserId();'
  gives: '0'
- about: the name of an id
  page: ControlE_R/getUserName.html
  facts: {'sp_system["name of user 3"]': '"ann"'}
  code: 'return getUserName(3);'
  gives: '"ann"'
- about: an id without a name gives the empty text
  page: ControlE_R/getUserName.html
  facts: {'sp_system["name of user 3"]': '""'}
  code: 'return getUserName(3);'
  gives: '""'
- about: root has every permission
  page: ControlE_R/getUserPermission.html
  facts: {}
  code: 'return getUserPermission(4);'
  gives: 'true'
- about: a user without the permission
  page: ControlE_R/getUserPermission.html
  facts: {'sp_system["user"]': '3', 'sp_system["permission 4"]': 'false'}
  code: 'return getUserPermission(4);'
  gives: 'false'
