// Building blocks. Text always enters the page as text nodes, never as markup.

const report = JSON.parse(document.getElementById("report").textContent);
const SVG = "http://www.w3.org/2000/svg";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

const address = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");
const moduleLink = (module, text = module) => el("a", { href: address("module", module) }, text);
const geneLink = (gene, text = gene) => el("a", { href: address("gene", gene) }, text);
const joined = (items, separator) => items.flatMap((item, at) => (at ? [separator, item] : [item]));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function withModuleLinks(sentence) {
  if (!report.study) return sentence;
  return sentence.split(/(\b[Mm]odule \d+\b)/).map((part, at) => (at % 2 ? moduleLink(part.slice(7), part) : part));
}

function stored(name) {
  return [...document.querySelectorAll("script[data-name]")].find((node) => node.dataset.name === name).textContent;
}

function saveButton(label, fileName, content) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([content()]));
    el("a", { href, download: `${report.title}_${fileName}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };
  return el("button", { onclick: save }, label);
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function figureView({ figure, title, caption }) {
  const png = stored(`figure ${figure}`);
  const image = el("img", { src: `data:image/png;base64,${png}`, alt: title });
  // Figures have 200 dots an inch, and read best at about 125.
  image.addEventListener("load", () => (image.style.maxWidth = `min(100%, ${image.naturalWidth * 0.62}px)`));
  const save = saveButton("Save PNG", `${figure}.png`, () => bytesOf(png));
  return el("figure", {}, el("figcaption", {}, el("h2", {}, title), el("p", {}, caption), save), el("div", {}, image));
}
