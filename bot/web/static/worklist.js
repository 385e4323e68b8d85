// Keeps the worklist fresh, and says so loudly when it cannot.
const EVERY_MS = 10_000;
const STALE_AFTER_MS = 30_000;

const byId = (id) => document.getElementById(id);
const live = byId("live");
const title = document.title;
let freshAt = Date.now();
let urgent = Number(byId("state").dataset.urgent);
let pressing = false;
let signedOut = false;

function warn() {
  const stale = signedOut || Date.now() - freshAt > STALE_AFTER_MS;
  byId("stale").hidden = !stale || signedOut;
  byId("signed-out").hidden = !signedOut;
  live.classList.toggle("stale", stale);
  const problem = stale ? "OUT OF DATE: " : byId("scheduler-down") ? "SCHEDULER DOWN: " : "";
  document.title = problem + (urgent ? `(${urgent} urgent) ` : "") + title;
}

// The answer boxes that somebody has opened or typed in.
function drafts() {
  return [...live.querySelectorAll(".answer")].filter((box) => box.open || box.querySelector("textarea").value);
}

// Leaves alone whatever has not changed, so that the focus and a screen reader keep their place.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data = fresh.data);
  if (old.matches(".answer")) fresh.open = old.open;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  updateChildren(old, fresh);
}

// Nodes are paired by id, never by place, so an answer box cannot end up in another patient's row.
function updateChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const place = spare.findIndex((each) => each.nodeName === node.nodeName && each.id === node.id);
    if (place < 0) return node;
    const [match] = spare.splice(place, 1);
    update(match, node);
    return match;
  });
  spare.forEach(retire);
  // Moving a node takes the focus from it, so the others are arranged around the one that has it.
  const fixed = wanted.find((node) => node.contains(document.activeElement));
  let next = old.firstChild;
  for (const node of wanted) {
    while (spare.includes(next)) next = next.nextSibling;
    if (node === next || node === fixed) next = node.nextSibling;
    else old.insertBefore(node, next);
  }
}

// Removes what is no longer on the list, apart from a row in which an answer is being written.
function retire(node) {
  if (!drafts().some((box) => node.contains(box))) return node.remove();
  if (node.matches("#alerts")) [...node.childNodes].forEach(retire);
  if (!node.matches(".item") || node.querySelector(".item-gone")) return;
  node.querySelectorAll(".item-owner, .item-action, .item-waiting").forEach((part) => part.remove());
  node.append(element("p", { className: "item-gone", textContent: "No longer on this list" }));
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Signing out clears the patients from the screen, but not what was being typed.
function clear() {
  for (const box of drafts()) {
    const text = box.querySelector("textarea").value;
    const textContent = `Your answer to alert ${box.dataset.alert} was not sent: ${text}`;
    if (text) byId("unsent").append(element("p", { className: "notice notice-warning typed", textContent }));
  }
  live.replaceChildren();
}

// Rows come and go above the box that is being typed in, so scroll by as much. A short page is made longer to allow it.
function holdStill(box, top) {
  const moved = box.getBoundingClientRect().top - top;
  if (moved > 0) live.style.minHeight = `${scrollY + moved + innerHeight}px`;
  scrollBy({ top: moved, behavior: "instant" });
}

function show(html) {
  const focused = live.contains(document.activeElement) ? document.activeElement.id : null;
  const typing = document.activeElement.closest(".answer");
  const top = typing?.getBoundingClientRect().top;
  const fresh = element("template", { innerHTML: html });
  updateChildren(live, fresh.content);
  if (focused && document.activeElement.id !== focused) (byId(focused) ?? live).focus({ preventScroll: true });
  if (typing?.isConnected) holdStill(typing, top);
  const state = byId("state").dataset;
  byId("updated").textContent = state.time;
  if (Number(state.urgent) > urgent) {
    byId("news").textContent = `${state.urgent} urgent on the worklist at ${state.time}`;
    // The new row may be off the top of the screen.
    if (typing) byId("news").className = "news";
  }
  if (!typing) byId("news").className = "visually-hidden";
  urgent = Number(state.urgent);
  freshAt = Date.now();
}

async function poll() {
  if (signedOut) return;
  // The header stops a list that was left open from keeping its session alive.
  const options = { headers: { "X-Background": "1" }, redirect: "manual", signal: AbortSignal.timeout(EVERY_MS) };
  try {
    const response = await fetch(location.href, options);
    signedOut = response.type === "opaqueredirect" || response.status === 401;
    const html = response.ok && (await response.text());
    if (signedOut) clear();
    else if (html && !pressing) show(html);
  } catch {
    // No answer. If that goes on, warn() says so.
  }
  warn();
}

// A row must not move between the press and the release of a click.
live.addEventListener("pointerdown", () => (pressing = true));
for (const event of ["pointerup", "pointercancel", "pointermove", "blur"]) {
  addEventListener(event, ({ buttons }) => (pressing &&= Boolean(buttons)));
}
document.addEventListener("visibilitychange", () => document.hidden || poll());
setInterval(poll, EVERY_MS);
setInterval(warn, 1000);
warn();
