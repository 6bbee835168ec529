// The stage's layout, and the drawing of one frame into it.
import { drawControls, flatten } from "./controls.js";
import { make } from "./dom.js";
import { drawHandles } from "./handles.js";
import { drawLegend, Plots, themeOf } from "./plots.js";
import { drawLines, drawTables, drawTerms } from "./readout.js";

export class Screen {
  constructor(parent, actions) {
    const part = (name, tag = "div", properties = {}, ...children) =>
      (this[name] = make(tag, { className: name, ...properties }, ...children));
    this.root = make(
      "div",
      { className: "stage" },
      part("picture", "div", {}, part("bar"), part("messages", "div", { role: "alert" }), part("plots"), part("legend", "ul")),
      part("panel", "div", { role: "group", "aria-label": "Controls" }),
      part("readout", "div", {}, part("sentences"), part("tables"), part("below"),
        part("help", "details", {}, make("summary", {}, "What the terms mean"), part("terms", "dl"))),
    );
    this.actions = actions;
    this.figures = new Plots(this.plots, this.below, () => this.frame && this.show(this.frame, this.hold, true));
    parent.append(this.root);
  }

  setTerms(terms) {
    drawTerms(this.terms, terms);
    this.help.hidden = !Object.keys(terms).length;
  }

  // One drawing at a time, and in a drag one for each display frame. Of what is asked for meanwhile, the latest is drawn.
  show(frame, hold, again = false) {
    if (frame === this.frame && hold === this.hold && !again) return;
    Object.assign(this, { frame, hold, stale: true });
    this.drawing ??= this.catchUp().finally(() => {
      this.drawing = null;
      if (this.stale) this.show(this.frame, this.hold, true);
    });
  }

  async catchUp() {
    this.stale = false;
    const { frame, hold, root, actions } = this;
    const ofKind = (...kinds) => frame.controls.filter((spec) => kinds.includes(spec.kind));
    document.documentElement.classList.toggle("projector", frame.projector);
    if (!hold || !this.theme) this.theme = themeOf(root, frame.projector);
    drawControls(this.bar, ofKind("bar"), actions);
    drawControls(this.panel, frame.controls.filter((spec) => !ofKind("bar", "handle").includes(spec)), actions);
    drawLines(this.messages, frame.messages);
    drawLines(this.sentences, frame.sentences);
    drawTables(this.tables, frame.tables);
    // A legend that rewraps in mid-drag would push the slider from under the finger.
    this.legend.style.height = hold ? this.legend.style.height || `${this.legend.offsetHeight}px` : "";
    drawLegend(this.legend, frame.plots);
    await this.figures.draw(frame.plots, this.theme, hold);
    drawHandles(this.figures.nodes, ofKind("handle"), actions);
    root.dataset.link = frame.link;
    root.dispatchEvent(new CustomEvent("drawn", { bubbles: true, detail: frame }));
    if (hold) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  }

  // The values of all controls but one, to tell whether moving that one took another along.
  others(frame, id) {
    return JSON.stringify([...flatten(frame.controls)].map((spec) => (spec.id === id ? null : spec.value)));
  }

  dispose() {
    for (const slider of this.panel.querySelectorAll(".slider")) slider.dispose();
    for (const figure of this.figures.nodes) figure.dispose();
    this.frame = null;
  }
}
