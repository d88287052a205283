// Turns links, forms and map taps into requests that morph the page in place.
// Requests go one at a time, so a tap is never overtaken by an update or by the next tap.

const $ = (selector) => document.querySelector(selector);
const here = () => location.pathname + location.search;
let queue = Promise.resolve();
let clockSkew = 0;
let usingKeyboard = false;
let toastTimer;
let tappedTicket;

function send(method, url, values) {
  const options = { source: "#screen", target: "#screen", swap: "innerMorph", values };
  const request = () => {
    const address = typeof url === "function" ? url() : url;
    return address && htmx.ajax(method, address, options);
  };
  queue = queue.then(request).catch(console.error).then(settle);
  return queue;
}

function visit(url, replace) {
  const target = new URL(url, location.href);
  const moved = target.pathname !== location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", target);
  return moved;
}

function go(url) {
  // Closing a sheet, or moving between sheets, should not pile up in the back button.
  const moved = visit(url, Boolean($("#sheet")));
  send("GET", here()).then(() => moved && scrollTo(0, 0));
}

function submit(form, extra) {
  const values = new URLSearchParams([...new FormData(form), ...extra]);
  $("#toast").replaceChildren();
  if (form.method === "post") {
    if (visit(form.action, true)) scrollTo(0, 0);
    return send("POST", here(), Object.fromEntries(values));
  }
  // A form with no game keeps its state in hidden fields, so it is read only when its turn comes.
  send("GET", () => {
    visit(`${form.action.split("?")[0]}?${new URLSearchParams([...new FormData(form), ...extra])}`, true);
    return here();
  });
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("plain" in form.dataset || (submitter && "plain" in submitter.dataset)) return;
  event.preventDefault();
  submit(form, submitter?.name ? [[submitter.name, submitter.value]] : []);
});

addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href]");
  const map = target.closest("[data-map]");
  // The second half of a double tap must not answer the question that the first half brought up.
  const ticket = target.closest("form")?.elements.ticket?.value;
  if (event.detail > 1 && ticket && ticket !== tappedTicket) return event.preventDefault();
  tappedTicket = ticket;
  if (link) {
    const inGame = $("#game") && link.pathname.startsWith($("#game").dataset.game);
    if (!inGame || "plain" in link.dataset || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    $("#toast").replaceChildren();
    go(link.href);
  } else if (map) {
    const area = target.closest("[data-area]")?.dataset.area ?? target.getAttribute("href")?.split("#")[1];
    if (area && map.dataset.map === "edit") go(`?edit=${area}`);
    else if (area) submit($("#prompt"), [["tap", `area:${area}`]]);
  } else if (target.id === "shade") {
    $("#sheet .close").click();
  } else if (target.closest("#toast")) {
    $("#toast").replaceChildren();
  }
});

addEventListener("input", ({ target }) => {
  if (target.form && "asYouType" in target.form.dataset) submit(target.form, []);
  if (target.id === "zoom") {
    const house = $("#game").classList[1];
    $(`#atlas .pieces > .${house}`)?.scrollIntoView({ block: "center", inline: "center" });
  }
  if (target.id === "chime") {
    localStorage.chime = target.checked ? "on" : "";
    if (target.checked) chime();
  }
});

addEventListener("keydown", (event) => {
  usingKeyboard = true;
  if (event.key === "Escape") $("#sheet .close")?.click();
});

addEventListener("pointerdown", () => {
  usingKeyboard = false;
  if (localStorage.chime) wakeAudio();
});

addEventListener("popstate", () => $("#game") && !location.hash && send("GET", here()));

document.addEventListener("htmx:after:request", ({ detail }) => {
  clockSkew = Date.parse(detail.ctx.response.headers.get("Date")) - Date.now() || 0;
  $("#offline").hidden = true;
});

document.addEventListener("htmx:error", () => {
  $("#offline").hidden = false;
});

// Browsers let a page make sound only after a touch.
let audio;
function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  navigator.vibrate?.([90, 60, 90]);
  wakeAudio();
  [392, 587].forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.16;
    const volume = new GainNode(audio);
    const horn = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    horn.connect(volume).connect(audio.destination);
    horn.start(start);
    horn.stop(start + 0.6);
  });
}

function showTime() {
  for (const timer of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, Math.round(timer.dataset.deadline - (Date.now() + clockSkew) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

const before = { spoken: [], turn: $("#game")?.dataset.turn, announced: Number($("#game")?.dataset.version) };

// Whatever the page must do for itself once new HTML is in place.
function settle() {
  const spoken = [...document.querySelectorAll("[data-speak]")].map((each) => each.textContent.trim());
  const news = spoken.filter((line) => !before.spoken.includes(line));
  if (news.length) $("#spoken").textContent = news.join(" ");

  const turn = $("#game")?.dataset.turn;
  if (turn && turn !== before.turn) {
    if (localStorage.chime) chime();
    if ($("#prompt, .cover.next") && !$("#sheet")) scrollTo(0, 0);
  }
  $("meta[name=theme-color]").content = turn ? getComputedStyle($("#game")).getPropertyValue("--house") : "#16100b";

  const sheet = $("#sheet");
  if (sheet && !before.sheet) sheet.focus();
  else if (usingKeyboard && document.activeElement === document.body) (sheet ?? $("#prompt h2, .cover button"))?.focus();

  const announcement = $("[data-announced]");
  if (announcement?.dataset.announced > before.announced) {
    before.announced = Number(announcement.dataset.announced);
    const copy = announcement.cloneNode(true);
    delete copy.dataset.announced;
    const inSight = $(".table-screen") && !$("#sheet");
    if (!inSight && !$("#toast p:not(.announcement)")) $("#toast").replaceChildren(copy);
  }

  const toast = $("#toast p");
  if (toast && toast !== before.toast) {
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => toast.remove(), toast.matches(".announcement") ? 4000 : 7000);
  }

  // Beside the column on a laptop there is room for the whole map.
  const map = $(".map.asking");
  if (map && getComputedStyle(map).position === "fixed") map.setAttribute("viewBox", "0 0 1400 1800");

  if ($("#chime")) $("#chime").checked = Boolean(localStorage.chime);
  for (const time of document.querySelectorAll("time[data-at]")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dataset.at * 1000).toLocaleString(document.documentElement.lang, style);
  }
  showTime();
  Object.assign(before, { spoken, turn, sheet, toast });
}

settle();
setInterval(showTime, 500);
