/** How many rows of a long list the overview shows. */
const PREVIEW_ROWS = 5;

/** The four questions, each answered in a card and then at length. @param {URLSearchParams} parameters */
function overviewPage(parameters) {
  const { totals, findings, failures, obstacles, explored } = report;
  const errors = fileErrors();
  const certain = report.tests_by_confidence[4];
  const missed = totals.branches - totals.branches_covered;
  const problems = [counted(failures.length, "failing test"), counted(findings.length, "finding"), counted(errors.length, "file with errors", "files with errors")]
    .filter((text) => !text.startsWith("0"));
  const next = nextStep();
  return [
    h("h1", {}, explored ? `${counted(totals.tests, "test")} for ${counted(totals.functions, "function")} in ${counted(totals.files, "file")}`
      : `A scan of ${counted(totals.functions, "function")} in ${counted(totals.files, "file")}`),
    h("div.cards", {},
      explored ? card("How much is tested?", percentOf(totals.branches_covered, totals.branches),
        `of ${counted(totals.branches, "branch", "branches")} are covered`, "#functions")
        : card("How much can be tested?", percentOf(totals.functions_translated, totals.functions), "of the functions translate", "#functions"),
      explored ? card("How far can I trust it?", percentOf(certain, sum(report.tests_by_confidence, Number)), "of the tests have confidence 1", "#classes")
        : card("How far can I trust it?", functions.length ? score(shareOf(functions, "confidence")) : "–", "is the functions' mean confidence", "#classes"),
      card("What is broken?", count(failures.length + findings.length + errors.length),
        problems.length > 1 ? problems.join(", ") : problems[0]?.replace(/^\S+ /, "") ?? "nothing was found", "#findings"),
      card("What should I do next?", next[0], next[1], next[2])),
    report.notice && h("p.notice", {}, report.notice),
    ...report.gates.map((gate) => h(gate.passed ? "p.good" : "p.bad", {},
      h("b", {}, gate.passed ? "✓ Gate passed: " : "✗ Gate missed: "), gate.detail)),

    h("h2", {}, "How much is tested"),
    explored ? aside(["functions", "branches", "lines"].map((what) => {
      const done = totals[what === "functions" ? "functions_tested" : `${what}_covered`];
      return `${count(done)} of ${count(totals[what])} ${what} (${percentOf(done, totals[what])})`;
    }).join(", "), ".") : aside("A scan looks for no tests."),
    functions.length > 0 && treemap(parameters),

    h("h2", {}, "How far it can be trusted"),
    aside("Expected results come from semipure's own runtime. A test's confidence is the product of φ, the outside evidence for each class of statement that it runs."),
    totals.tests > 0 && h("div.stack", {}, report.tests_by_confidence.map((tests, step) =>
      tests > 0 && h(`span.level-${step}`, { style: `flex: ${tests}` }))),
    totals.tests > 0 && legend(CONFIDENCE_LEVELS.map((label, step) => `${counted(report.tests_by_confidence[step], "test")} ${step % 4 ? "" : "at "}${label}`)),
    section("h3", "Where evidence is most needed", report.weakest_classes, classTable),

    h("h2", {}, "What is broken"),
    preview("Failing tests", failures, failureTable, "#findings"),
    preview("Findings", findings, findingTable, "#findings"),
    preview("Files with errors", errors, errorTable, "#findings"),
    problems.length === 0 && aside("Nothing was found."),

    h("h2", {}, "What to do next"),
    aside(!explored ? "Generate the tests with semipure run."
      : missed ? `${counted(missed, "branch is", "branches are")} not covered.` : "Every branch is covered."),
    preview("Blockers", obstacles, obstacleTable, "#blockers"),
    explored && preview("Functions that miss the most branches",
      functions.filter((entry) => entry.covered < entry.branches).sort((a, b) => b.branches - b.covered - a.branches + a.covered),
      functionTable, "#functions?show=partly"),
  ];
}

/** The most useful thing to do: a verb, its object and where it leads. */
function nextStep() {
  const { totals, findings, failures, obstacles } = report;
  if (!report.explored) return ["Run", "semipure run writes the tests"];
  if (failures.length) return ["Decide", `on ${counted(failures.length, "failing test")}`, "#findings"];
  if (findings.length) return ["Review", `${inWords(findings[0].kind)} in ${findings[0].function}`, address("file", { file: findings[0].file, line: findings[0].line })];
  if (obstacles.length) return ["Unblock", `${counted(obstacles[0].branches, "branch", "branches")} behind ${obstacles[0].name}`, "#blockers"];
  if (report.tests_by_confidence[4] < totals.tests) return ["Calibrate", "semipure calibrate gathers evidence", "#classes"];
  return ["Commit", "the suite, and run semipure check in CI"];
}

/** @template T @param {string} title @param {T[]} rows @param {(rows: T[]) => Child} draw @param {string} href */
function preview(title, rows, draw, href) {
  return section("h3", title, rows, () => h("div", {}, draw(rows.slice(0, PREVIEW_ROWS)),
    rows.length > PREVIEW_ROWS && h("p", {}, h("a", { href }, `All ${count(rows.length)} →`))));
}
