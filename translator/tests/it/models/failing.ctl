// Each way for a test case to fail, after one that passes.

#uses "classes/oaTest/OaTest"

class Failing : OaTest
{
  public dyn_string getAllTestCaseIds()
  {
    return makeDynString("passes", "differs", "throws", "is unknown");
  }

  protected int startTestCase(const string name)
  {
    switch (name)
    {
      case "passes": return assertBetween(2, 1, 3);
      case "differs": assertEqual("a", "b", "letters"); return 0;
      case "throws": throw(makeError("", PRIO_SEVERE, ERR_PARAM, (int)ErrCode::UNEXPECTEDSTATE, "jammed"));
    }
    return -1;
  }
};

main()
{
  Failing tests;
  tests.startAll();
  oaUnitAssertGreater("plain", 1, 2);
}
