// Moves the points of a figure that plotly has drawn, and leaves its styles alone.
//
// Plotly's public ways to do this check every attribute of every trace again, which takes longer than a display
// frame. So this calls the scatter module's own two steps, and a browser test holds the result to a fresh drawing.

const AXES = ["xaxis", "yaxis"];
const MOVING = ["x", "y", "text", "textposition", "name"];
const TICKS = ["dtick", "nticks", "tickvals", "ticktext"];
const SCALING = ["range", ...TICKS];

export const unescaped = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

// Everything that a nudge cannot change: two figures with the same skeleton can be nudged into each other.
export function skeletonOf({ layout, data }) {
  const fixed = (key, value) => (SCALING.includes(key) ? true : key === "text" ? Boolean(value) : value);
  return JSON.stringify(layout, fixed) + JSON.stringify(data, (key, value) => (MOVING.includes(key) ? undefined : value));
}

const equal = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

function unpacked(value) {
  if (!value.bdata) return structuredClone(value);
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new { f4: Float32Array, f8: Float64Array }[value.dtype](bytes.buffer);
}

function recalculate(canvas, index, trace) {
  const moving = Object.fromEntries(MOVING.filter((key) => key in trace).map((key) => [key, unpacked(trace[key])]));
  Object.assign(canvas.data[index], moving);
  const full = Object.assign(canvas._fullData[index], moving, { _length: moving.x.length });
  const points = (canvas.calcdata[index] = full._module.calc(canvas, full));
  Object.assign(points[0], { t: {}, trace: full });
  return points;
}

// Whether the axis needs drawing again.
function rescale(canvas, axis, was, now) {
  for (const layout of [canvas.layout, canvas._fullLayout]) {
    layout[axis].title.text = now.title.text;
    for (const key of TICKS) if (key in now) layout[axis][key] = structuredClone(now[key]);
  }
  if (now.title.text !== was.title.text)
    for (const node of canvas.querySelectorAll(`.${axis[0]}title`)) node.textContent = unescaped(now.title.text);
  return SCALING.some((key) => !equal(was[key], now[key]));
}

export function nudge(canvas, before, after) {
  const moved = [...after.data.entries()]
    .filter(([index, trace]) => MOVING.some((key) => !equal(trace[key], before.data[index][key])))
    .map(([index, trace]) => recalculate(canvas, index, trace));
  const rescaled = AXES.filter((axis) => rescale(canvas, axis, before.layout[axis], after.layout[axis]));
  const ranges = rescaled.map((axis) => [`${axis}.range`, [...after.layout[axis].range]]);
  if (ranges.length) return Plotly.relayout(canvas, Object.fromEntries(ranges));
  // One trace at a time, since plotly puts those that it is given next to each other.
  for (const points of moved) {
    const { _module, xaxis, yaxis } = points[0].trace;
    const subplot = canvas._fullLayout._plots[xaxis + yaxis];
    _module.plot(canvas, subplot, [points], subplot.plot.select(".scatterlayer"), { duration: 0 });
  }
}
