// Moves the points of a figure that plotly has drawn, and leaves its styles alone.
//
// Plotly's public ways to do this check every attribute of every trace again, which takes longer than a display
// frame. So this calls the scatter module's own two steps, and a browser test holds the result to a fresh drawing.

export const MOVING = ["x", "y", "text", "textposition", "name"];
export const SCALING = ["range", "dtick", "nticks", "tickvals", "ticktext"];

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

export function nudge(canvas, before, after) {
  const moved = [...after.data.entries()]
    .filter(([index, trace]) => MOVING.some((key) => !equal(trace[key], before.data[index][key])))
    .map(([index, trace]) => recalculate(canvas, index, trace));
  const scales = ["xaxis", "yaxis"]
    .flatMap((axis) => SCALING.map((key) => [`${axis}.${key}`, after.layout[axis][key], before.layout[axis][key]]))
    .filter(([, now, was]) => !equal(now, was));
  if (scales.length) return Plotly.relayout(canvas, Object.fromEntries(scales.map(([key, now]) => [key, structuredClone(now ?? null)])));
  // One trace at a time, since plotly puts those that it is given next to each other.
  for (const points of moved) {
    const { _module, xaxis, yaxis } = points[0].trace;
    const subplot = canvas._fullLayout._plots[xaxis + yaxis];
    _module.plot(canvas, subplot, [points], subplot.plot.select(".scatterlayer"), { duration: 0 });
  }
}
