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

// A click on a column's title sorts siblings: figures largest first, words from A. The next click
// sorts the other way, and the third brings back the first order. Blank cells stay last.
function makeSortable(table) {
  const forest = forestOf(table);
  const titles = [...table.tHead.rows[0].cells];
  const places = new Map([...table.tBodies[0].rows].map((row, place) => [row, place]));
  const firstOrder = (left, right) => places.get(left.row) - places.get(right.row);
  const arrange = (order) => {
    forest.children.sort(order);
    walk(forest, (node) => {
      node.children.sort(order);
      table.tBodies[0].append(node.row);
    });
  };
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
      const cycle = numeric ? ["descending", "ascending"] : ["ascending", "descending"];
      const direction = cycle[cycle.indexOf(title.ariaSort) + 1];
      const rising = direction === "ascending";
      const order = (left, right) => {
        const [a, b] = [keyOf(left), keyOf(right)];
        const lacks = (key) => key === "" || (numeric && typeof key !== "number") ? 1 : 0;
        if (lacks(a) || lacks(b)) return lacks(a) - lacks(b);
        return (numeric ? a - b : a.localeCompare(b, "en", { numeric: true })) * (rising ? 1 : -1);
      };
      for (const other of titles) other.removeAttribute("aria-sort");
      arrange(firstOrder);
      if (!direction) return;
      title.setAttribute("aria-sort", direction);
      arrange(order);
    });
    button.title = "Click to sort, again to reverse, and again to undo";
  });
}

// Keeps the names in sight while a table is scrolled sideways. A column whose figures would be cut,
// by the names or by the edge, is left blank, since a part of a figure reads as another figure.
function pinNames(frame) {
  const rows = [...frame.querySelectorAll("tbody tr")];
  const range = document.createRange();
  const inkOf = (cell) => {
    range.selectNodeContents(cell);
    return range.getBoundingClientRect();
  };
  const update = () => {
    const name = frame.querySelector("th, td");
    frame.classList.toggle("pinned", name.offsetWidth < 0.6 * frame.clientWidth);
    const edges = frame.getBoundingClientRect();
    const left = Math.max(edges.left, name.getBoundingClientRect().right);
    const figures = rows.flatMap((row) => [...row.querySelectorAll("[data-value]")]);
    const isCut = (ink) => ink.left < left - 1 || ink.right > edges.right + 1;
    const cut = new Set(figures.filter((cell) => isCut(inkOf(cell))).map((cell) => cell.cellIndex));
    for (const cell of figures) cell.classList.toggle("cut", cut.has(cell.cellIndex));
  };
  frame.addEventListener("scroll", update);
  new ResizeObserver(update).observe(frame);
}

// Where an axis is too short for its labels, shows every second, or third, and so on.
function thinLabels(axis) {
  const labels = [...axis.children];
  new ResizeObserver(() => {
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const collide = (stride) => boxes.some(
      (box, i) => i % stride === 0 && box.right + 4 > boxes[i + stride]?.left);
    let stride = 1;
    while (collide(stride)) stride++;
    labels.forEach((label, i) => label.classList.toggle("crowded", i % stride !== 0));
  }).observe(axis);
}

// Draws a call tree above its table, callers over callees. A click on a box narrows both to it.
// Paper gets the whole tree.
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

  let zoomed = null;
  function zoom(target) {
    zoomed = target;
    return draw(target);
  }

  function draw(target) {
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
  const root = forest.children[0];
  addEventListener("beforeprint", () => draw(root));
  addEventListener("afterprint", () => draw(zoomed));
  zoom(root);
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
  const nearest = ({ clientX: x, clientY: y }, among = shapes) => {
    const distances = among.map((shape) => {
      const box = shape.getBoundingClientRect();
      return Math.hypot(Math.max(box.left - x, 0, x - box.right),
                        Math.max(box.top - y, 0, y - box.bottom));
    });
    return among[distances.indexOf(Math.min(...distances))];
  };
  // The nearest of the shapes that lie wholly below (1) or above (-1) this one.
  const beyond = (shape, side) => {
    const box = shape.getBoundingClientRect();
    const middle = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    return nearest(middle, shapes.filter((other) => {
      const { top, bottom } = other.getBoundingClientRect();
      return side > 0 ? top > middle.clientY : bottom < middle.clientY;
    }));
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
    const side = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = side ? beyond(event.target, side) : shapes[moves[event.key]];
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
document.querySelectorAll(".track, .plot, .blocks").forEach(makeExplorable);
document.querySelectorAll("table.tree").forEach(makeZoomable);
document.querySelectorAll("table:has(thead)").forEach(makeSortable);
document.querySelectorAll(".scroll:has(table)").forEach(pinNames);
document.querySelectorAll(".axis").forEach(thinLabels);
document.querySelectorAll(".views").forEach(makeSwitchable);
