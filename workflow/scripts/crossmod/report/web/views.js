// Every view has an address: #/section/NAME, #/module/NUMBER, #/gene/ID or #/search/WORDS.

const sections = new Map(report.sections);
const MOST_LIKE = 200;

async function blockView(block) {
  if (block.heading) return el("h2", {}, block.heading);
  if (block.text) return el("p", {}, withModuleLinks(block.text));
  if (block.list) return el("ul", { class: block.look }, block.list.map((item) => el("li", {}, withModuleLinks(item))));
  if (block.references) {
    return el("ul", {}, block.references.map(([text, doi]) => el("li", {}, text, " ", doi && el("a", { href: `https://doi.org/${doi}`, rel: "noreferrer" }, `doi:${doi}`))));
  }
  if (block.figure) return figureView(block);
  const table = await loadTable(block.table);
  const rows = block.rows?.map((at) => table.rows[at]);
  return tableView(table, rows, { key: block.rows, titled: !rows && block.titled !== false, hidden: block.hidden });
}

async function sectionView(name) {
  if (!sections.has(name)) return [el("h1", {}, "There is no such section")];
  return [el("h1", {}, name), await Promise.all(sections.get(name).map(blockView))];
}

// The tables that have rows about a module or about genes.
async function relatedTables(names, pattern, values, hidden) {
  const tables = await Promise.all(names.map(loadTable));
  return tables.map((table) => [table, table.where(pattern, values)]).filter(([, rows]) => rows.length)
    .map(([table, rows]) => tableView(table, rows, { hidden }));
}

async function expressionView(module) {
  if (!report.study.profiles) return null;
  const [profiles, samples] = await Promise.all([report.study.profiles, "samples"].map(loadTable));
  const scores = profiles.records(profiles.where(MODULE_COLUMN, [module]));
  if (!scores.length) return null;
  const sheet = new Map(samples.rows.map(({ cells }) => [`${cells[0]}\t${cells[1]}`, cells]));
  const charts = el("div", { class: "charts" });
  const draw = (column) => {
    const at = samples.columns.indexOf(column);
    const points = scores.map((row) => ({ ...row, value: Number(row.score ?? row.eigengene), mark: sheet.get(`${row.group}\t${row.sample}`)[at] }));
    const panels = report.study.acrossSpecies ? distinct(points.map((point) => point.group)) : [null];
    charts.replaceChildren(...panels.map((group) => expressionChart(
      module, group ?? "All samples", points.filter((point) => !group || point.group === group), column, samples.isNumeric[at])));
  };
  const first = report.study.bestTraits[module] ?? samples.columns[0];
  const options = samples.columns.filter((column) => column !== "sample").map((column) => el("option", { value: column, selected: column === first ? "" : undefined }, column));
  draw(first);
  return [
    el("h2", {}, "Expression by sample"),
    el("label", { class: "bar" }, "Each bar is a sample. Sort and colour them by", el("select", { onchange: (event) => draw(event.target.value) }, options)),
    charts,
  ];
}

async function networksView(module) {
  const tables = await Promise.all(["page_nodes", "page_edges"].map(loadTable));
  const [nodes, edges] = tables.map((table) => table.records(table.where(MODULE_COLUMN, [module])));
  const of = (rows, name) => rows.filter((row) => row.network === name);
  return nodes.length > 0 && [
    el("h2", {}, "Networks"),
    el("p", { class: "soft" }, "Up to 40 of the best-linked genes, and their strongest edges."),
    el("div", { class: "charts" }, distinct(nodes.map((node) => node.network)).map((name) => networkChart(module, name, of(nodes, name), of(edges, name)))),
  ];
}

async function moduleView(module) {
  const { sentences, ofModules, ofModulesFirst } = report.study;
  if (!Object.hasOwn(sentences, module)) return [el("h1", {}, `There is no module ${module}`)];
  const neighbours = [[-1, "Previous module"], [1, "Next module"]].map(([step, text]) => Object.hasOwn(sentences, Number(module) + step) && moduleLink(Number(module) + step, text));
  const related = (names) => relatedTables(names, MODULE_COLUMN, [module], ["module"]);
  return [
    el("h1", {}, `Module ${module}`), el("p", {}, sentences[module]), el("div", { class: "bar" }, neighbours),
    await Promise.all([expressionView(module), related(ofModulesFirst), networksView(module), related(ofModules)]),
  ];
}

