// Gives tables bars, sorting, a filter, and rows that fold. It reads the cells as they are shown.

const ROWS_AT_FIRST = 15;
const TREE_ROWS_AT_FIRST = 40;
const UNITS = {ms: 1e-3, us: 1e-6, ns: 1e-9, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30,
               TiB: 2 ** 40, PiB: 2 ** 50, EiB: 2 ** 60};
const BAR_TITLES = /share$|^roofline$|^of roof$/;
const byText = new Intl.Collator('en', {numeric: true}).compare;

function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// "12.5 ms" and ">=~3.1" are numbers; "-" is NaN.
function numberIn(cell) {
  const match = /^[>=~]*(-?[\d.]+(?:e[-+]?\d+)?) ?(\w*)/.exec(cell.textContent);
  return match ? match[1] * (UNITS[match[2]] || 1) : NaN;
}

// A flat table is a tree of one level.
function treeOf(rows) {
  const root = {children: []};
  const open = [root];
  rows.forEach((row, place) => {
    open.length = Math.min(open.length, Number(row.dataset.depth) + 1);
    const node = {row, place, children: [], text: row.textContent.toLowerCase(),
                  isRest: /^\s*\(\d+ more\)$/.test(row.cells[0].textContent)};
    open[open.length - 1].children.push(node);
    open.push(node);
  });
  return root;
}

// An indent of spaces would leave the folding mark at the edge.
function tidyName(row) {
  const cell = row.cells[0];
  const indent = Math.min(Number(row.dataset.depth), /^\u2003*/.exec(cell.textContent)[0].length);
  cell.title = cell.textContent = cell.textContent.slice(indent);
  cell.style.paddingLeft = `${indent + 0.65}em`;
}

function addBars(titles, rows) {
  titles.forEach((title, column) => {
    if (!BAR_TITLES.test(title.textContent)) return;
    for (const cell of rows.map(row => row.cells[column])) {
      cell.classList.add('measure');
      cell.style.setProperty('--part', `${Math.min(100, numberIn(cell) || 0)}%`);
    }
  });
}

// What has no number, and the sum of the rest, come last in either direction.
function orderBy(column, isText, direction) {
  return (first, second) => {
    const cells = [first, second].map(node => node.row.cells[column]);
    const [a, b] = cells.map(cell => isText ? cell.textContent : numberIn(cell));
    return first.isRest - second.isRest ||
      (isText ? direction * byText(a, b) : isNaN(a) - isNaN(b) || direction * (a - b)) ||
      first.place - second.place;
  };
}

function setUpTable(table) {
  const body = table.tBodies[0];
  const titles = [...table.tHead.rows[0].cells];
  const rows = [...body.rows];
  const root = treeOf(rows);
  const isTree = root.children.length < rows.length;
  let limit = isTree ? TREE_ROWS_AT_FIRST : ROWS_AT_FIRST;
  let order = null;
  const frame = create('div', {className: 'table'});
  const filter = create('input', {type: 'search', placeholder: 'Filter', ariaLabel: 'Filter'});
  const more = create('button', {className: 'more'});

  // The rows under a node that match the filter, with those around and inside them.
  function listRows(node, words, insideMatch) {
    if (order) node.children.sort(order);
    return node.children.flatMap(child => {
      const matches = insideMatch || words.every(word => child.text.includes(word));
      const inner = listRows(child, words, matches);
      const folded = child.row.ariaExpanded === 'false' && !words.length;
      return matches || inner.length ? [child.row, ...(folded ? [] : inner)] : [];
    });
  }

  function show() {
    const listed = listRows(root, filter.value.toLowerCase().split(' ').filter(Boolean), false);
    body.replaceChildren(...listed);
    listed.forEach((row, i) => row.classList.toggle('later', i >= limit));
    more.hidden = listed.length <= limit;
    more.textContent = `Show all ${listed.length} rows`;
  }

  function letFold(node) {
    node.children.forEach(letFold);
    if (!node.row || !node.children.length) return;
    Object.assign(node.row, {ariaExpanded: 'true', tabIndex: 0});
    node.row.onclick = () => {
      node.row.ariaExpanded = node.row.ariaExpanded === 'false';
      show();
      node.row.focus({preventScroll: true});
    };
  }

  titles.forEach((title, column) => {
    const isText = title.classList.contains('left');
    title.tabIndex = 0;
    title.onclick = () => {
      const ascending = title.ariaSort ? title.ariaSort === 'descending' : isText;
      for (const each of titles) each.ariaSort = null;
      title.ariaSort = ascending ? 'ascending' : 'descending';
      order = orderBy(column, isText, ascending ? 1 : -1);
      show();
    };
  });
  table.onkeydown = event => event.key === 'Enter' && event.target.click();
  table.classList.toggle('tree', isTree);
  filter.oninput = show;
  filter.hidden = rows.length < 8;
  more.onclick = () => {
    limit = Infinity;
    show();
  };
  table.replaceWith(filter, frame, more);
  frame.append(table);
  rows.forEach(tidyName);
  addBars(titles, rows);
  letFold(root);
  show();
}

document.querySelectorAll('table').forEach(setUpTable);
