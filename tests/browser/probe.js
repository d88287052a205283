// What the tests ask of a page. Runs before the page's own scripts, and changes nothing in it.
window.probe = {
  clicks: 0,

  async until(test, what) {
    const deadline = Date.now() + 60000;
    while (!test()) {
      if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
      await new Promise((resume) => setTimeout(resume, 4));
    }
  },

  async idle() {
    for (let last; last !== queue; ) await (last = queue);
  },

  // A touch becomes a click a moment later.
  async answered(clicks) {
    await probe.until(() => probe.clicks > clicks, "the tap to arrive");
    await probe.idle();
  },

  async reached(version) {
    await probe.until(() => document.querySelector("#game")?.dataset.version >= version, `version ${version}`);
    await probe.idle();
  },

  // Scrolls to a control as a player would, and gives a point where a finger would land on it.
  async aim(selector) {
    const control = document.querySelector(selector);
    if (!control) return { problem: "is not on the page" };
    const folded = control.closest("details:not([open])");
    if (folded && !control.closest("summary")) return { unfold: `#${folded.id} > summary` };
    let over;
    for (const scroll of [false, true]) {
      if (scroll) control.scrollIntoView({ block: "center", behavior: "instant" });
      const box = control.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const spots = [0, -6, 6].map((shift) => document.elementFromPoint(x, y + shift));
      over = spots.find((spot) => !control.contains(spot));
      if (over === undefined) return { x, y, clicks: probe.clicks };
    }
    if (over?.closest("#toast")) {
      await probe.until(() => !over.isConnected, "a notice to go");
      return probe.aim(selector);
    }
    return { problem: `is hidden by ${over?.outerHTML.slice(0, 120)}` };
  },

  // A point well inside an area of the map, if the map shows it.
  aimAtArea(area) {
    const map = document.querySelector("#prompt [data-map]") ?? document.querySelector("[data-map]");
    const shape = map?.querySelector(`.ground [href$="#${area}"]`);
    if (!shape) return null;
    map.scrollIntoView({ block: "nearest", behavior: "instant" });
    const inside = (x, y) => {
      const hit = document.elementFromPoint(x, y);
      return map.contains(hit) && (hit === shape || hit.closest("[data-area]")?.dataset.area === area);
    };
    const [box, frame] = [shape, map].map((each) => each.getBoundingClientRect());
    const [left, right] = [Math.max(box.left, frame.left), Math.min(box.right, frame.right)];
    const [top, bottom] = [Math.max(box.top, frame.top), Math.min(box.bottom, frame.bottom)];
    const steps = [4, 3, 5, 2, 6, 1, 7];
    for (const i of steps) {
      for (const j of steps) {
        const [x, y] = [left + ((right - left) * i) / 8, top + ((bottom - top) * j) / 8];
        const around = [[0, 0], [-5, 0], [5, 0], [0, -5], [0, 5]];
        if (around.every(([dx, dy]) => inside(x + dx, y + dy))) return { x, y, clicks: probe.clicks };
      }
    }
    return null;
  },

  // Which key moves the focus toward a control.
  steer(selector) {
    const control = document.querySelector(selector);
    if (!control) return { problem: "is not on the page" };
    const folded = control.closest("details:not([open])");
    if (folded && !control.closest("summary")) return { unfold: `#${folded.id} > summary` };
    if (control === document.activeElement) return { key: "Enter", clicks: probe.clicks };
    const behind = document.activeElement.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING;
    return { key: behind ? "Shift+Tab" : "Tab" };
  },

  // What a page can tell of its phone being locked or woken.
  setHidden(hidden) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },

  // The page or any pane of it that scrolls along "Width" or "Height".
  async scrolling(side, limit) {
    await document.fonts.ready;
    const root = document.documentElement;
    const overflow = side === "Width" ? "overflowX" : "overflowY";
    const panes = [...document.querySelectorAll("body :not(svg *)")].filter(
      (each) =>
        ["auto", "scroll"].includes(getComputedStyle(each)[overflow]) &&
        each[`scroll${side}`] > each[`client${side}`] + 1 &&
        !(side === "Height" && each.closest("#sheet")),
    );
    if (root[`scroll${side}`] > limit) panes.push(root);
    const edge = side === "Width" ? "right" : "bottom";
    return panes.map((pane) => {
      const reach = (each) => each.getBoundingClientRect()[edge];
      const flowing = [...pane.querySelectorAll(":is(main, header, #sheet) :not(svg *)")];
      const furthest = flowing.reduce((a, b) => (reach(b) >= reach(a) ? b : a), flowing[0]);
      const culprit = furthest?.parentElement.outerHTML.slice(0, 200);
      return `${pane.localName}.${pane.className} needs ${pane[`scroll${side}`]} px: ${culprit}`;
    });
  },
};

addEventListener("click", () => probe.clicks++, true);
