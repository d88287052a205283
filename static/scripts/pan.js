// A question's map shows one part of the board. Without a script its view box does that, but a new view box has every
// piece laid out and drawn again. So the whole board is drawn once, and slides behind a window.

const BOARD = { width: 1400, height: 1800 };
// How far from the best scale the map may stay when it only slides.
const ZOOM_SLACK = 1.25;
let framed = {};

// Where the board's middle goes, along one side, to show `centre` and no margin beyond the board.
function shift(centre, board, shown) {
  const most = Math.max(0, (board - shown) / 2);
  return Math.max(-most, Math.min(most, board / 2 - centre)) - board / 2;
}

function frameMap() {
  const pane = $("#asking");
  if (!pane?.clientHeight) return;
  const { clientWidth, clientHeight, firstElementChild: svg } = pane;
  const whole = `0 0 ${BOARD.width} ${BOARD.height}`;
  // Beside the column on a laptop there is room for the whole map.
  const box = getComputedStyle(pane).position === "fixed" ? whole : pane.dataset.box;
  const [x, y, width, height] = box.split(" ").map(Number);
  const best = Math.min(clientWidth / width, clientHeight / height);
  const near = Math.max(best / framed.scale, framed.scale / best) < ZOOM_SLACK;
  const slides = svg === framed.svg && box !== framed.box && width === framed.width && height === framed.height && near;
  const room = `${clientWidth} ${clientHeight}`;
  if (svg === framed.svg && box === framed.box && room === framed.room) return;
  const scale = slides ? framed.scale : best;
  const left = shift(x + width / 2, BOARD.width, clientWidth / scale) * scale;
  const top = shift(y + height / 2, BOARD.height, clientHeight / scale) * scale;
  if (svg !== framed.svg) svg.setAttribute("viewBox", whole);
  Object.assign(svg.style, {
    inset: "50% auto auto 50%",
    width: `${BOARD.width * scale}px`,
    height: `${BOARD.height * scale}px`,
    transform: `translate(${Math.round(left)}px, ${Math.round(top)}px)`,
    transitionProperty: slides ? "transform" : "none",
  });
  framed = { svg, box, room, width, height, scale };
}

listen(window, "resize", frameMap);

window.htmx?.registerExtension("pan", {
  htmx_before_morph_attr: (element, { attrName }) => element !== framed.svg || !["viewBox", "style"].includes(attrName),
});