function searchForm(typed) {
  const box = el("textarea", { rows: 3, "aria-label": "Genes", placeholder: "Gene ids or names, apart by spaces, commas or lines" }, typed);
  return [box, el("button", { onclick: () => (location.hash = address("search", box.value)) }, "Search")];
}

async function searchView(typed, isOneGene) {
  const genes = await loadTable("genes");
  if (!genes.byName) {
    genes.byName = new Map();
    genes.records().forEach((gene, at) => {
      for (const name of distinct([gene.gene, gene.symbol, ...gene.other_names.split(", ")].filter(Boolean).map((own) => own.toLowerCase()))) {
        genes.byName.set(name, [...(genes.byName.get(name) ?? []), genes.rows[at]]);
      }
    });
  }
  const find = (name) => genes.byName.get(name.toLowerCase()) ?? [];
  const names = isOneGene || find(typed.trim()).length ? [typed.trim()] : distinct(typed.split(/[\s,;]+/).filter(Boolean));
  const rows = distinct(names.flatMap(find));
  const absent = names.filter((name) => !find(name).length);
  const view = [el("h1", {}, isOneGene ? `Gene ${typed}` : "Genes"), !isOneGene && searchForm(typed)];
  if (!names.length) return [view, tableView(genes, genes.rows, { titled: false })];
  if (absent.length) view.push(el("p", { class: "error" }, `Not measured in this study under ${absent.length > 1 ? "these names" : "this name"}: ${absent.join(", ")}`));
  if (rows.length) view.push(tableView(genes, rows, { titled: false }));
  if (names.length === 1 && !rows.length) {
    const like = [...genes.byName.keys()].filter((name) => name.includes(names[0].toLowerCase())).slice(0, MOST_LIKE);
    if (like.length) view.push(el("h2", {}, "Names that contain it"), tableView(genes, distinct(like.flatMap(find)), { titled: false }));
  }
  return [view, await relatedTables(report.study.ofGenes, /^gene(_[ab])?$/, genes.records(rows).map((gene) => gene.gene), [])];
}

function navigation(current) {
  const go = (words) => (location.hash = address("search", words));
  const box = report.study && el("input", {
    type: "search", "aria-label": "Find genes", placeholder: "Find genes",
    onkeydown: (event) => event.key === "Enter" && go(event.target.value),
  });
  const links = [...sections.keys()].map((name) => [name, address("section", name)]);
  if (report.study) links.splice(2, 0, ["Genes", address("search", "")]);
  return [
    el("strong", {}, report.title), el("small", {}, `crossmod ${report.version}`), box,
    links.map(([name, href]) => el("a", { href, "aria-current": name === current ? "page" : undefined }, name)),
  ];
}

async function show() {
  const hash = location.hash;
  const [, kind = "section", encoded] = hash.split("/");
  const subject = encoded === undefined ? report.sections[0][0] : new URLSearchParams(`s=${encoded.replaceAll("+", "%2B")}`).get("s");
  const views = report.study && { module: [moduleView, "Modules"], gene: [(gene) => searchView(gene, true), "Genes"], search: [searchView, "Genes"] };
  const [view, section] = views && Object.hasOwn(views, kind) ? views[kind] : [sectionView, subject];
  const content = await view(subject);
  if (hash !== location.hash) return; // the reader has moved on
  document.querySelector("nav").replaceWith(el("nav", { "aria-label": "Sections" }, navigation(section)));
  document.querySelector("main").replaceWith(el("main", { "data-address": hash }, content));
  scrollTo(0, history.state?.scrolled ?? 0);
}

history.scrollRestoration = "manual";
addEventListener("click", () => history.replaceState({ scrolled: scrollY }, ""), true);
addEventListener("hashchange", show);
show();
