// A frame's sentences and tables.
import { byPosition, make, setText, sync } from "./dom.js";

export function drawLines(parent, lines) {
  sync(parent, lines, byPosition, () => make("p"), setText);
}

export function setLetter(node, letter, colour) {
  if (node.textContent === letter) return;
  node.textContent = letter;
  node.style.setProperty("--colour", colour);
}

function drawRow(node, row) {
  node.classList.toggle("selected", row.selected);
  const head = () => make("th", { scope: "row" }, make("b", { className: "letter" }), make("span"));
  sync(node, row.cells, byPosition, (_, index) => (index ? make("td") : head()), (cell, text, index) => {
    if (!index) setLetter(cell.firstChild, row.letter, row.colour);
    setText(index ? cell : cell.lastChild, text);
  });
}

export function drawTables(parent, tables) {
  const create = () => {
    const table = make("table", {}, make("caption"), make("thead", {}, make("tr")), make("tbody"));
    return make("div", { className: "scroller", tabIndex: 0, role: "region" }, table);
  };
  sync(parent, tables, byPosition, create, (node, table) => {
    const [caption, head, body] = node.firstChild.children;
    node.setAttribute("aria-label", table.caption);
    setText(caption, table.caption);
    sync(head.firstChild, table.columns, byPosition, () => make("th", { scope: "col" }), setText);
    sync(body, table.rows, byPosition, () => make("tr"), drawRow);
  });
}

export function drawTerms(parent, terms) {
  const create = ([term, meaning]) => make("div", {}, make("dt", {}, term), make("dd", {}, meaning));
  sync(parent, Object.entries(terms), ([term]) => term, create, () => {});
}
