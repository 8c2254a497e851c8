- about: the seconds since 1970
  page: ControlE_R/period.html
  code: 'time t; setPeriod(t, 86400); return period(t);'
  gives: '86400'
- about: milliseconds are dropped
  page: ControlE_R/period.html
  code: 'time t; setPeriod(t, 5, 900); return period(t);'
  gives: '5'
- about: the result is the new time
  page: ControlS_Z/setPeriod.html
  code: 'time t; return setPeriod(t, 90) == t;'
  gives: 'true'
- about: milliseconds are 0 by default
  page: ControlS_Z/setPeriod.html
  code: 'time t; setPeriod(t, 90); return milliSecond(t);'
  gives: '0'
- about: the part below a second
  page: ControlE_R/milliSecond.html
  code: 'time t; setPeriod(t, 90, 250); return milliSecond(t);'
  gives: '250'
- about: the part below a minute
  page: ControlS_Z/second.html
  code: 'time t; setPeriod(t, 135); return second(t);'
  gives: '15'
- about: the dotted form
  page: ControlS_Z/scanTimeUTC.html
  code: 'return period(scanTimeUTC("1970.01.02 00:00:10.000"));'
  gives: '86410'
- about: the ISO form
  page: ControlS_Z/scanTimeUTC.html
  code: 'return period(scanTimeUTC("2000-01-01T00:00:00.000Z"));'
  gives: '946684800'
- about: milliseconds are read
  page: ControlS_Z/scanTimeUTC.html
  code: 'return milliSecond(scanTimeUTC("2000-01-01T00:00:00.042Z"));'
  gives: '42'
- about: the HTTP form is in GMT
  page: ControlE_R/formatTime.html
  code: 'return formatTime("HTTP", scanTimeUTC("2000.01.01 12:30:00.000"));'
  gives: '"Sat, 01 Jan 2000 12:30:00 GMT"'
- about: the HTTP form ignores milliseconds
  page: ControlE_R/formatTime.html
  code: 'return formatTime("HTTP", scanTimeUTC("2000.01.01 12:30:00.500"), ".%03d");'
  gives: '"Sat, 01 Jan 2000 12:30:00 GMT"'
- about: the count of an alert time
  page: ControlE_R/getACount.html
  code: 'time t; return getACount(makeATime(t, 2, "tank."));'
  gives: '2'
- about: the count is changed
  page: ControlS_Z/setACount.html
  code: 'atime a; setACount(a, 5); return getACount(a);'
  gives: '5'
- about: an int adds seconds
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time t; setPeriod(t, 100); return period(t + 60);'
  gives: '160'
- about: an int takes seconds off
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time t; setPeriod(t, 7200); t -= 1800; return period(t);'
  gives: '5400'
- about: a float adds milliseconds too
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time t; t += 2.007; return makeDynInt(period(t), milliSecond(t));'
  gives: 'makeDynInt(2, 7)'
- about: a float takes milliseconds off
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time t; setPeriod(t, 2); return milliSecond(t - 0.25);'
  gives: '750'
- about: two times subtract
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time a, b; setPeriod(a, 90); setPeriod(b, 30); return period(a - b);'
  gives: '60'
- about: two times add
  page: Control_Grundlagen/Control_Grundlagen-07.html
  code: 'time a, b; setPeriod(a, 90); setPeriod(b, 30); return period(a + b);'
  gives: '120'
- about: a millisecond makes a difference
  page: Control_Grundlagen/topics/timeVar_conversion.html
  code: 'time a, b; setPeriod(a, 9, 1); setPeriod(b, 9, 2); return makeDynBool(a == b, a != b, a < b, a <= b, a > b, a >= b);'
  gives: 'makeDynBool(false, true, true, true, false, false)'
