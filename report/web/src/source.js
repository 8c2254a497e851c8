const TOKENS = new RegExp([
  /(\/\/.*|\/\*.*?(?:\*\/|$))/,
  /("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])')/,
  /(#uses|\b(?:if|else|for|while|do|switch|case|default|break|continue|return|try|catch|finally|class|struct|enum|const|global|public|protected|private|static|synchronized)\b)/,
].map((part) => part.source).join("|"));

/** Gives a function that highlights line after line, and remembers an open comment. */
function highlighter() {
  let inComment = false;
  return (/** @type {string} */ text) => {
    const opening = inComment ? "/*" : "";
    inComment = false;
    // Splitting gives plain text, then the three groups, and so on.
    return h("span", {}, (opening + text).split(TOKENS).map((part, position) => {
      const kind = ["", "comment", "string", "keyword"][position % 4];
      if (part && kind === "comment") inComment = part.startsWith("/*") && !part.slice(2).endsWith("*/");
      return part && kind ? h(`span.${kind}`, {}, position === 1 ? part.slice(opening.length) : part) : part;
    }));
  };
}

/** A line's class, mark and explanation. @param {LineResult} [result] */
function verdict(result) {
  if (!result || !report.explored) return ["", "", undefined];
  const [, tests, branches, covered] = result;
  if (!tests) return ["missed", "✗ none", "No test runs this line"];
  if (covered < branches) return ["partial", `◐ ${tests} (${covered}/${branches})`, `${covered} of ${branches} branches are covered`];
  return ["covered", `✓ ${tests}`, `Run by ${counted(tests, "test")}`];
}

/** The browser lays out only the groups of lines that are in view. @param {string} kind @param {HTMLElement[]} rows */
function inGroups(kind, rows) {
  const groups = Array.from({ length: Math.ceil(rows.length / 200) }, (_, at) => rows.slice(at * 200, at * 200 + 200));
  return h(`div.scroll.source.${kind}`, { tabindex: 0 }, groups.map((group) => h(groups.length > 1 ? "div.lines" : "div", {}, group)));
}

/**
 * The source with coverage and φ on each line, and under it what was found there.
 * @param {SourceLine[]} source @param {FileEntry} file @param {Results} results
 */
function listing(source, file, results, target = 0) {
  const byLine = new Map(results.lines.map((result) => [result[0], result]));
  /** @type {Map<number, HTMLElement[]>} */
  const remarks = new Map();
  /** @param {number} line @param {string} tone @param {string} title @param {string} text */
  const remark = (line, tone, title, text = "") =>
    remarks.set(line, [...(remarks.get(line) ?? []), h(`div.remark.${tone}`, {}, h("b", {}, `${title}: `), text)]);
  for (const error of file.errors) remark(error.line, "bad", "Syntax error", error.message);
  for (const finding of report.findings.filter((finding) => finding.file === file.path)) {
    remark(finding.line, "bad", "Finding", finding.message ?? inWords(finding.kind));
  }
  for (const blocker of results.functions.flatMap((result) => result.blockers)) {
    remark(blocker.line, "warn", "Blocker", `${inWords(blocker.kind)} (${blocker.name})`);
  }

  const highlight = highlighter();
  const rows = source.flatMap(([number, text], position) => {
    const result = byLine.get(number), phi = result?.[4] ?? null;
    const [state, mark, title] = verdict(result);
    const isApart = position > 0 && number > source[position - 1][0] + 1;
    const row = h(`div.line.${state}.${isApart ? "gap" : ""}.${number === target ? "target" : ""}`, {},
      h("span", {}, String(number)), h("span", { title }, mark),
      h("span", {}, phi !== null && h(phi < 1 ? "b.warn" : "span", {}, score(phi))), highlight(text));
    return [row, ...(source[position + 1]?.[0] === number ? [] : remarks.get(number) ?? [])];
  });
  const key = "✓ run by so many tests, ◐ with (covered/all) branches, ✗ never run; φ is the evidence for the line";
  return inGroups("", [h("div.line.head", {}, ["line", "tests", "φ", key].map((text) => h("span", {}, text))), ...rows]);
}

/** The lines that the twin changes, with two lines around each. @param {SourceLine[]} source */
function twinDiff(source) {
  const changed = (/** @type {SourceLine} */ line) => line[2] !== null;
  const shown = source.filter((_, at) => source.slice(Math.max(0, at - 2), at + 3).some(changed));
  /** @param {string} state @param {string} number @param {string} sign @param {string} text */
  const row = (state, number, sign, text) =>
    h(`div.line.${state}`, {}, h("span", {}, number), h("span", {}, sign), highlighter()(text));
  return shown.length > 0 && inGroups("diff", shown.flatMap(([number, text, twin], at) => {
    const gap = at > 0 && number > shown[at - 1][0] + 1 ? "gap" : "";
    if (twin === null) return [row(gap, String(number), "", text)];
    return [row(`removed.${gap}`, String(number), "−", text), row("added", "", "+", twin)];
  }));
}
