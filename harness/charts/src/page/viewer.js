// A viewer: the choice of a game, the controls, the keys, and links of the form #game=12&after=22.

// Brings a viewer to life. `kept` is what the reader was looking at before the page was loaded again.
function start(viewer, number, kept) {
  const part = (selector) => viewer.querySelector(selector);
  const [filter, picker, slider] = [".filter", ".picker", ".slider"].map(part);
  const games = JSON.parse(part("script").textContent).map(decode);
  // A page that is rewritten may choose other games, but the one that is being read stays.
  const isGone = ({ id }) => games.every((game) => game.id !== id);
  const entries = entriesOf([...games, ...(kept?.sources ?? []).map(decode).filter(isGone)]);
  const tags = [...new Set(games.flatMap((game) => game.tags))];
  const tagged = (tag) => entries.filter((entry) => !tag || entry.some((game) => game.tags.includes(tag)));
  const hiddenLines = new Set(kept?.hiddenLines);
  let listed, view, panels, played, linked;

  function draw(count) {
    played = Math.max(0, Math.min(count, view.length));
    panels.forEach((panel) => panel(played));
    slider.value = played;
  }

  // The address follows the reader, so it can be copied, and the history keeps the rest for a reload.
  function remember() {
    const sources = view.games.map((game) => game.source);
    const state = { id: linked, played, tag: filter.value, hiddenLines: [...hiddenLines], sources };
    const fragment = `#${new URLSearchParams({ game: linked, after: played })}`;
    try {
      history.replaceState({ ...history.state, [`viewer${number}`]: state }, "", fragment);
    } catch {
      // Some browsers refuse frequent changes, and those of a page within another.
    }
  }

  function show(count) {
    draw(count);
    remember();
  }

  function toggleLine(name) {
    if (!hiddenLines.delete(name)) hiddenLines.add(name);
    load(view.games, played);
    remember();
  }

  function load(entry, count) {
    const parted = parting(entry);
    const length = Math.max(...entry.map((game) => game.moves.length));
    view = { games: entry, length, parted, hiddenLines, show, toggleLine };
    if (!entry.some((game) => game.id === linked)) linked = entry[0].id;
    picker.selectedIndex = listed.indexOf(entry);
    const shelf = part(".panels");
    shelf.replaceChildren(...entry.map(() => part("template").content.firstElementChild.cloneNode(true)));
    shelf.classList.toggle("pair", entry.length > 1);
    panels = entry.map((game, index) => buildPanel(shelf.children[index], game, view));
    for (const key of part(".key").children) key.hidden = !part(`.moves .${key.className}`);
    part(".to-mark").hidden = marked().length === 0;
    part(".to-parting").hidden = entry.length === 1;
    part(".to-parting").disabled = parted === undefined;
    part(".to-parting").textContent = parted === undefined ? "They never part" : `They part at move ${parted + 1}`;
    slider.max = length;
    draw(count ?? parted ?? 0);
  }

  function list(tag) {
    filter.value = tags.includes(tag) ? tag : "";
    listed = tagged(filter.value);
    picker.replaceChildren();
    for (const entry of listed) add(picker, "option", "", entry.map((game) => game.title).join("  |  "));
  }

  function pick(index) {
    if (!listed[index]) return;
    load(listed[index]);
    remember();
  }

  // The numbers of moves played before each marked move.
  const marked = () => view.games.flatMap(({ moves }) => moves.flatMap((move, at) => (move.mark ? at : [])));

  function toMark(direction) {
    const inOrder = marked().sort((a, b) => direction * (a - b));
    show(inOrder.find((at) => direction * (at - played) > 0) ?? inOrder[0] ?? played);
  }

  // Shows a position, if the game is here.
  function open(id, count) {
    const entry = entries.find((entry) => entry.some((game) => game.id === id));
    if (!entry) return false;
    if (!listed.includes(entry)) list("");
    linked = id;
    load(entry, count);
    return true;
  }

  for (const tag of ["", ...tags]) add(filter, "option", "", `${tag || "All"} (${tagged(tag).length})`).value = tag;
  filter.hidden = tags.length === 0;
  filter.onchange = () => {
    list(filter.value);
    pick(0);
  };
  picker.onchange = () => pick(picker.selectedIndex);
  slider.oninput = () => show(slider.valueAsNumber);
  list(kept?.tag);
  if (!open(kept?.id, kept?.played)) load(listed[0]);
  const keys = {
    Home: (part(".first").onclick = () => show(0)),
    ArrowLeft: (part(".back").onclick = () => show(played - 1)),
    ArrowRight: (part(".next").onclick = () => show(played + 1)),
    End: (part(".last").onclick = () => show(Infinity)),
    m: (part(".to-mark").onclick = () => toMark(1)),
    M: () => toMark(-1),
    d: (part(".to-parting").onclick = () => show(view.parted ?? played)),
    n: () => pick(picker.selectedIndex + 1),
    p: () => pick(picker.selectedIndex - 1),
  };
  return { element: viewer, keys, open };
}

const viewers = [...document.querySelectorAll(".viewer")].map((viewer, number) =>
  start(viewer, number, history.state?.[`viewer${number}`]),
);

function follow(fragment, scroll) {
  const link = new URLSearchParams(fragment.slice(1));
  if (!link.has("game")) return;
  const after = Number.parseInt(link.get("after"));
  const viewer = viewers.find(({ open }) => open(link.get("game"), Number.isNaN(after) ? undefined : after));
  const { element } = viewer ?? viewers[0];
  element.querySelector(".missing").hidden = Boolean(viewer);
  element.querySelector(".missing").textContent = `Game ${link.get("game")} is not on this page.`;
  if (!scroll) return;
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

follow(location.hash, performance.getEntriesByType("navigation")[0]?.type !== "reload");
// Going back through the history restores the place on the page by itself, and only a new link has no state.
addEventListener("hashchange", () => follow(location.hash, history.state === null));
document.addEventListener("click", ({ target }) => {
  const fragment = target.closest("a")?.hash;
  if (fragment && fragment === location.hash) follow(fragment, true);
});

function inSight({ element }) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// Keys go to the viewer that has the focus. With the focus nowhere, those that do not scroll go to one in sight.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && key.length > 1)) return;
  const idle = target === document.body && key !== "Home" && key !== "End";
  const action = viewers.find(idle ? inSight : ({ element }) => element.contains(target))?.keys[key];
  if (!action) return;
  event.preventDefault();
  action();
});
