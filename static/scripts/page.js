// Whatever the page must do for itself once new HTML is in place.

const before = { spoken: [], turn: $("#game")?.dataset.turn, announced: $("[data-announced]")?.dataset.announced };
let usingKeyboard = false;
let toastTimer;
let wakeLock;

listen(window, "keydown", () => (usingKeyboard = true));
listen(window, "pointerdown", () => (usingKeyboard = false));

function speakNews() {
  const spoken = $$("[data-speak]").map((each) => each.textContent.trim());
  const news = spoken.filter((line) => !before.spoken.includes(line));
  if (news.length) $("#spoken").textContent = news.join(" ");
  before.spoken = spoken;
}

function callToTurn() {
  const turn = $("#game")?.dataset.turn;
  if (turn && turn !== before.turn) {
    if (wanted("chime")) chime();
    if ($("#prompt, #hand-over") && !$("#sheet")) scrollTo(0, 0);
  }
  before.turn = turn;
}

function colourBrowser() {
  const look = before.turn ? $("#game").className : "";
  if (look === before.look) return;
  before.look = look;
  $("meta[name=theme-color]").content = look ? getComputedStyle($("#game")).getPropertyValue("--house") : "#16100b";
}

function keepFocus() {
  const sheet = $("#sheet");
  const lost = usingKeyboard && document.activeElement === document.body;
  if (sheet && !before.sheet) sheet.focus();
  else if (lost) $(sheet ? "#sheet" : "#prompt h2, #hand-over h2, .cover button")?.focus();
  before.sheet = sheet;
}

function showAnnouncement() {
  const announcement = $("[data-announced]");
  if (!announcement || announcement.dataset.announced === before.announced) return;
  before.announced = announcement.dataset.announced;
  const copy = announcement.cloneNode(true);
  delete copy.dataset.announced;
  const inSight = $(".table-screen") && !$("#sheet");
  if (!inSight && !$("#toast .refusal")) $("#toast").replaceChildren(copy);
}

function timeToast() {
  const toast = $("#toast > *");
  if (toast && toast !== before.toast) {
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => toast.remove(), toast.matches(".refusal, .weighty") ? 7000 : 4000);
  }
  before.toast = toast;
}

function showTime() {
  for (const timer of $$("[data-deadline]")) {
    const left = Math.max(0, Math.round(timer.dataset.deadline - (Date.now() + clockSkew) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

// Only a page on the host itself is offered this, since a LAN address is not a secure context.
function keepScreenAwake() {
  const wanted = $(".table-screen") && !document.hidden;
  if (wanted) wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else wakeLock = void wakeLock?.then((lock) => lock?.release());
}

function settle() {
  fit();
  speakNews();
  callToTurn();
  colourBrowser();
  keepFocus();
  showAnnouncement();
  timeToast();
  showTime();
  keepScreenAwake();
  herald();
  foresee();

  if ($("#chime")) $("#chime").checked = wanted("chime");
  for (const time of $$("time[data-at]")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dataset.at * 1000).toLocaleString(pageLanguage(), style);
  }
}

listen(document, "visibilitychange", keepScreenAwake);

listen(document, "DOMContentLoaded", () => {
  arrive({});
  settle();
  setInterval(showTime, 500);
});
