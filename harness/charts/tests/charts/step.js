// Reads a cell from how it is painted. The disc with the last-move mark is in lower case.
function cell(element) {
  const paint = (part) => getComputedStyle(element, part).backgroundColor;
  const clear = "rgba(0, 0, 0, 0)";
  if (paint() === clear) return "#";
  const disc = { [clear]: "-", "rgb(255, 255, 255)": "O", "rgb(20, 22, 24)": "X" }[paint("::before")];
  return paint("::after") === clear ? disc : disc.toLowerCase();
}

const shown = () => [
  all(".cell").map(cell).join(""),
  all(".counts b").map((count) => count.textContent).join(":"),
  one(".slider").valueAsNumber,
];

function click(selector) {
  one(selector).click();
  return shown();
}

function press(key, selector) {
  one(selector).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return shown();
}

function set(selector, property, value, event) {
  one(selector)[property] = value;
  one(selector).dispatchEvent(new Event(event));
  return shown();
}

const status = () => one(".made").textContent;

log([shown(), ...[".next", ".last", ".next", ".back", ".first", ".back"].map(click)]);
log([
  press("ArrowRight", "body"),
  ...["ArrowRight", "ArrowLeft", "End", "Home"].map((key) => press(key, ".board")),
]);
log([set(".slider", "value", 3, "input"), status()]);
log([click(".moves .mistake"), status()]);
log(all(".moves > *").map((entry) => `${entry.textContent} ${entry.className}`));
const texts = ["title", "h1", "h2", "h2 + p", "main > .warning", "dt", "dd", "th", "td", ".picker option"];
texts.push(".lead", "p > a", "p > code");
log(texts.map((selector) => one(selector).textContent));
set(".picker", "selectedIndex", 1, "change");
log([click(".last"), status()]);
one("td a").click();
await pause();
log(shown());
