// Draws each figure's panels as SVG, from the points that the page holds.

const COLOURS = ['blue', 'orange', 'green', 'red', 'purple', 'teal', 'yellow'];
const MARKS = ['m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0', 'm-3.5-3.5h7v7h-7z', 'm0-5l4.5 8h-9z',
               'm0-5l5 5-5 5-5-5z', 'm0 5l4.5-8h-9z', 'm-5-2h10v4h-10z'];
const DASHES = ['none', '7 3', '2 3', '9 3 2 3'];
const MARGIN = {left: 62, right: 24, top: 24, bottom: 42};

function draw(parent, tag, attributes, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function tickText(value) {
  const plain = value === 0 || (value >= 1e-3 && value < 1e6);
  return plain ? String(Number(value.toPrecision(6))) : value.toExponential(1).replace(/\.0|\+/g, '');
}

// An axis from pixel `from` to `to`, with round ends. Base 0 is linear, and starts at zero.
function axisOf(values, base, from, to) {
  const warp = base ? value => Math.log2(value) / Math.log2(base) : value => value;
  const warped = values.map(warp).filter(Number.isFinite);
  const most = Math.max(...warped);
  const room = Math.max(2, Math.floor(Math.abs(to - from) / (to > from ? 55 : 30)));
  const low = base ? Math.floor(Math.min(...warped) + 1e-9) : 0;
  const decade = 10 ** Math.floor(Math.log10(most / room));
  const step = base ? Math.max(1, Math.ceil((most - low) / room))
                    : decade * [1, 2, 5, 10].find(each => each * decade * room >= most) || 1;
  const steps = Math.max(1, Math.ceil((most - low) / step - 1e-9));
  const ticks = Array.from({length: steps + 1}, (_, i) => low + i * step);
  return {
    ticks: ticks.map(tick => base ? base ** tick : tick),
    at: value => from + (to - from) * (warp(value) - low) / (steps * step),
  };
}

function drawAxes(svg, x, y, width, height, labels) {
  const bottom = height - MARGIN.bottom, right = width - MARGIN.right;
  const middle = (MARGIN.left + right) / 2;
  for (const tick of x.ticks) {
    draw(svg, 'path', {class: 'grid', d: `M${x.at(tick)} ${MARGIN.top}V${bottom}`});
    draw(svg, 'text', {x: x.at(tick), y: bottom + 16}, tickText(tick));
  }
  for (const tick of y.ticks) {
    draw(svg, 'path', {class: 'grid', d: `M${MARGIN.left} ${y.at(tick)}H${right}`});
    draw(svg, 'text', {class: 'end', x: MARGIN.left - 6, y: y.at(tick) + 4}, tickText(tick));
  }
  draw(svg, 'text', {class: 'title', x: middle, y: 15}, labels.title);
  draw(svg, 'text', {x: middle, y: height - 8}, labels.x);
  draw(svg, 'text', {transform: `translate(11 ${(MARGIN.top + bottom) / 2}) rotate(-90)`},
       labels.y);
}

function drawCurve(svg, {label, points}, x, y) {
  const group = draw(svg, 'g', {class: label.colour});
  if (label.kind !== 'points') {
    const d = `M${points.map(point => `${x.at(point[0])} ${y.at(point[1])}`).join('L')}`;
    draw(draw(group, 'path', {class: 'line', d, 'stroke-dasharray': label.dashes}), 'title', {},
         label.text);
  }
  if (!label.mark) return;
  for (const [across, up, low, high] of points) {
    if (low > 0 && high > 0)
      draw(group, 'path', {class: 'interval', d: `M${x.at(across)} ${y.at(low)}V${y.at(high)}`});
    const mark = draw(group, 'path', {d: `M${x.at(across)} ${y.at(up)}${label.mark}`});
    draw(mark, 'title', {}, `${label.text}: ${up} at ${across}`);
  }
}

function drawPanel(panel, labels) {
  const curves = [...panel.querySelectorAll('data')].filter(data => data.value).map(data => ({
    label: labels[data.dataset.label],
    points: data.value.split(',').map(point => point.split(' ').map(Number)),
  }));
  const points = curves.flatMap(curve => curve.points);
  const width = Math.max(panel.clientWidth, 240);
  const height = Math.min(400, Math.max(260, width * 0.6));
  const x = axisOf(points.map(point => point[0]), Number(panel.dataset.xBase), MARGIN.left,
                   width - MARGIN.right);
  const y = axisOf(points.map(point => point[1]), Number(panel.dataset.yBase),
                   height - MARGIN.bottom, MARGIN.top);
  for (const old of panel.querySelectorAll('svg')) old.remove();
  if (!points.length) return;
  const svg = draw(panel, 'svg', {viewBox: `0 0 ${width} ${height}`, role: 'img'});
  drawAxes(svg, x, y, width, height, panel.dataset);
  for (const curve of curves) drawCurve(svg, curve, x, y);
}

// Gives each entry of the key its look, and draws that beside it.
function labelsOf(figure) {
  let roofs = 0, curves = 0;
  return [...figure.querySelectorAll('li')].map(entry => {
    const label = {text: entry.textContent, kind: entry.dataset.kind, dashes: 'none'};
    if (label.kind === 'roof') {
      Object.assign(label, {colour: 'ink', dashes: DASHES[roofs++ % DASHES.length]});
    } else {
      label.colour = COLOURS[curves % COLOURS.length];
      label.mark = label.kind === 'line' ? '' : MARKS[curves % MARKS.length];
      curves++;
    }
    const sample = draw(entry, 'svg', {class: label.colour, viewBox: '0 0 26 12'});
    if (label.kind !== 'points')
      draw(sample, 'path', {class: 'line', d: 'M0 6H26', 'stroke-dasharray': label.dashes});
    if (label.mark) draw(sample, 'path', {d: `M13 6${label.mark}`});
    entry.prepend(sample);
    return label;
  });
}

for (const figure of document.querySelectorAll('figure')) {
  const labels = labelsOf(figure);
  const drawPanels = () => figure.querySelectorAll('.panel').forEach(p => drawPanel(p, labels));
  drawPanels();
  window.addEventListener('resize', drawPanels);
}
