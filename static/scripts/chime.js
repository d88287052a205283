// The sound and vibration that call a player to their phone.

let audio;

// Safari refuses storage altogether when cookies are blocked.
function chimeWanted(wanted) {
  try {
    if (wanted !== undefined) localStorage.chime = wanted ? "on" : "";
    return Boolean(localStorage.chime);
  } catch {
    return false;
  }
}

// Browsers let a page make sound only after a touch.
function wakeAudio() {
  // Otherwise an iPhone's silent switch mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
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

listen(window, "click", () => chimeWanted() && wakeAudio());

listen(window, "input", ({ target }) => {
  if (target.id === "chime" && chimeWanted(target.checked)) chime();
});
