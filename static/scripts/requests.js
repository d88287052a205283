// Sends requests one at a time, so that a tap is never overtaken by an update or by the next tap.
// htmx morphs each answer into place.

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const here = () => location.pathname + location.search;
const pageLanguage = () => document.documentElement.lang;
const listen = (target, event, handler) => window.plainForms || target.addEventListener(event, handler);

let queue = Promise.resolve();
let clockSkew = 0;
// The host knows what it last sent to this window, and sends only the parts that have changed: see patches.py.
const windowName = Math.random().toString(36).slice(2, 10);
let held = { name: "", parts: [] };
const PATIENCE = 8000;
// Counts the taps that failed. Those queued behind one were made in the belief that it had worked.
let failures = 0;

const partsFrom = (patch, known) => patch.flatMap((part) => (Array.isArray(part) ? known.slice(...part) : part));

function patched({ to, parts }) {
  held = { name: to, parts: partsFrom(parts, held.parts) };
  return held.parts.join("");
}

// Nothing, if the host does not answer in time.
async function answerTo({ method, url, body }) {
  const headers = { Accept: "text/html", "HX-Request": "true", Holding: `${windowName}.${held.name}` };
  const asking = new AbortController();
  const timer = setTimeout(() => asking.abort(), PATIENCE);
  try {
    const response = await fetch(url, { method, headers, body, signal: asking.signal });
    return { response, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function pageIn({ response, text }) {
  if (response.headers.get("Content-Type") === "application/json") return patched(JSON.parse(text));
  held = { name: "", parts: [] };
  return text;
}

async function morph(target, html) {
  await htmx.swap({ text: withoutKeptLayers(html), sourceElement: target, target, swap: "innerMorph" });
  fillLayers();
}

async function show(html, wanted, tapped) {
  noteControls(tapped);
  await morph($("#screen"), html);
  arrive(wanted);
  settle();
}

// `describe` is called when the request's turn comes, and gives its method, address and body, or nothing.
function send(describe, tapped) {
  const failuresBefore = failures;
  const request = async () => {
    const wanted = (!tapped || failures === failuresBefore) && describe();
    if (!wanted) return;
    const expected = foreseen(wanted.body?.get("tap"));
    if (expected) await showForeseen(expected);
    const answer = await answerTo(wanted);
    if (tapped && !answer?.response.ok) failures++;
    // Only a game's page keeps trying by itself.
    $("#offline").toggleAttribute("hidden", Boolean(answer) || !$("#game"));
    if (!answer) {
      if (tapped) $("#toast").replaceChildren($("#not-sent").content.cloneNode(true));
      // What was shown ahead of the host is taken back.
      return expected ? show(held.parts.join(""), {}, false) : settle();
    }
    if (answer.response.redirected) return location.assign(answer.response.url);
    clockSkew = Date.parse(answer.response.headers.get("Date")) - Date.now() || 0;
    await show(pageIn(answer), wanted, tapped);
  };
  queue = queue.then(request).catch(console.error);
  return queue;
}

// A patch that came unasked is of use only if it was made for the page that is showing.
function refresh(needed = () => true, patch = null) {
  const apply = () => needed() && patch?.from === held.name && show(patched(patch), {}, false);
  queue = queue.then(apply).catch(console.error);
  return send(() => needed() && { method: "GET", url: here() });
}

function go(url) {
  const { href } = new URL(url, location.href);
  // Closing a sheet, or moving between sheets, should not pile up in the back button.
  return send(() => ({ method: "GET", url: href, remember: !$("#sheet") }), true);
}

// The address changes only once its page has come. A game's page says which, since a sheet may have closed.
function arrive({ method, url, remember }) {
  const address = new URL($("#game")?.dataset.address ?? (method === "GET" ? url : here()), location.href);
  if (address.pathname + address.search === here()) return;
  const moved = address.pathname !== location.pathname;
  history[remember ? "pushState" : "replaceState"](null, "", address);
  if (moved) scrollTo(0, 0);
}

// No element has an attribute for htmx to act on, so it need not search for them.
window.htmx?.registerExtension("morph-only", { htmx_before_process: () => false });

listen(window, "popstate", () => $("#game") && !location.hash && refresh());
