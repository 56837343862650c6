// What the pages do: sort tables, zoom into call trees, switch between plots, show the figures of
// a shape. It arranges the figures that the page holds and computes none.
// Text is only ever set as text.
"use strict";

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A table's rows as a forest of {row, children, parent}, by their depth.
function forestOf(table) {
  const top = { children: [], depth: -1 };
  let last = top;
  for (const row of table.tBodies[0].rows) {
    const node = { row, depth: Number(row.dataset.depth ?? 0), children: [], parent: last };
    while (node.parent.depth >= node.depth) node.parent = node.parent.parent;
    node.parent.children.push(node);
    last = node;
  }
  return top;
}

function walk(node, visit) {
  for (const child of node.children) {
    visit(child);
    walk(child, visit);
  }
}

// A click on a column's title sorts siblings: figures largest first, words from A, and the other
// way at the next click. Blank cells stay last.
function makeSortable(table) {
  const forest = forestOf(table);
  const titles = [...table.tHead.rows[0].cells];
  titles.forEach((title, column) => {
    const button = element("button", "", title.textContent ? "" : "name");
    const printed = element("span", "printed");
    button.append(...title.cloneNode(true).childNodes);
    printed.append(...title.childNodes);
    // Chromium leaves buttons out of a table head that it repeats on paper.
    title.replaceChildren(button, printed);
    const keyOf = ({ row }) => {
      const cell = row.cells[column];
      return cell?.dataset.value ? Number(cell.dataset.value) : cell?.textContent ?? "";
    };
    button.addEventListener("click", () => {
      const numeric = table.querySelector(`tbody td:nth-child(${column + 1})[data-value]`);
      const rising = title.ariaSort ? title.ariaSort === "descending" : !numeric;
      const order = (left, right) => {
        const [a, b] = [keyOf(left), keyOf(right)];
        const lacks = (key) => key === "" || (numeric && typeof key !== "number") ? 1 : 0;
        if (lacks(a) || lacks(b)) return lacks(a) - lacks(b);
        return (numeric ? a - b : a.localeCompare(b, "en", { numeric: true })) * (rising ? 1 : -1);
      };
      for (const other of titles) other.removeAttribute("aria-sort");
      title.setAttribute("aria-sort", rising ? "ascending" : "descending");
      forest.children.sort(order);
      walk(forest, (node) => {
        node.children.sort(order);
        table.tBodies[0].append(node.row);
      });
    });
  });
}

// Draws a call tree above its table, callers over callees. A click on a box narrows both to it.
function makeZoomable(table) {
  const forest = forestOf(table);
  const chart = element("div", "icicle");
  const textOf = (node, column) => node.row.cells[column].textContent;
  const secondsOf = (node) => Number(node.row.cells[2].dataset.value) || 0;

  function boxOf(node) {
    const box = element("button", `box ${node.row.dataset.fill}`);
    box.append(element("span", "", textOf(node, 0)), element("small", "", textOf(node, 3)));
    box.dataset.figures = `${textOf(node, 0)}: ${textOf(node, 2)}, ${textOf(node, 3)}`;
    box.addEventListener("click", () => zoom(node).focus({ preventScroll: true }));
    return box;
  }

  // Boxes narrower than a thousandth of the chart appear on zooming in.
  function branchOf(node, whole) {
    const branch = element("div", "branch");
    const callees = element("div", "callees");
    for (const child of node.children) {
      if (!(secondsOf(child) > whole / 1000)) continue;
      const part = callees.appendChild(branchOf(child, whole));
      part.style.width = `${(100 * secondsOf(child)) / secondsOf(node)}%`;
    }
    branch.append(boxOf(node), callees);
    return branch;
  }

  function zoom(target) {
    const branch = branchOf(target, secondsOf(target));
    const shown = new Set([target]);
    walk(target, (node) => shown.add(node));
    chart.replaceChildren(branch);
    for (let node = target.parent; node.row; node = node.parent) {
      shown.add(node);
      chart.prepend(boxOf(node));
    }
    walk(forest, (node) => { node.row.hidden = !shown.has(node); });
    return branch.firstChild;
  }

  table.parentElement.before(
    chart, element("p", "note hint", "Click a box to zoom in, and one above it to zoom out."));
  zoom(forest.children[0]);
}

