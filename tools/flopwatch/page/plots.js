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
  if (value === 0 || (value >= 1e-3 && value < 1e7)) return String(Number(value.toPrecision(7)));
  return value.toExponential(1).replace(/\.0|\+/g, '');
}

// From zero to a round number, with at most `room` steps.
function linearScale(most, room) {
  const decade = 10 ** Math.floor(Math.log10(most / room));
  const step = decade * [1, 2, 5, 10].find(each => each * decade * room >= most) || 1;
  const steps = Math.max(1, Math.ceil(most / step));
  return {ticks: Array.from({length: steps + 1}, (_, i) => i * step),
          place: value => value / (steps * step)};
}

// A little wider than the values. A short range of decades gets ticks at 2 and 5 too.
function logScale(least, most, room, base) {
  const low = least / 1.5, high = most * 1.5;
  const powers = Math.log(high / low) / Math.log(base);
  const factors = base === 10 && 3 * powers <= room + 1 ? [1, 2, 5] : [1];
  const step = Math.ceil(powers / room);
  const ticks = [];
  for (let power = Math.floor(Math.log(low) / Math.log(base)); base ** power <= high; power++)
    if (power % step === 0) ticks.push(...factors.map(factor => factor * base ** power));
  return {ticks: ticks.filter(tick => tick >= low && tick <= high),
          place: value => Math.log(value / low) / Math.log(high / low)};
}

// An axis from pixel `from` to `to`. Base 0 is linear.
function axisOf(values, base, from, to) {
  const usable = values.filter(value => value > 0);
  const room = Math.max(2, Math.floor(to > from ? (to - from) / 55 : (from - to) / 36));
  const scale = base ? logScale(Math.min(...usable), Math.max(...usable), room, base)
                     : linearScale(Math.max(...usable), room);
  return {ticks: scale.ticks, at: value => from + (to - from) * scale.place(value)};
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

function drawCurve(svg, {label, points, weight}, x, y) {
  const group = draw(svg, 'g', {class: label.colour});
  if (label.joined) {
    const d = `M${points.map(point => `${x.at(point[0])} ${y.at(point[1])}`).join('L')}`;
    draw(draw(group, 'path', {class: 'line', d, 'stroke-dasharray': label.dashes}), 'title', {},
         label.text);
  }
  if (!label.mark) return;
  // A ring stands clear of a mark of the same weight.
  const size = Math.max(1, 3 * Math.sqrt(weight)) * (label.kind === 'rings' ? 1.5 : 1);
  for (const [across, up, low, high] of points) {
    if (low > 0 && high > 0)
      draw(group, 'path', {class: 'interval', d: `M${x.at(across)} ${y.at(low)}V${y.at(high)}`});
    const mark = draw(group, 'path', {
      class: label.kind, d: label.mark,
      transform: `translate(${x.at(across)} ${y.at(up)}) scale(${size})`,
    });
    draw(mark, 'title', {}, `${label.text}: ${up} at ${across}`);
  }
}

function drawPanel(panel, labels) {
  const curves = [...panel.querySelectorAll('data')].filter(data => data.value).map(data => ({
    label: labels[data.dataset.label],
    weight: Number(data.dataset.weight || 0),
    points: data.value.split(',').map(point => point.split(' ').map(Number)),
  }));
  const points = curves.flatMap(curve => curve.points);
  const width = Math.max(panel.clientWidth, 240);
  const height = Math.min(400, Math.max(260, width * 0.6));
  const x = axisOf(points.map(point => point[0]), Number(panel.dataset.xBase), MARGIN.left,
                   width - MARGIN.right);
  const y = axisOf(points.map(point => point[1]), Number(panel.dataset.yBase),
                   height - MARGIN.bottom, MARGIN.top);
  if ('wholeX' in panel.dataset) x.ticks = x.ticks.filter(Number.isInteger);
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
    label.joined = label.kind !== 'points' && label.kind !== 'rings';
    if (label.kind === 'roof') {
      Object.assign(label, {colour: 'ink', dashes: DASHES[roofs++ % DASHES.length]});
    } else if (label.kind === 'guide') {
      label.colour = 'grey';
    } else {
      label.colour = COLOURS[entry.dataset.colour % COLOURS.length];
      label.mark = {line: '', rings: MARKS[0]}[label.kind];
      if (label.mark === undefined) label.mark = MARKS[curves % MARKS.length];
      curves++;
    }
    const sample = draw(entry, 'svg', {class: label.colour, viewBox: '0 0 26 12'});
    if (label.joined)
      draw(sample, 'path', {class: 'line', d: 'M0 6H26', 'stroke-dasharray': label.dashes});
    if (label.mark) draw(sample, 'path', {class: label.kind, d: `M13 6${label.mark}`});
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
