// Tables: stored as the result files themselves, then sorted, filtered, copied and saved.

const PAGE_ROWS = 15;
const MOST_LISTED = 8;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const IS_NUMBER = new RegExp(`^(?:${NUMBER}|-?inf)$`, "i");
const MODULE_COLUMN = /^module(_[ab])?$/;
const GENE_COLUMN = /^(gene|symbol)(_[ab])?$/;
const NAMES_COLUMN = /^(gene|symbol|sample|subject|term)(_[ab])?$/;
const GENE_LISTS = { hubs: ", ", genes: "," };
const loadedTables = new Map();
const tableStates = new Map(); // so that Back finds a table as it was left

function loadTable(name) {
  const unpack = async () => {
    const packed = new Blob([bytesOf(stored(`table ${name}`))]).stream();
    return parseTable(name, await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text());
  };
  if (!loadedTables.has(name)) loadedTables.set(name, unpack());
  return loadedTables.get(name);
}

function parseTable(name, text) {
  const lines = text.includes('"') ? text.match(/(?:"[^"]*"|[^"\n]+)+/g) : text.split("\n").filter(Boolean);
  const columns = cellsOf(lines[0]);
  const rows = lines.slice(1).map((line) => ({ line, cells: cellsOf(line) }));
  const isNumeric = columns.map((column, at) =>
    !NAMES_COLUMN.test(column) && rows.every(({ cells }) => !cells[at] || IS_NUMBER.test(cells[at])));
  const records = (chosen = rows) => chosen.map(({ cells }) => Object.fromEntries(columns.map((column, at) => [column, cells[at]])));
  // The rows that have one of `values` in any column that `pattern` matches.
  const where = (pattern, values) => {
    const places = columns.flatMap((column, at) => (pattern.test(column) ? [at] : []));
    return rows.filter(({ cells }) => places.some((at) => values.includes(cells[at])));
  };
  return { name, header: lines[0], columns, rows, isNumeric, records, where };
}

function cellsOf(line) {
  if (!/["']/.test(line)) return line.split("\t");
  const cells = [...`${line}\t`.matchAll(/(?:"((?:[^"]|"")*)"|([^\t]*))\t/g)];
  // The apostrophe before a formula is for spreadsheets alone.
  return cells.map(([, quoted, plain]) => (quoted?.replaceAll('""', '"') ?? plain).replace(/^'(?='*[=+\-@])/, ""));
}

// Give a test of a number and its meaning in words, or nothing if `typed` is not understood.
function numberFilter(typed) {
  const match = (pattern) => typed.trim().replace("≤", "<=").replace("≥", ">=").match(new RegExp(`^${pattern}$`, "i"));
  let found;
  if ((found = match(`(<=|>=|<|>|=|)\\s*(${NUMBER})`))) {
    const [sign, bound] = [found[1] || "=", Number(found[2])];
    const test = (value) => (sign.includes("<") && value < bound) || (sign.includes(">") && value > bound)
      || (sign.includes("=") && (value === bound || (sign === "=" && Number(rounded(String(value))) === bound)));
    return [test, `${sign} ${bound}`];
  }
  if ((found = match(`(${NUMBER})\\s*(?:-|–|to|\\.\\.)\\s*(${NUMBER})`)) && Number(found[1]) <= Number(found[2])) {
    return [(value) => value >= Number(found[1]) && value <= Number(found[2]), `from ${found[1]} to ${found[2]}`];
  }
  // 0,05 and 1,000 are more likely one number each.
  if (match(String.raw`[1-9]\d*(\s*,\s*[1-9]\d*)+`)) {
    const listed = typed.split(",").map(Number);
    return [(value) => listed.includes(value), `is ${listed.join(" or ")}`];
  }
  return null;
}

function rounded(cell) {
  const value = Number(cell);
  if (!cell || !Number.isFinite(value)) return cell;
  if (Number.isInteger(value) || Math.abs(value) >= 1000) return String(Math.round(value));
  return Math.abs(value) < 0.001 ? value.toExponential(1) : String(Number(value.toPrecision(3)));
}

function cellView(column, cell, isNumeric) {
  const linked = report.study && cell;
  if (linked && MODULE_COLUMN.test(column)) return el("td", {}, cell === "0" ? "none" : moduleLink(cell));
  if (linked && column === "in_modules") return el("td", {}, joined(cell.split(", ").map((own) => moduleLink(own)), ", "));
  if (linked && GENE_COLUMN.test(column)) return el("td", {}, geneLink(cell));
  if (linked && !isNumeric && column in GENE_LISTS) {
    const genes = cell.split(GENE_LISTS[column]);
    const all = genes.length > MOST_LISTED && el("a", { href: address("search", genes.join(" ")) }, ` … all ${genes.length}`);
    return el("td", { class: "prose" }, joined(genes.slice(0, MOST_LISTED).map((gene) => geneLink(gene)), ", "), all);
  }
  if (column === "kind" || column === "verdict") return el("td", {}, el("span", { class: `kind ${cell}` }, cell));
  if (isNumeric) return el("td", { class: "number", title: cell }, rounded(cell));
  return el("td", { class: cell.length > 24 ? "prose" : undefined }, /^(conditions|shared_by)$/.test(column) ? cell.replaceAll(",", ", ") : cell);
}

function filteredRows(table, rows, state) {
  const notes = [];
  const invalid = new Set();
  const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) rows = rows.filter(({ line }) => words.every((word) => line.toLowerCase().includes(word)));
  for (const [at, typed] of Object.entries(state.filters).filter(([, own]) => own.trim())) {
    const filter = table.isNumeric[at] && numberFilter(typed);
    if (filter) {
      rows = rows.filter(({ cells }) => cells[at] && filter[0](Number(cells[at])));
      notes.push(el("span", { class: "soft" }, `${table.columns[at]} ${filter[1]}.`));
    } else if (table.isNumeric[at]) {
      invalid.add(Number(at));
      notes.push(el("span", { class: "error" }, `“${typed}” is not understood, and filters nothing. Try 5, <0.05, 1-10 or 1,3.`));
    } else {
      rows = rows.filter(({ cells }) => cells[at].toLowerCase().includes(typed.trim().toLowerCase()));
    }
  }
  if (state.sort !== null) {
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = table.isNumeric[state.sort] ? (a, b) => parseFloat(a) - parseFloat(b) : collator.compare;
    const of = (row) => row.cells[state.sort];
    rows = [...rows].sort((a, b) => !of(a) - !of(b) || state.direction * compare(of(a), of(b)));
  }
  return { rows, notes, invalid };
}

