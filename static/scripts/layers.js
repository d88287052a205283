// Most of a page's elements are in a few layers, such as the map's pieces, which most taps leave as they are.
// A layer whose text is unchanged goes to htmx empty, and so is neither parsed nor compared.
// Its template gives it `data-layer` as its last attribute, no other that can change, and a last child <!--layer-->.

const LAYER = / data-layer>(.*?)<!--layer-->/gs;
// In the page's order: each layer's text, and its element before the morph.
let layerTexts = [];
let layerElements = [];

function withoutKeptLayers(html) {
  const earlier = layerTexts;
  [layerTexts, layerElements] = [[], $$("#screen [data-layer]")];
  return html.replace(LAYER, (whole, text) => {
    const number = layerTexts.push(text) - 1;
    return text === earlier[number] ? ` data-layer data-kept="${number}">` : whole;
  });
}

// The morph may pair an emptied layer with some other element, or with none.
function fillLayers() {
  for (const layer of $$("[data-kept]")) {
    layer.innerHTML = layerTexts[layer.dataset.kept];
    delete layer.dataset.kept;
  }
}

window.htmx?.registerExtension("layers", {
  htmx_before_morph_node(old, { newNode }) {
    const number = newNode.getAttribute("data-kept");
    if (number && old === layerElements[number]) return false;
    // htmx would compare the attributes of equal elements one by one.
    return !old.isEqualNode(newNode);
  },
});
