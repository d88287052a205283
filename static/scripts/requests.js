// Sends requests one at a time, so that a tap is never overtaken by an update or by the next tap.
// htmx morphs each answer into place.

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const here = () => location.pathname + location.search;
const pageLanguage = () => document.documentElement.lang;
const listen = (target, event, handler) => window.plainForms || target.addEventListener(event, handler);

let queue = Promise.resolve();
let underWay = null;
let clockSkew = 0;
// The host knows what it last sent to this window, and sends only the parts that have changed: see patches.py.
const windowName = Math.random().toString(36).slice(2, 10);
let held = { name: "", parts: [] };
const INTO_SCREEN = { target: "#screen", swap: "innerMorph" };
// Counts the taps that failed. Those queued behind one were made in the belief that it had worked.
let failures = 0;

function patched({ to, parts }) {
  held = { name: to, parts: parts.flatMap((part) => (Array.isArray(part) ? held.parts.slice(...part) : part)) };
  return held.parts.join("");
}

// `describe` is called when the request's turn comes, and gives its method, address and body, or nothing.
function send(describe, tapped) {
  const failuresBefore = failures;
  const request = async () => {
    const wanted = (!tapped || failures === failuresBefore) && describe();
    if (!wanted) return;
    underWay = { ...wanted, tapped };
    // htmx adds every input inside its source to the request, so the source is an element that has none.
    await htmx.ajax(wanted.method, wanted.url, { source: "#sender", ...INTO_SCREEN });
    if (tapped && !(underWay.status < 400)) failures++;
    if (tapped && !underWay.status) $("#toast").replaceChildren($("#not-sent").content.cloneNode(true));
    if (underWay.status && !underWay.redirected) arrive(wanted);
    settle();
  };
  queue = queue.then(request).catch(console.error);
  return queue;
}

// A patch that came unasked is of use only if it was made for the page that is showing.
function refresh(needed = () => true, patch = null) {
  const apply = async () => {
    if (!needed() || patch?.from !== held.name) return;
    noteControls(false);
    await htmx.swap({ text: withoutKeptLayers(patched(patch)), sourceElement: $("#sender"), ...INTO_SCREEN });
    arrive({});
    settle();
  };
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

listen(document, "htmx:before:request", ({ detail }) => {
  detail.ctx.request.headers.Holding = `${windowName}.${held.name}`;
  if (underWay.body) detail.ctx.request.body = underWay.body;
});

listen(document, "htmx:before:response", (event) => {
  const { raw } = event.detail.ctx.response;
  if (!raw.redirected) return;
  Object.assign(underWay, { status: raw.status, redirected: true });
  event.preventDefault();
  location.assign(raw.url);
});

listen(document, "htmx:after:request", ({ detail }) => {
  const { status, headers } = detail.ctx.response;
  if (headers.get("Content-Type") === "application/json") detail.ctx.text = patched(JSON.parse(detail.ctx.text));
  else held = { name: "", parts: [] };
  detail.ctx.text = withoutKeptLayers(detail.ctx.text);
  underWay.status = status;
  clockSkew = Date.parse(headers.get("Date")) - Date.now() || 0;
  $("#offline").hidden = true;
  noteControls(underWay.tapped);
});

listen(document, "htmx:error", () => {
  // Only a game's page keeps trying by itself.
  $("#offline").hidden = !$("#game");
});

listen(window, "popstate", () => $("#game") && !location.hash && refresh());
