// The sound and vibration that call a player to their phone.

let audio;

// Reads or sets one of this device's switches. Safari refuses storage altogether when cookies are blocked.
function wanted(name, on) {
  try {
    if (on !== undefined) localStorage[name] = on ? "on" : "";
    return Boolean(localStorage[name]);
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

listen(window, "click", () => wanted("chime") && wakeAudio());

listen(window, "input", ({ target }) => {
  if (target.id === "chime" && wanted("chime", target.checked)) chime();
});
