// Builds the controls that a frame lists, and forwards what the user does to `actions`.
import { make, setText, sync } from "./dom.js";
import { setLetter } from "./readout.js";

// The values that a slider can take, by index.
export function stopsOf({ stops, min, max, step }) {
  if (stops) return stops.map(String);
  // Whole multiples of the step: adding steps to a negative start would leave stray digits near 0.
  const [first, count] = [Math.round(min / step), Math.round((max - min) / step) + 1];
  return Array.from({ length: count }, (_, index) => String(Number(((first + index) * step).toPrecision(15))));
}

export function nearest(stops, value) {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return Math.max(0, gaps.indexOf(Math.min(...gaps)));
}

// A text box keeps what is being typed in it, whatever frames arrive meanwhile.
function textBox(properties, submit) {
  const box = make("input", { type: "text", autocomplete: "off", spellcheck: false, ...properties });
  box.oninput = () => (box.typing = true);
  box.onchange = () => ((box.typing = false), submit(box.value));
  box.onblur = () => (box.typing = false);
  box.show = (value) => box.typing || box.value === value || (box.value = value);
  return box;
}

function slider(actions) {
  const range = make("input", { type: "range" });
  const box = textBox({ className: "exact" }, (value) => actions.set(node.spec.id, value));
  const play = make("button", { type: "button", className: "play", onclick: () => (timer ? pause() : start()) });
  const node = make("div", { className: "slider" }, make("span", { "aria-hidden": "true" }), play, range, box);
  let timer, pointer;
  const index = () => (node.track.stops ? +range.value : Math.round((range.value - node.track.min) / node.track.step));
  const place = (at) => (range.value = node.track.stops ? at : node.stops[at]);
  const say = (value) => {
    range.setAttribute("aria-valuetext", value);
    box.show(value);
  };
  const move = () => (say(node.stops[index()]), actions.move(node, index()));
  const label = () => {
    play.textContent = timer ? "❚❚" : "▶";
    play.setAttribute("aria-label", timer ? "Pause" : "Play");
  };
  const pause = () => timer && ((timer = clearInterval(timer)), label(), actions.release());
  const start = () => {
    const last = node.stops.length - 1;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const [pace, from, began] = [Math.min(400, 4000 / last), index() === last ? 0 : index(), performance.now()];
    const tick = () => {
      const at = Math.min(last, from + Math.floor((performance.now() - began) / pace));
      if (at !== index()) (place(at), move());
      if (at === last) pause();
    };
    timer = setInterval(tick, calm ? 1000 : 16);
    (label(), tick());
  };
  range.oninput = move;
  range.onfocus = () => actions.prepare(node, index());
  range.onpointerdown = () => (pause(), (pointer = true), actions.prepare(node, index()));
  range.onkeydown = pause;
  range.onchange = () => actions.release(!pointer);
  // A touch that turns into a drag may cancel its pointer, so the touch's own end counts as well.
  range.onblur = () => ((pointer = false), timer || actions.release());
  for (const end of ["pointerup", "touchend", "touchcancel"]) range.addEventListener(end, () => setTimeout(range.onblur));
  label();
  node.dispose = node.pause = pause;
  node.update = (spec) => {
    setText(node.firstChild, spec.label);
    range.setAttribute("aria-label", spec.name);
    box.setAttribute("aria-label", `${spec.name}, exact value`);
    play.hidden = !spec.play;
    if (actions.moving(node)) return;
    // The slider that was last moved keeps its range, so that its thumb stays where it was let go.
    const track = JSON.stringify(spec.track);
    if (track !== JSON.stringify(node.track) && !actions.keeps(node)) {
      Object.assign(node, { track: spec.track, stops: stopsOf(spec.track) });
      const { stops, ...even } = spec.track;
      Object.assign(range, stops ? { min: 0, max: stops.length - 1, step: 1 } : even);
    }
    place(nearest(node.stops, spec.value));
    say(spec.value);
    // The box is sized for every stop, since a track that changed its length in mid-drag would make the value jump.
    node.classList.toggle("long", [spec.value, ...node.stops].some((value) => value.length > 7));
  };
  return node;
}

