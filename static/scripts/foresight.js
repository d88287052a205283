// Orders take many taps in a row, so the host is asked beforehand what each token would do: see foresight.py.
// The tap is still sent, and the host's answer to it has the last word.

// In milliseconds. A page that has just been hidden has no more frames.
const LONGEST_FRAME = 200;
// The question on show, and what each tap would make of it.
let foresight = {};

const questionIn = (parts) => parts.join("").match(/ id="prompt"[^>]*>(.*?)<\/form>/s)?.[1] ?? "";
const foreseen = (tap) => foresight.taps?.get(tap);

async function foresee() {
  const { name, parts } = held;
  const question = $("#game:not([inert]) [data-foresight]") && questionIn(parts);
  if (question === foresight.question) return;
  const mine = (foresight = { question, taps: new Map() });
  if (question === null) return;
  // A page that was loaded whole has no parts to patch.
  if (!name) return refresh();
  // If this fails, the next tap waits for its answer as any other does.
  const reply = await fetch(`${$("#game").dataset.game}/foresight`).then((got) => got.json()).catch(() => null);
  if (reply?.from === name) {
    for (const [tap, patch] of Object.entries(reply.taps)) mine.taps.set(tap, questionIn(partsFrom(patch, parts)));
  } else if (reply && mine === foresight) {
    // The game moved meanwhile. Ask again for the newer page, now or when it comes.
    foresight = {};
    if (held.name !== name) queue = queue.then(() => void foresee());
  }
}

// A token changes nothing else that is in sight, so the rest of the page can wait for the host.
async function showForeseen(question) {
  foresight = {};
  deafen();
  await morph($("#prompt"), question);
  fit();
  // Sending the tap any sooner would take the processor from painting.
  await new Promise((resume) => {
    requestAnimationFrame(() => setTimeout(resume));
    setTimeout(resume, LONGEST_FRAME);
  });
}
