// A module's own pictures: its expression by sample, and its networks.

const PALETTE = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#222222", "#F0E442"];
const [GREY, NEGATIVE] = ["#aab2bb", "#D55E00"];
const MOST_LEVELS = 24;
const clipped = (name, most) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);
const label = (x, y, text, look = {}) => shape("text", { x, y, "font-size": 11, ...look }, text);
const distinct = (values) => [...new Set(values)];

function chartView(title, fileName, width, height, marks, look = "") {
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": title, "font-family": "sans-serif" }, marks);
  const save = saveButton("Save SVG", `${fileName}.svg`, () => new XMLSerializer().serializeToString(picture));
  return el("div", { class: `chart ${look}` }, el("div", { class: "bar" }, el("strong", {}, title), save), picture);
}

// Give each value's colour, and a key of names and colours.
function colouring(values, isNumeric) {
  const levels = distinct(values.filter(Boolean));
  if (isNumeric && levels.length > PALETTE.length) {
    levels.sort((a, b) => a - b);
    const shade = (value) => `hsl(${215 - 190 * (levels.indexOf(value) / (levels.length - 1))} 70% 42%)`;
    const key = [0, 0.25, 0.5, 0.75, 1].map((share) => levels[Math.round(share * (levels.length - 1))]);
    return [(value) => (value ? shade(value) : GREY), key.map((value) => [rounded(value), shade(value)])];
  }
  const colour = (at) => (levels.length > PALETTE.length ? `hsl(${(at * 137.5) % 360} 60% 45%)` : PALETTE[at]);
  const key = levels.slice(0, MOST_LEVELS).map((level, at) => [level, colour(at)]);
  return [(value) => (value ? colour(levels.indexOf(value)) : GREY), key];
}

function keyMarks(key, left, top, width) {
  let [x, y] = [left, top];
  const marks = key.map(([name, colour]) => {
    const room = 26 + 6.2 * clipped(name, 24).length;
    if (x + room > width) [x, y] = [left, y + 16];
    x += room;
    return [shape("rect", { x: x - room, y: y - 9, width: 10, height: 10, fill: colour }), label(x - room + 14, y, clipped(name, 24))];
  });
  return [marks, y + 10];
}

// `points` have group, sample, value and mark, which is what the reader chose to colour them by.
function expressionChart(module, title, points, markName, isNumeric) {
  const [width, left, top, plot, gap] = [980, 44, 20, 170, 12];
  const groups = distinct(points.map((point) => point.group));
  const order = isNumeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
  points = [...points].sort((a, b) => groups.indexOf(a.group) - groups.indexOf(b.group) || !a.mark - !b.mark || order(a.mark, b.mark));
  const reach = Math.ceil(points.reduce((most, point) => Math.max(most, Math.abs(point.value)), 2));
  const step = Math.min(28, (width - left - 40 - gap * groups.length) / points.length);
  const xOf = (at) => left + 4 + at * step + gap * groups.indexOf(points[at].group);
  const yOf = (value) => top + plot / 2 - (value * plot) / 2 / reach;
  const [colourOf, key] = colouring(points.map((point) => point.mark), isNumeric);
  const named = step >= 9;
  const marks = [-reach, 0, reach].map((value) => [
    shape("line", { x1: left, x2: xOf(points.length - 1) + step, y1: yOf(value), y2: yOf(value), stroke: "#dfe4ea" }),
    label(left - 6, yOf(value) + 4, String(value), { "text-anchor": "end" }),
  ]);
  marks.push(label(0, 0, "Standard deviations", { transform: `translate(11 ${yOf(0)}) rotate(-90)`, "text-anchor": "middle" }));
  points.forEach((point, at) => {
    const box = { x: xOf(at), y: yOf(Math.max(point.value, 0)), width: step * 0.85, height: Math.abs(yOf(point.value) - yOf(0)) };
    marks.push(shape("rect", { ...box, fill: colourOf(point.mark) }, shape("title", {}, `${point.sample}: ${point.value.toFixed(2)}. ${markName}: ${point.mark}`)));
    const below = { transform: `translate(${xOf(at) + step * 0.42 + 3} ${top + plot + 5}) rotate(-90)`, "text-anchor": "end", "font-size": 9 };
    if (named) marks.push(label(0, 0, clipped(point.sample, 16), below));
    if (groups.length > 1 && points[at - 1]?.group !== point.group) {
      const room = points.filter((own) => own.group === point.group).length * step;
      marks.push(label(xOf(at), 12, clipped(point.group, Math.max(3, Math.floor(room / 6))), { "font-weight": 600 }));
    }
  });
  const names = named ? 5.6 * Math.min(16, Math.max(...points.map((point) => point.sample.length))) : 0;
  const [legend, height] = keyMarks(key, left, top + plot + names + 26, width);
  return chartView(title, `module_${module}_expression`, width, height, [marks, legend], "wide");
}

function networkChart(module, name, nodes, edges) {
  const [side, radius] = [470, 135];
  const angles = new Map(nodes.map((node, at) => [node.gene, (2 * Math.PI * at) / nodes.length]));
  const place = (gene, scale = 1) => [Math.cos, Math.sin].map((of) => side / 2 + scale * radius * of(angles.get(gene)));
  const [colourOf, key] = colouring(nodes.map((node) => node.group), false);
  const arcs = edges.map(({ gene_a: a, gene_b: b, weight }) => {
    const bend = [0, 1].map((axis) => (place(a, 0.6)[axis] + place(b, 0.6)[axis]) / 2);
    return shape("path", { d: `M${place(a)}Q${bend} ${place(b)}`, fill: "none", stroke: weight < 0 ? NEGATIVE : GREY, "stroke-width": 0.8, opacity: 0.7 });
  });
  const genes = nodes.map((node) => {
    const degrees = (angles.get(node.gene) * 180) / Math.PI;
    const isLeft = degrees > 90 && degrees < 270;
    const [cx, cy] = place(node.gene);
    const look = { transform: `translate(${place(node.gene, 1.06)}) rotate(${degrees + 180 * isLeft})`, "text-anchor": isLeft ? "end" : "start", dy: 3.5, "font-size": 10 };
    return shape("a", { href: address("gene", node.gene) },
      shape("circle", { cx, cy, r: 4.5, fill: node.group ? colourOf(node.group) : "white", stroke: "#222" }), label(0, 0, clipped(node.label, 14), look), shape("title", {}, `${node.label} (${node.gene})`));
  });
  const [legend, height] = keyMarks(edges.some((edge) => edge.weight < 0) ? [...key, ["negative edge", NEGATIVE]] : key, 10, side + 6, side);
  return chartView(`${name}: ${counted(nodes.length, "gene")}, ${counted(edges.length, "edge")}`, `module_${module}_network`, side, height, [arcs, genes, legend]);
}