function labelled(className, input, update) {
  const node = make("label", { className }, make("span"), input);
  node.update = (spec) => (setText(node.firstChild, spec.label), update(spec));
  return node;
}

function container(tag, className, actions, heading) {
  const items = make("div", { className: "items" });
  const node = make(tag, { className }, ...(heading ? [heading] : []), items);
  node.update = (spec) => (heading && setText(heading, spec.label), drawControls(items, spec.items, actions));
  return node;
}

const KINDS = {
  slider,
  choice(actions, { id }) {
    const list = make("select", { onchange: () => actions.set(id, list.value) });
    return labelled("choice", list, (spec) => {
      list.setAttribute("aria-label", spec.label);
      sync(list, spec.choices, ([value]) => value, ([value]) => make("option", { value }), (option, [, text]) => setText(option, text));
      list.value = spec.value;
    });
  },
  tabs(actions, { id, label }) {
    const node = make("div", { className: "tabs", role: "group", "aria-label": label });
    const create = ([value]) => make("button", { type: "button", onclick: () => actions.set(id, value) });
    node.update = (spec) => sync(node, spec.choices, ([value]) => value, create, (tab, [value, text]) => {
      setText(tab, text);
      tab.setAttribute("aria-pressed", value === spec.value);
    });
    return node;
  },
  toggle(actions, { id }) {
    const box = make("input", { type: "checkbox", onchange: () => actions.set(id, box.checked ? "1" : "0") });
    return labelled("toggle", box, (spec) => (box.checked = spec.value));
  },
  text(actions, { id }) {
    const box = textBox({}, (value) => actions.set(id, value));
    // A one-line box would run the lines of a pasted column together.
    box.onpaste = (event) => {
      event.preventDefault();
      const pasted = event.clipboardData.getData("text").trim().replace(/\s*[\r\n]\s*/g, "; ");
      document.execCommand("insertText", false, pasted);
    };
    return labelled("text", box, (spec) => ((box.placeholder = spec.hint), box.show(spec.value)));
  },
  button(actions, { id }) {
    const node = make("button", { type: "button", onclick: () => actions.set(id, "") });
    node.update = (spec) => {
      setText(node, spec.label);
      node.setAttribute("aria-label", spec.name);
      node.disabled = !spec.enabled;
    };
    return node;
  },
  note() {
    const node = make("p", { className: "note" });
    return Object.assign(node, { update: (spec) => setText(node, spec.label) });
  },
  group: (actions) => container("section", "group", actions, make("div", { className: "heading" })),
  fold: (actions) => container("details", "fold", actions, make("summary")),
  row: (actions) => container("div", "row", actions),
  bar: (actions) => container("div", "row", actions),
  card(actions, { id }) {
    const [letter, label] = [make("b", { className: "letter" }), make("span")];
    const head = make("button", { type: "button", className: "head", onclick: () => actions.set(id, "") }, letter, label);
    const items = make("div", { className: "items" });
    const node = make("section", { className: "card" }, head, items);
    node.update = (spec) => {
      setLetter(letter, spec.letter, spec.colour);
      setText(label, spec.label);
      head.setAttribute("aria-pressed", spec.selected);
      node.classList.toggle("selected", spec.selected);
      node.style.setProperty("--accent", spec.colour);
      drawControls(items, spec.items, actions);
    };
    return node;
  },
};

export function drawControls(parent, specs, actions) {
  sync(parent, specs, (spec) => spec.kind + spec.id, (spec) => KINDS[spec.kind](actions, spec), (node, spec) => {
    // Frames of one drag share the parts that do not change, so most controls are passed over here.
    if (node.spec === spec) return;
    node.spec = spec;
    node.dataset.id ??= spec.id;
    node.update(spec);
  });
}

export function* flatten(specs) {
  for (const spec of specs) (yield spec, yield* flatten(spec.items ?? []));
}