function tableView(table, chosen = table.rows, { hidden = [], key = "", titled = true } = {}) {
  const { title, caption, columns: meanings } = report.tables[table.name];
  const stateKey = `${location.hash} ${table.name} ${key}`;
  if (!tableStates.has(stateKey)) tableStates.set(stateKey, { search: "", filters: {}, sort: null, direction: 1, first: 0 });
  const state = tableStates.get(stateKey);
  // A symbol follows its id, and a term's q-value its name.
  const follows = (column) => (column === "q_value" && table.columns.includes("term") ? "name" : column.replace(/^symbol/, "gene"));
  const order = (at) => table.columns.indexOf(follows(table.columns[at])) + 0.5 * (follows(table.columns[at]) !== table.columns[at]);
  const twin = table.columns.findIndex((column) => column === "term" || column === "symbol");
  const repeats = (column, at) => column === "name" && chosen.length && chosen.every(({ cells }) => cells[at] === cells[twin]);
  const shown = table.columns.flatMap((column, at) =>
    (hidden.includes(column) || repeats(column, at) || (chosen.length && chosen.every(({ cells }) => !cells[at])) ? [] : [at]))
    .sort((a, b) => order(a) - order(b));
  const [body, status] = [el("tbody"), el("span", { role: "status" })];
  const notes = el("div", { class: "bar" });
  let current;

  const change = (changes) => {
    Object.assign(state, { first: 0 }, changes);
    current = filteredRows(table, chosen, state);
    const page = current.rows.slice(state.first, state.first + PAGE_ROWS);
    body.replaceChildren(...page.map(({ cells }) => el("tr", {}, shown.map((at) => cellView(table.columns[at], cells[at], table.isNumeric[at])))));
    const range = current.rows.length > PAGE_ROWS ? `${state.first + 1} to ${state.first + page.length} of ` : "";
    status.textContent = range + counted(current.rows.length, "row") + (current.rows.length < chosen.length ? ` (filtered from ${chosen.length.toLocaleString("en")})` : "");
    notes.replaceChildren(...current.notes);
    back.disabled = !state.first;
    next.disabled = state.first + PAGE_ROWS >= current.rows.length;
    back.hidden = next.hidden = !range;
    shown.forEach((at, place) => {
      filters[place].setAttribute("aria-invalid", current.invalid.has(at));
      sorters[place].textContent = table.columns[at].replaceAll("_", " ") + (state.sort === at ? (state.direction > 0 ? " ▲" : " ▼") : "");
    });
  };
  const back = el("button", { onclick: () => change({ first: state.first - PAGE_ROWS }) }, "Previous");
  const next = el("button", { onclick: () => change({ first: state.first + PAGE_ROWS }) }, "Next");
  const sorters = shown.map((at) => el("button", { onclick: () => change({ sort: at, direction: state.sort === at ? -state.direction : 1 }) }));
  const filters = shown.map((at) => el("input", {
    "aria-label": `Filter ${table.columns[at]}`, placeholder: "filter", size: 1, value: state.filters[at],
    oninput: (event) => change({ filters: { ...state.filters, [at]: event.target.value } }),
  }));
  const search = el("input", { type: "search", "aria-label": "Search this table", placeholder: "Search this table", value: state.search, oninput: (event) => change({ search: event.target.value }) });
  const asText = () => [table.header, ...current.rows.map((row) => row.line), ""].join("\n");
  const copy = el("button", {
    onclick: () => navigator.clipboard.writeText(asText()).then(
      () => notes.replaceChildren(`${counted(current.rows.length, "row")} copied.`),
      () => notes.replaceChildren(el("span", { class: "error" }, "This browser does not allow copying. Download the table."))),
  }, "Copy");
  const head = el("thead", {},
    el("tr", {}, shown.map((at, place) => el("th", { scope: "col" }, sorters[place], el("small", {}, meanings[table.columns[at]])))),
    el("tr", { hidden: chosen.length < 3 ? "" : undefined }, filters.map((filter) => el("th", {}, filter))));
  change({ first: state.first });
  return el("section", { "data-table": table.name },
    titled && [el("h2", {}, title), el("p", { class: "soft" }, caption)],
    chosen.length ? el("div", { class: "table" },
      el("div", { class: "bar" }, search, status, back, next, el("span", { class: "push" }), copy, saveButton("Download", `${table.name}.tsv`, asText)),
      notes, el("div", { class: "scroll" }, el("table", {}, head, body))) : el("p", {}, "There are none."));
}
