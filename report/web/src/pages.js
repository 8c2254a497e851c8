/** @type {Record<string, [string, (entry: FunctionEntry) => boolean]>} */
const FUNCTION_FILTERS = {
  all: ["All", () => true],
  untested: ["Without a test", (entry) => entry.tests === 0],
  partly: ["Missing branches", (entry) => entry.covered < entry.branches],
  doubtful: ["Confidence below 1", (entry) => entry.confidence < 1],
};

/** @param {URLSearchParams} parameters */
function functionsPage(parameters) {
  const obstacle = report.obstacles.find(({ kind, name }) => kind === parameters.get("kind") && name === parameters.get("blocker"));
  if (obstacle) {
    return [h("h1", {}, `Blocked by ${obstacle.name}`), aside(prose(obstacle.remedy)), functionTable(obstacle.functions.map((at) => functions[at]))];
  }
  const filters = Object.entries(FUNCTION_FILTERS);
  const [chosen, [, accepts]] = filters.find(([key]) => key === parameters.get("show")) ?? filters[0];
  const buttons = filters.flatMap(([show, [title]]) => [" ", h("button",
    { id: `show-${show}`, "aria-pressed": show === chosen, onclick: () => (location.hash = address("functions", { show })) }, title)]);
  return [h("h1", {}, "Functions"), h("p", {}, buttons), functionTable(functions.filter(accepts))];
}

function findingsPage() {
  const encrypted = report.files.filter((file) => file.encrypted);
  return [
    h("h1", {}, "Findings"),
    aside(report.findings.length ? "A finding is an input that makes a function fail on semipure's runtime, or a branch that no input reaches. Plausibility, from 0 to 100, says how likely a real caller is to meet it."
      : "No input was found that makes a function fail."),
    section("h2", "Failing tests", report.failures, failureTable),
    section("h2", "Faults in the code", report.findings, findingTable),
    section("h2", "Files with errors", fileErrors(), errorTable),
    section("h2", "Encrypted files", encrypted, (rows) => table(rows, [{ title: "File", cell: (row) => row.path }])),
  ];
}

async function blockersPage() {
  /** @type {Catalogues} */
  const { limitations, name_choices, dropped_tests } = await load("catalogues");
  const titles = {
    unsupported: "Unsupported constructs", undefined: "Names that nothing defines",
    unmodelled: "Built-ins without a model", assumed: "Assumed behaviour",
  };
  return [
    h("h1", {}, "Blockers"),
    aside(report.obstacles.length ? "What stands between the search and the branches that no test covers." : "Nothing blocked the search."),
    report.obstacles.length > 0 && obstacleTable(report.obstacles),
    ...Object.entries(titles).map(([key, title]) => section("h2", title, limitations[key], (rows) => table(rows, [
      { title: "What", order: (row) => row.name, cell: (row) => code(row.name) },
      numberColumn("Functions", (row) => row.functions),
      { title: "For example", cell: (row) => row.file && fileLink(row.file, row.line) },
    ], (row) => row.name))),
    section("h2", "Names with several definitions", name_choices, (rows) => table(rows, [
      { title: "Name", order: (row) => row.name, cell: (row) => [code(row.name), h("small", {}, `used in ${row.file}`)] },
      { title: "Taken from", cell: (row) => [row.chosen, h("small", {}, row.reason)] },
    ], (row) => `${row.name} ${row.file} ${row.chosen}`)),
    section("h2", "Tests that were dropped", dropped_tests, (rows) => table(rows, [
      { title: "Test", cell: (row) => [functionLink({ file: row.file, name: row.function }), h("small", {}, row.test)] },
      { title: "Reason", order: (row) => row.reason, cell: (row) => row.reason },
    ], (row) => `${row.function} ${row.file} ${row.reason}`)),
  ];
}

async function classesPage() {
  /** @type {Catalogues} */
  const { operations, statements } = await load("catalogues");
  /** @param {string} title @param {Catalogue} catalogue */
  const part = (title, catalogue) => section("h2", title, catalogue.classes, (rows) => h("div", {},
    aside(`${count(catalogue.covering_90)} of ${counted(catalogue.count, "class", "classes")} make up 90% of all uses.`), classTable(rows)));
  return [
    h("h1", {}, "Classes"),
    aside("A class is code with its names and values taken out: ", code("b = b + 2"), " is ", code("int = int + int"),
      ". Its φ is the share of outside cases on which semipure's runtime gives the reference's result, and 0 if there are none."),
    report.notice && h("p.notice", {}, report.notice),
    part("Operations", operations),
    part("Statements", statements),
  ];
}

