// What the pages do: sort tables, zoom into call trees, switch between plots. It arranges the
// figures that the page holds and computes none. Text is only ever set as text.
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
    const button = element("button", "", title.textContent || "name");
    title.replaceChildren(button);
    const keyOf = ({ row }) => {
      const cell = row.cells[column];
      return cell?.dataset.value ? Number(cell.dataset.value) : cell?.textContent ?? "";
    };
    button.addEventListener("click", () => {
      const figures = table.querySelector(`tbody td:nth-child(${column + 1})[data-value]`);
      const rising = title.ariaSort ? title.ariaSort === "descending" : !figures;
      const order = (left, right) => {
        const [a, b] = [keyOf(left), keyOf(right)];
        const lacks = (key) => key === "" || (figures && typeof key !== "number") ? 1 : 0;
        if (lacks(a) || lacks(b)) return lacks(a) - lacks(b);
        return (figures ? a - b : a.localeCompare(b, "en", { numeric: true })) * (rising ? 1 : -1);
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
  const fills = { FEVAL: "fill-0", LS_SETUP: "fill-1", LS_SOLVE: "fill-2" };
  const forest = forestOf(table);
  const chart = element("div", "icicle");
  const textOf = (node, column) => node.row.cells[column].textContent;
  const secondsOf = (node) => Number(node.row.cells[2].dataset.value) || 0;
  walk(forest, (node) => {
    node.rest = node.row.classList.contains("rest");
    node.fill = node.rest ? (node.depth > 1 ? "fill-3" : "fill-4")
      : Object.hasOwn(fills, textOf(node, 0)) ? fills[textOf(node, 0)] : node.parent.fill ?? "";
  });

  function boxOf(node) {
    const box = element("button", `box ${node.fill}`, `${textOf(node, 0)} `);
    box.append(element("small", "", textOf(node, 3)));
    box.title = `${textOf(node, 0)}: ${textOf(node, 2)}, ${textOf(node, 3)}`;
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
    chart, element("p", "note", "Click a box to zoom in, and one above it to zoom out."));
  zoom(forest.children[0]);
}

// Shows one of several figures at a time, with a button for each caption.
function makeSwitchable(views) {
  const figures = [...views.children];
  const bar = element("div", "switch");
  const show = (chosen) => figures.forEach((figure, i) => {
    figure.hidden = i !== chosen;
    bar.children[i].setAttribute("aria-pressed", i === chosen);
  });
  figures.forEach((figure, i) => {
    const caption = figure.querySelector("figcaption");
    caption.hidden = true;
    bar.appendChild(element("button", "", caption.textContent))
      .addEventListener("click", () => show(i));
  });
  show(0);
  if (figures.length > 1) views.before(bar);
}

document.querySelectorAll("table.tree").forEach(makeZoomable);
document.querySelectorAll("table:has(thead)").forEach(makeSortable);
document.querySelectorAll(".views").forEach(makeSwitchable);
