// The oaUnit functions, for `semipure exec`. Each gives a verdict on the test case that its first argument names.
// `note` is a text, or a mapping of details.

const float sp_DEFAULT_DELTA = 0.000001;

// Returns 0 if the check passed and 1 if not.
int sp_check(string testCase, bool passed, string expectation, anytype note)
{
  string message = expectation;
  if (!passed && getType(note) != ANYTYPE_VAR && (string)note != "")
    message += ": " + (string)note;
  sp_verdict(testCase, passed, message);
  return passed ? 0 : 1;
}

string sp_shown(anytype value)
{
  return getType(value) == STRING_VAR ? "\"" + value + "\"" : (string)value;
}

// Checks `actual <relation> reference`, whose outcome is `passed`.
int sp_compare(string testCase, bool passed, anytype actual, string relation, anytype reference, anytype note)
{
  if (passed)
    return sp_check(testCase, true, "", note);
  return sp_check(testCase, false, "expected " + relation + sp_shown(reference) + ", got " + sp_shown(actual), note);
}

int oaUnitSetup(string resultFile = "", mapping options = makeMapping())
{
  return 0;
}

int oaUnitTearDown()
{
  return 0;
}

int oaUnitInfo(string testCase, anytype note = "")
{
  DebugN(testCase, note);
  return 0;
}

int oaUnitPass(string testCase, anytype note = "")
{
  return sp_check(testCase, true, "", note);
}

int oaUnitFail(string testCase, anytype note = "")
{
  return sp_check(testCase, false, "failed", note);
}

int oaUnitAbort(string testCase, anytype note = "")
{
  return sp_check(testCase, false, "aborted", note);
}

int oaUnitAssertTrue(string testCase, bool value, anytype note = "")
{
  return sp_check(testCase, value, "expected true", note);
}

int oaUnitAssertFalse(string testCase, bool value, anytype note = "")
{
  return sp_check(testCase, !value, "expected false", note);
}

// Values of different types are never equal.
int oaUnitAssertEqual(string testCase, anytype actual, anytype reference, anytype note = "")
{
  if (getType(actual) != getType(reference))
    return sp_check(testCase, false, "expected the type " + getTypeName(reference) + ", got " + getTypeName(actual), note);
  return sp_compare(testCase, actual == reference, actual, "", reference, note);
}

int oaUnitAssertNotEqual(string testCase, anytype actual, anytype reference, anytype note = "")
{
  return sp_compare(testCase, getType(actual) != getType(reference) || actual != reference, actual, "anything but ", reference, note);
}

int oaUnitAssertGreater(string testCase, anytype actual, anytype reference, anytype note = "")
{
  return sp_compare(testCase, actual > reference, actual, "more than ", reference, note);
}

int oaUnitAssertLess(string testCase, anytype actual, anytype reference, anytype note = "")
{
  return sp_compare(testCase, actual < reference, actual, "less than ", reference, note);
}

int oaUnitAssertEqualDelta(string testCase, float actual, float reference, float delta = sp_DEFAULT_DELTA,
                           anytype note = "")
{
  return sp_compare(testCase, fabs(actual - reference) <= delta, actual, "within " + delta + " of ", reference, note);
}

int oaUnitAssertNotEqualDelta(string testCase, float actual, float reference, float delta = sp_DEFAULT_DELTA,
                              anytype note = "")
{
  return sp_compare(testCase, fabs(actual - reference) > delta, actual, "beyond " + delta + " of ", reference, note);
}
