// Keeps three things in step: the controls in the user's hand, the frame on screen, and Streamlit.
//
// The stage knows the scenario as `state`: a link and the edits made since. A release sends it to Streamlit with a
// stamp, and until an answer carries that stamp back, whatever else Streamlit sends is out of date.
import { make } from "./dom.js";
import { Feed } from "./feed.js";
import { Screen } from "./screen.js";
import { listen } from "./shortcuts.js";

const KEY_PAUSE = 250; // milliseconds without a key press that count as a release
const RESEND = 2500;

const load = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(make(tag, { ...properties, onload, onerror })));
await Promise.all([
  load("script", { src: new URL("plotly.min.js", import.meta.url) }),
  load("link", { rel: "stylesheet", href: new URL("stage.css", import.meta.url) }),
]);

class Stage {
  constructor(parent, api) {
    Object.assign(this, { parent, api, screen: new Screen(parent, this) });
    this.screen.root.stage = this;
  }

  receive(component) {
    const { data } = component;
    const lost = this.data && this.data.session !== data.session;
    if (this.data && this.data.epoch !== data.epoch && !lost) this.abandon();
    Object.assign(this, { component, data });
    if (lost) return this.send(); // the server started afresh, and the stage knows best where things stood
    if (data.stamp === this.awaited) this.awaited = clearTimeout(this.resend);
    if (this.awaited || this.moved) return;
    const frame = JSON.parse(data.frame);
    // After an upgrade these scripts only hand over the last edits. A reload then brings the new ones.
    if (!import.meta.url.includes(`/${data.version}/`)) return this.writeAddress(frame.link), location.reload();
    if (frame.link !== this.feed?.exact?.link && frame.link !== this.feed?.source.link) this.drop();
    this.state = { link: frame.link, edits: [] };
    this.screen.setTerms(data.terms);
    this.screen.show(frame, false);
    this.writeAddress(frame.link);
    this.screen.root.dataset.settled = true;
  }

  // Written here and not through Streamlit, which would percent-encode the brackets and fill the history.
  writeAddress(link) {
    const embedding = location.search.slice(1).split("&").filter((pair) => pair.startsWith("embed"));
    const search = `?${[this.data.prefix, link, ...embedding].filter(Boolean).join("&")}`;
    if (search !== location.search && this.parent.isConnected) history.replaceState(history.state, "", search);
  }

  send() {
    clearTimeout(this.resend);
    if (!this.parent.isConnected) return;
    this.awaited = `${Math.random()}`;
    this.screen.root.dataset.settled = false;
    const message = { ...this.state, view: this.data.view, epoch: this.data.epoch, stamp: this.awaited };
    const post = (wait) => {
      this.component.setTriggerValue("release", message);
      this.resend = setTimeout(() => this.parent.isConnected && post(Math.min(2 * wait, 4 * RESEND)), wait);
    };
    post(RESEND);
  }

  // The page has replaced the scenario, so whatever was under way is about one that has gone.
  abandon() {
    this.moved = false;
    this.node?.pause?.();
    this.awaited = clearTimeout(this.resend);
    this.drop();
  }

  drop() {
    this.feed?.close();
    this.feed = this.node = null;
  }

  // Frames are kept for as long as the user stays with one control.
  grab(node) {
    if (this.node === node) return this.feed;
    this.node?.pause?.();
    this.release();
    this.drop();
    const source = { url: new URL("frames", this.api), view: this.data.view, held: this.data.held, ...this.state };
    this.before = this.screen.others(this.screen.frame, node.spec.id);
    this.node = node;
    return (this.feed = new Feed(source, node.spec.id, node.stops, () => this.follow()));
  }

  follow() {
    const frame = this.moved ? this.feed.best() : this.awaited && this.feed.used && this.feed.exact;
    if (frame) this.screen.show(frame, this.moved && this.hold);
    if (frame && !this.moved) this.writeAddress(frame.link);
  }

  begin(hold) {
    clearTimeout(this.pause);
    Object.assign(this, { moved: true, hold });
    this.feed.used = true;
    this.screen.root.dataset.settled = false;
    this.follow();
  }

  // What the controls call.

  prepare(node, index) {
    if (!this.moved || this.node !== node) this.grab(node).slideTo(index);
  }

  move(node, index) {
    this.grab(node).slideTo(index);
    this.begin("y");
  }

  point(node, value) {
    this.grab(node).pointTo(value);
    this.begin("all");
  }

  release(byKey = false) {
    clearTimeout(this.pause);
    if (!this.moved) return;
    if (byKey && !Feed.broken) return (this.pause = setTimeout(() => this.release(), KEY_PAUSE));
    const { source, id, value, exact } = this.feed;
    const known = exact && !exact.messages.length;
    // Without frames each key press is a release, and a run of them must not pile up past the server's limit.
    const earlier = Feed.broken && source.edits.at(-1)?.[0] === id ? source.edits.slice(0, -1) : source.edits;
    this.state = known ? { link: exact.link, edits: [] } : { link: source.link, edits: [...earlier, [id, value]] };
    this.moved = false;
    this.send();
    this.follow();
    // Once n has taken k along, the next move starts from the new k.
    if (!this.feed.stops || (exact && this.screen.others(exact, id) !== this.before)) this.drop();
    else if (!exact) this.node = null;
  }

  set(id, value) {
    this.node?.pause?.();
    this.release();
    this.drop();
    this.state = { link: this.state.link, edits: [...this.state.edits, [id, value]] };
    this.send();
  }

  moving(node) {
    return this.moved && this.node === node;
  }

  keeps(node) {
    return this.node === node && this.feed.used;
  }
}

let stage;
listen(() => stage);

// Streamlit starts a new session from the address that it last read, which is old by now, and only at the next
// click, which is then lost. So have it read the address bar when the line drops, and speak up when it is back.
const app = document.querySelector(".stApp");
new MutationObserver(([{ oldValue }]) => {
  if (oldValue === "CONNECTED") dispatchEvent(new PopStateEvent("popstate"));
  if (app.dataset.testConnectionState === "CONNECTED") stage?.send();
}).observe(app, { attributeFilter: ["data-test-connection-state"], attributeOldValue: true });

export function update(component, api) {
  if (stage?.parent !== component.parentElement || !stage.screen.root.isConnected) {
    const old = stage;
    old?.drop();
    old?.screen.dispose();
    stage = new Stage(component.parentElement, api);
    // Streamlit may rebuild the page for a new session, while edits still wait for their answer.
    const [was, now] = [old?.data, component.data];
    if (old?.awaited && was.session !== now.session && was.view === now.view && was.prefix === now.prefix)
      Object.assign(stage, { data: was, state: old.state });
  }
  stage.receive(component);
}