// Shows one of several figures at a time, with a button for each caption. Paper gets them all.
function makeSwitchable(views) {
  const figures = [...views.children];
  const bar = element("div", "switch");
  const show = (chosen) => figures.forEach((figure, i) => {
    figure.classList.toggle("unchosen", i !== chosen);
    bar.children[i].setAttribute("aria-pressed", i === chosen);
  });
  figures.forEach((figure, i) => {
    const caption = figure.querySelector("figcaption");
    bar.appendChild(element("button", "", caption.textContent))
      .addEventListener("click", () => show(i));
  });
  views.classList.add("switchable");
  show(0);
  if (figures.length > 1) views.before(bar);
}

// The one box that shows the figures of the shape under the pointer or in focus.
const readout = element("div", "figures");
let current = null;

function showFigures(shape) {
  current?.classList.remove("current");
  current = shape;
  readout.hidden = !shape;
  if (!shape) return;
  shape.classList.add("current");
  readout.textContent = shape.dataset.figures;
  const box = shape.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - readout.offsetWidth - 4;
  const left = Math.max(4, Math.min(box.x + (box.width - readout.offsetWidth) / 2, rightmost));
  const above = box.top - readout.offsetHeight - 6;
  readout.style.left = `${scrollX + left}px`;
  readout.style.top = `${scrollY + (above > 0 ? above : box.bottom + 6)}px`;
}

// A chart is one stop for the Tab key, and the arrow keys go from shape to shape. The pointer picks
// the nearest shape, since many are thinner than a finger.
function makeExplorable(chart) {
  const shapes = [...chart.querySelectorAll("[data-figures]")];
  const nearest = ({ clientX: x, clientY: y }) => {
    const distances = shapes.map((shape) => {
      const box = shape.getBoundingClientRect();
      return Math.hypot(Math.max(box.left - x, 0, x - box.right),
                        Math.max(box.top - y, 0, y - box.bottom));
    });
    return shapes[distances.indexOf(Math.min(...distances))];
  };
  const makeTabStop = (chosen) => shapes.forEach((shape) => {
    shape.tabIndex = shape === chosen ? 0 : -1;
  });
  const choose = (shape) => {
    makeTabStop(shape);
    shape.focus({ preventScroll: true });
    showFigures(shape);
  };
  if (!shapes.length) return;
  for (const shape of shapes) {
    shape.setAttribute("role", "img");
    shape.setAttribute("aria-label", shape.dataset.figures);
  }
  makeTabStop(shapes[0]);
  chart.addEventListener("pointermove", (event) => showFigures(nearest(event)));
  chart.addEventListener("click", (event) => choose(nearest(event)));
  chart.addEventListener("keydown", (event) => {
    const at = shapes.indexOf(event.target);
    const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: shapes.length - 1 };
    const next = shapes[moves[event.key]];
    if (!next) return;
    event.preventDefault();
    choose(next);
  });
}

function followPointerAndFocus() {
  const shapeOf = (target) => target.closest?.("[data-figures]") ?? null;
  document.body.append(readout);
  showFigures(null);
  document.addEventListener("focusin", (event) => showFigures(shapeOf(event.target)));
  document.addEventListener("focusout", () => showFigures(null));
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") showFigures(shapeOf(event.target));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") showFigures(null);
  });
}

// Paper cannot be unfolded, so all is opened for it, and closed again afterwards.
function unfoldForPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("details:not([open])")];
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
  });
}

followPointerAndFocus();
unfoldForPrinting();
document.querySelectorAll(".track, .plot").forEach(makeExplorable);
document.querySelectorAll("table.tree").forEach(makeZoomable);
document.querySelectorAll("table:has(thead)").forEach(makeSortable);
document.querySelectorAll(".views").forEach(makeSwitchable);
