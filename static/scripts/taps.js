// Turns links, forms and map taps into requests that morph the page in place.

function fieldsOf(form, button) {
  return new URLSearchParams([...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])]);
}

// `button` is the one tapped, or a name and value that stand for one.
function submit(form, button) {
  const method = (button?.getAttribute?.("formmethod") ?? form.method).toUpperCase();
  const [action, asTapped] = [form.action, fieldsOf(form, button)];
  const meaning = button instanceof Element && meaningOf(button);
  const pair = button && { name: button.name, value: button.value };
  $("#toast").replaceChildren();
  // Taps ahead of this one may move a counter or change hidden fields, so the form is read when its turn comes.
  send(() => {
    const alike = (control) => meaningOf(control) === meaning;
    const same = meaning && (button.isConnected && alike(button) ? button : liveControls().find(alike));
    const fields = same ? fieldsOf(same.form, same) : method === "GET" ? fieldsOf(form, pair) : asTapped;
    if (method === "GET") return { method, url: `${action.split("?")[0]}?${fields}` };
    return { method, url: action, body: fields };
  }, true);
}

listen(window, "submit", (event) => {
  if ("plain" in event.target.dataset) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

function tapLink(event, link) {
  const inGame = $("#game") && link.pathname.startsWith($("#game").dataset.game);
  if (!inGame || "plain" in link.dataset || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  $("#toast").replaceChildren();
  go(link.href);
}

function tapMap(target, map) {
  const area = target.closest("[data-area]")?.dataset.area ?? target.getAttribute("href")?.split("#")[1];
  if (!area) return;
  showPressed(target);
  if (map.dataset.map === "edit") go(`?show=${area}`);
  else submit($("#prompt"), { name: "tap", value: `area:${area}` });
}

// Until the host has answered. It is no class, since a morph may hand the element on to another control.
function showPressed(element) {
  const look = element instanceof SVGElement ? { opacity: 0.5 } : { boxShadow: "var(--pressed)" };
  const pressed = element.animate([look, look], { duration: 1, fill: "forwards" });
  // By then this tap's request, if it makes one, has joined the queue.
  setTimeout(() => queue.then(() => pressed.cancel()));
}

listen(window, "click", (event) => {
  const { target } = event;
  const control = target.closest(CONTROLS);
  // Inside a sheet, the nearest control may be the shade around it.
  if (!control || (control.id === "shade" && target !== control)) {
    if (target.closest("#toast")) $("#toast").replaceChildren();
  } else if (!isMeant(event, control)) {
    event.preventDefault();
    if (control.id !== "shade") control.animate({ opacity: [0.5, 1] }, 250);
  } else if (control.matches("[data-map]")) {
    tapMap(target, control);
  } else if (control.matches("a, button")) {
    if (!foreseen(control.value)) showPressed(control);
    if (control.matches("a")) tapLink(event, control);
  } else if (control.id === "shade" && !$("#sheet [data-unsaved]")) {
    go($("#sheet .close").href);
  }
});

listen(window, "click", ({ target }) => target.id === "print" && print());

listen(window, "input", ({ target }) => {
  if (target.form && "asYouType" in target.form.dataset) submit(target.form, null);
  if (target.id === "zoom") {
    $(`#map-window .pieces > .${$("#game").classList[1]}`)?.scrollIntoView({ block: "center", inline: "center" });
  }
});

listen(window, "keydown", (event) => {
  if (event.key === "Escape" && $("#sheet")) go($("#sheet .close").href);
});
