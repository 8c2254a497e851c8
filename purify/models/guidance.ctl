// What `assume` and `assert` in the user's guidance become in a twin.

void sp_assume(bool holds)
{
  if (!holds)
    throw(makeError("", PRIO_WARNING, ERR_PARAM, 76, "an assumption does not hold"));
}

void sp_assert(bool holds, string message = "")
{
  if (!holds)
    throw(makeError("", PRIO_SEVERE, ERR_CONTROL, 54, "an assertion does not hold", message));
}
