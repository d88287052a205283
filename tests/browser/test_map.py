from tests.rules.play import action, planning

CROWD = {
    "seagard": "greyjoy FFKK asha balon defence-star",
    "riverrun": "lannister KKK jaime tywin march-star",
    "moat-cailin": "stark FKK eddard robb support",
    "greywater-watch": "greyjoy FFK support",
    "twins": "stark FFKk consolidate",
    "kings-landing": "baratheon FFK melisandre stannis support",
    "blackwater": "tyrell FKK loras mace support",
    "yronwood": "martell FFK doran oberyn consolidate",
    "ironmans-bay": "greyjoy SSS support",
    "port-of-pyke": "greyjoy SSS consolidate",
}
# The names are behind a <use>, where no script reaches, so they are measured in a copy laid into the same map.
MEASURE = """async map => {
  const backdrop = await (await fetch(map.querySelector("image").getAttribute("href"))).text();
  const words = new DOMParser().parseFromString(backdrop, "image/svg+xml").getElementById("m-words");
  const names = [...map.appendChild(words).querySelectorAll("text")];
  map.querySelectorAll(".in-full").forEach(plate => plate.style.display = "inline");
  const pieces = [...map.querySelectorAll(".pieces :is(rect, circle, use, text)")];
  // A line's box is taller than its letters, by more in some fonts than in others.
  const box = each => {
    const { left, right, top, bottom, height } = each.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a;
    const spare = each.matches("text") ? Math.max(0, height - size) / 2 : 0;
    return { left, right, top: top + spare, bottom: bottom - spare, each };
  };
  const boxes = pieces.map(box);
  const covered = names.map(box).flatMap(a => boxes
    .filter(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
    .map(b => `${a.each.textContent} is under ${b.each.outerHTML}`));
  return { names: names.length, pieces: boxes.filter(b => b.right > b.left).length, covered };
}"""


def test_no_piece_covers_a_name_in_a_crowded_battle(room):
    play = action(CROWD, ports=True, tokens={"seagard": "greyjoy", "twins": "stark"})
    room.stage(play.march("riverrun", seagard="KKK jaime tywin"))
    assert room.game.battle
    for locale in ("en", "fr", "ja"):
        found = room.screen(locale=locale, bypass_csp=True)[".map"].evaluate(MEASURE)
        assert found["names"] > 50 and found["pieces"] > 100
        assert not found["covered"], locale


def test_a_tap_that_moves_no_piece_leaves_the_maps_layers_unread(room):
    room.stage(planning())
    phone = room.phone("stark").tap(".order-tokens button")
    # A morph that read the layer would take this off again.
    phone[".pieces > g"].first.evaluate("marker => marker.setAttribute('data-untouched', '')")
    phone.hurry(".order-tokens button:nth-child(3)").run("idle")
    assert phone.has("[data-untouched]") and phone[".drafted"].count() == 2
    room.table.move_pieces("", "winterfell", "karhold", ["knight"])
    assert phone.catch_up(room.table).has(".pieces [data-area=karhold]")
    assert phone.run("difference") is None


# Whether the chosen area's middle is in the map's window, once the map has stopped.
CHOSEN_IN_SIGHT = """pane => {
  pane.firstElementChild.getAnimations().forEach(slide => slide.finish());
  const [area, frame] = [pane.querySelector(".chosen use"), pane].map(each => each.getBoundingClientRect());
  const [x, y] = [area.x + area.width / 2, area.y + area.height / 2];
  return frame.left < x && x < frame.right && frame.top < y && y < frame.bottom;
}"""


def test_the_map_slides_to_each_area_that_is_asked_about(room):
    room.stage(planning(dict.fromkeys(["winterfell", "harrenhal", "starfall", "dragonstone"], "stark F")))
    phone, places = room.phone("stark", reduced_motion="no-preference"), set()
    for token in ("raid", "march", "support", "defence"):
        assert phone["#asking"].evaluate(CHOSEN_IN_SIGHT)
        assert phone["#asking > svg"].get_attribute("viewBox") == "0 0 1400 1800"
        places.add(phone["#asking > svg"].evaluate("svg => svg.style.transform"))
        phone.tap(f'.order-tokens [value^="add:{token}~"]')
    assert len(places) == 4


def test_zooming_widens_the_map_and_shows_leaders_in_full(room):
    room.stage(action(CROWD, ports=True))
    phone = room.phone("stark").tap('nav [href="map"]')
    whole = phone[".map"].bounding_box()["width"]
    assert not phone[".in-full"].first.is_visible()
    phone["#zoom"].check()
    assert phone[".map"].bounding_box()["width"] > 2 * whole and phone[".in-full"].first.is_visible()


def test_an_unchanged_layer_is_whole_in_another_screens_map(room):
    room.stage(planning())
    phone = room.phone("stark").tap(".order-tokens button")
    markers = phone[".pieces > g"].count()
    for screen in ("map", "play"):
        phone.tap(f'nav [href="{screen}"]')
        assert phone[".pieces > g"].count() == markers > 10 and not phone.has("[data-kept]")
