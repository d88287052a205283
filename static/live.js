// Keeps a game's page up to date. The stream says only which version the game is at.
// Phones kill streams without a word, so silence is treated as a broken one.

const SILENCE = 20000;
const POLL = 1500;
const game = $("#game")?.dataset.game;
let stream = null;
let heard = 0;
let tried = 0;
let polling = false;

function heardOf(version) {
  heard = Date.now();
  $("#offline").hidden = true;
  // Checked again when its turn comes, since a tap's own answer may have brought this version already.
  const behind = () => $("#game") && Number(version) > Number($("#game").dataset.version) && here();
  if (behind()) send("GET", behind);
}

function disconnect() {
  stream?.close();
  stream = null;
}

function connect() {
  disconnect();
  // Six streams from one browser would block every other request, so hidden tabs keep none.
  if (document.hidden) return;
  heard = tried = Date.now();
  stream = new EventSource(`${game}/live`);
  stream.onmessage = (event) => heardOf(event.data);
  stream.onerror = () => {
    disconnect();
    poll();
  };
}

async function poll() {
  if (polling) return;
  polling = true;
  try {
    const response = await fetch(`${game}/version`, { signal: AbortSignal.timeout?.(4000) });
    if (response.status === 404) location.reload();
    else if (response.ok) heardOf(await response.text());
  } catch {
    $("#offline").hidden = false;
  }
  polling = false;
}

function watch() {
  if (document.hidden || !$("#game")) return disconnect();
  if (stream && Date.now() - heard > SILENCE) disconnect();
  if (!stream || !$("#offline").hidden) poll();
  if (!stream && Date.now() - tried > 4000) connect();
}

if (game) {
  addEventListener("pageshow", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => {
    disconnect();
    poll();
  });
  addEventListener("pagehide", disconnect);
  document.addEventListener("visibilitychange", connect);
  setInterval(watch, POLL);
}
