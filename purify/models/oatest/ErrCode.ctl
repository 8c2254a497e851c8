// The names of WinCC OA's standard error codes, for projects that use them without shipping the vendor's library.
// The manual shows the numbers 54 and 76 in log lines. The others, and the spelling of the names, are assumed.

enum ErrCode
{
  NOERR = 0,
  DPNOTEXISTENT = 7,
  UNEXPECTEDSTATE = 54,
  ILLEGAL_ARG = 76
};