function changesPage() {
  const { changes, totals } = report;
  if (!changes) return [h("h1", {}, "Changes"), aside("There was no earlier run of the same kind in this output folder.")];
  const figures = { tests: "Tests", functions_tested: "Functions tested", branches_covered: "Branches covered", lines_covered: "Lines covered" };
  const lists = [
    section("h2", "New findings", report.findings.filter((finding) => finding.new), findingTable),
    section("h2", "Findings that are gone", changes.findings_gone ?? [], findingTable),
    section("h2", "Functions", changes.functions ?? [], changeTable),
  ];
  return [
    h("h1", {}, "Changes since the last run"),
    h("div.cards", {}, Object.entries(figures).map(([key, title]) =>
      card(title, count(totals[key]), transition([changes.before[key], totals[key]], count)))),
    ...(lists.some(Boolean) ? lists : [aside("No function and no finding has changed.")]),
  ];
}

/** @param {URLSearchParams} parameters */
async function filePage(parameters) {
  const { file, source, results } = await loadFile(parameters.get("file"));
  const own = functions.filter((entry) => entry.file === file.path);
  return [
    h("h1", {}, file.path),
    ...file.errors.slice(0, PREVIEW_ROWS).map((error) => h("p.bad", {}, error.line ? `Line ${error.line}: ${error.message}` : error.message)),
    section("h2", "Functions", own, (rows) => functionTable(rows, false)),
    section("h2", "Source", source, (rows) => listing(rows, file, results, Number(parameters.get("line")))),
  ];
}

/** @param {URLSearchParams} parameters */
async function functionPage(parameters) {
  const { file, source, results } = await loadFile(parameters.get("file"));
  const namesakes = results.functions.filter((result) => result.name === parameters.get("name"));
  const result = namesakes.find(({ line }) => line === Number(parameters.get("at"))) ?? namesakes[0];
  if (!result) throw new Error(`${file.path} has no function ${parameters.get("name")}.`);
  const entry = functions.filter((entry) => entry.file === file.path)[results.functions.indexOf(result)];
  const isOwn = (/** @type {number} */ line) => line >= result.line && line <= (result.last_line ?? result.line);
  const excerpt = source.filter(([line]) => isOwn(line));
  const twin = twinDiff(excerpt);
  return [
    h("h1", {}, result.name),
    aside(fileLink(file.path, result.line)),
    h("div.cards", {},
      card("Tests", count(entry.tests), `${count(entry.linesCovered)} of ${counted(entry.lines, "line")} run`),
      card("Coverage", percent(coverage(entry)), `${count(entry.covered)} of ${counted(entry.branches, "branch", "branches")}`),
      card("Confidence", score(entry.confidence), basisOf(result))),
    entry.confidence === 1 && result.cases?.every((test) => test.confidence < 1) && h("p.notice", {},
      `Its own statements have evidence, but none of its tests scores 1. They rest on ${result.weakest_class}.`),
    result.reason && h("p.notice", {}, prose(result.reason)),
    result.timed_out && h("p.notice", {}, "The clock cut the search short, so another run may find other tests."),
    section("h2", "Findings", report.findings.filter((finding) => finding.file === file.path && isOwn(finding.line)), findingTable),
    section("h2", "Inputs and results", result.cases ?? [], testTable),
    section("h2", "Blockers", result.blockers, (rows) => table(rows, [
      { title: "Blocker", cell: (row) => [code(row.name), h("small", {}, `${inWords(row.kind)}, line ${row.line}`)] },
      { title: "Remedy", cell: (row) => h("div", {}, prose(row.remedy), row.skeleton ? h("pre", {}, row.skeleton) : "") },
      numberColumn("Branches behind it", (row) => row.branches),
    ])),
    section("h2", "Source", excerpt, (rows) => listing(rows, file, results)),
    h("h2", {}, "Twin"),
    aside(!twin ? "It needs no twin." : "The tests call this copy, which never touches a live system.",
      twin && result.dependencies && ` Its further inputs are ${result.dependencies.join(", ")}.`),
    twin,
  ];
}
