/** @param {FunctionEntry[]} rows */
function functionTable(rows, withFile = true) {
  return table(rows, [
    { title: "Function", order: (row) => row.name.toLowerCase(),
      cell: (row) => [functionLink(row), withFile && h("small", {}, `${row.file}:${row.line}`)] },
    numberColumn("Tests", (row) => row.tests),
    { title: "Coverage", order: coverage, cell: (row) => meter(coverage(row), percent(coverage(row))) },
    numberColumn("Branches", (row) => row.branches),
    numberColumn("Missed", (row) => row.branches - row.covered),
    { title: "Confidence", order: (row) => row.confidence, cell: (row) => meter(row.confidence, score(row.confidence)) },
  ], (row) => `${row.name} ${row.file}`);
}

/** @param {Test[]} rows */
function testTable(rows) {
  return table(rows, [
    { title: "Test", cell: (row) => [h("span", { title: row.name }, row.name.replaceAll("_", " ")), row.doubtful && tag("warn", "doubtful"),
      row.failure !== undefined && h("pre.bad", {}, `✗ failed: ${row.failure}`)] },
    { title: "Given", cell: (row) => assignments(row.inputs) },
    { title: "Expects", cell: (row) => [
      row.returns !== null && h("pre", {}, h("span.soft", {}, "returns "), h("b", {}, row.returns)),
      row.throws !== null && h("pre", {}, h("span.soft", {}, "throws "), h("b", {}, row.throws)),
      ...assignments(row.outputs)] },
    { title: "Confidence", order: (row) => row.confidence,
      cell: (row) => [meter(row.confidence, score(row.confidence)), h("small", {}, basisOf(row))] },
  ]);
}

/** @param {{basis?: string, weakest_class?: string}} scored */
function basisOf({ basis, weakest_class }) {
  if (!weakest_class) {
    return basis ?? "no evidence";
  }
  const cases = report.cases_of_class[weakest_class] ?? 0;
  return `${basis ?? "no evidence"}; weakest: ${weakest_class} (${cases} ${cases === 1 ? "case" : "cases"})`;
}

/** @param {Index["failures"]} rows */
function failureTable(rows) {
  return table(rows, [
    { title: "Test", cell: (row) => [row.line ? functionLink(row) : code(row.name), h("small", {}, `${row.file}: ${row.test}`)] },
    { title: "Failure", cell: (row) => h("pre", {}, row.failure) },
  ], (row) => `${row.name} ${row.file} ${row.test} ${row.failure}`);
}

/** @param {Finding[]} rows */
function findingTable(rows) {
  return table(rows, [
    { title: "Finding", order: (row) => row.kind,
      cell: (row) => [h("b", {}, inWords(row.kind)), row.new && tag("bad", "new"),
        row.message !== inWords(row.kind) && h("small", {}, row.message)] },
    { title: "Where", order: (row) => row.file,
      cell: (row) => [code(row.function), h("small", {}, fileLink(row.file, row.line))] },
    { title: "Shown by", cell: (row) => [row.called && h("small", {}, `a call of ${row.called}`), folded(assignments(row.inputs), "inputs")] },
    numberColumn("Plausibility", (row) => row.rank),
  ], (row) => `${inWords(row.kind)} ${row.kind} ${row.function} ${row.file} ${row.message} ${row.new ? "new" : ""}`);
}

/** The first error of each file that has one. */
function fileErrors() {
  return report.files.filter((file) => file.errors.length > 0 && !file.encrypted)
    .map(({ path, errors }) => ({ path, more: errors.length - 1, ...errors[0] }));
}

/** @param {ReturnType<typeof fileErrors>} rows */
function errorTable(rows) {
  return table(rows, [
    { title: "Where", cell: (row) => fileLink(row.path, row.line) },
    { title: "Error", cell: (row) => [row.message, row.more > 0 && h("small", {}, `and ${count(row.more)} more`)] },
  ], (row) => `${row.path} ${row.message}`);
}

/** @param {Obstacle[]} rows */
function obstacleTable(rows) {
  return table(rows, [
    { title: "Blocker", order: (row) => row.kind, cell: (row) => [code(row.name), h("small", {}, inWords(row.kind))] },
    { title: "Remedy", cell: (row) => prose(row.remedy) },
    numberColumn("Branches behind it", (row) => row.branches),
    { title: "In", order: (row) => row.functions.length, cell: (row) => row.functions.length === 1
      ? functionLink(functions[row.functions[0]])
      : h("a", { href: address("functions", { kind: row.kind, blocker: row.name }) }, `${count(row.functions.length)}\u00a0functions`) },
  ], (row) => `${inWords(row.kind)} ${row.name}`);
}

/** @param {ClassEntry[]} rows */
function classTable(rows) {
  return table(rows, [
    { title: "Class", order: (row) => row.class, cell: (row) => code(row.class) },
    { title: "φ", order: (row) => row.phi, cell: (row) => meter(row.phi, score(row.phi)) },
    { title: "Basis", order: (row) => row.basis, cell: (row) => row.basis },
    numberColumn("Cases", (row) => row.cases),
    numberColumn("Uses", (row) => row.uses),
    numberColumn("Functions", (row) => row.functions),
    numberColumn("Tests", (row) => row.tests),
  ], (row) => `${row.class} ${row.basis}`);
}

/** @param {Change[]} rows */
function changeTable(rows) {
  /**
   * @param {string} title @param {"tests" | "branches_covered" | "confidence"} field @param {(value: number) => string} show
   * @returns {Column<Change>}
   */
  const column = (title, field, show) =>
    ({ title, right: true, order: (row) => row[field][1] - row[field][0], cell: (row) => transition(row[field], show) });
  return table(rows, [
    { title: "Function", order: (row) => row.name, cell: (row) => [row.removed ? code(row.name) : functionLink(row),
      row.added && tag("good", "added"), row.removed && tag("bad", "removed"), h("small", {}, row.file)] },
    column("Tests", "tests", count),
    column("Branches covered", "branches_covered", count),
    column("Confidence", "confidence", score),
  ], (row) => `${row.name} ${row.file}`);
}

/** @param {number[]} pair @param {(value: number) => string} show */
function transition([before, after], show) {
  if (before === after) return h("span.soft", {}, `${show(after)}, as before`);
  return h(after > before ? "span.good" : "span.bad", {}, `${after > before ? "▲" : "▼"} ${show(before)} → ${show(after)}`);
}
