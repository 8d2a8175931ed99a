const texts = (selector) => all(selector).map((element) => element.textContent);
const box = (element) => element.getBoundingClientRect();
const sight = () => (box(one(".board")).top > 0 && box(one(".board")).bottom < innerHeight ? "in sight" : "hidden");
const shown = () => [texts(".title"), one(".slider").valueAsNumber, texts(".ahead"), sight()];
const squares = (selector) => all(selector).map((cell) => all(".cell").indexOf(cell) % 16);

function press(key) {
  one(".viewer").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return one(".slider").valueAsNumber;
}

async function click(selector) {
  scrollTo(0, 0);
  one(selector).click();
  await pause();
}

log(shown());
log([one(".to-parting").textContent, squares(".coming"), squares(".better"), one(".position").textContent]);
const [left, right] = all(".board").map(box);
const { scrollWidth, clientWidth } = document.documentElement;
log({ "side by side": left.top === right.top && left.right < right.left, fits: scrollWidth <= clientWidth });

// The ends of each line, in hundredths of the graph.
const ends = (path) => [...new Set([0, path.getTotalLength()])].map((along) => path.getPointAtLength(along));
log([texts(".legend button"), all(".plot path").map((path) => ends(path).map(({ x, y }) => [x, y].map(Math.round)))]);
await click(".legend button");
log([one(".top").textContent, all(".plot path").length]);

log([...["m", "M", "ArrowRight", "d"].map(press), location.hash]);
one(".filter").value = "Forfeits";
one(".filter").dispatchEvent(new Event("change"));
log([texts(".filter option"), texts(".picker option"), texts(".title")]);

await click("td a");
log(shown());
await click("td a");
log(sight());
log(["p", "n"].map((key) => (press(key), texts(".title"))));
location.hash = "#game=99";
await pause();
log(one(".missing").hidden || one(".missing").textContent);
