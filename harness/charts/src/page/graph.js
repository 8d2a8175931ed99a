// The graph of a game's evaluations, from Black's side.
const LINE_COLOURS = ["#0072b2", "#d55e00", "#222222", "#009e73", "#cc79a7", "#e69f00"];

// The least of 1, 2, 3, 4, 5, 6, 8, 10, 20 and so on that is no less than `value`.
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number(([1, 2, 3, 4, 5, 6, 8, 10].find((step) => step * power >= value) * power).toPrecision(1));
}

// Draws the graph in `panel`, and returns the function that moves its cursor. The games of a pair share their
// scales and their colours.
function buildGraph(panel, game, { games, length, parted, hiddenLines, show, toggleLine }) {
  const part = (selector) => panel.querySelector(selector);
  part(".graph").hidden = game.lines.length === 0;
  const allLines = games.flatMap(({ lines }) => lines);
  const names = [...new Set(allLines.map(([name]) => name))];
  const values = allLines.flatMap(([name, points]) => (hiddenLines.has(name) ? [] : points));
  const top = roundUp(Math.max(0, ...values.map(([, value]) => Math.abs(value))) || 1);
  const x = (played) => (100 * played) / Math.max(length, 1);
  const plot = part(".plot");
  const place = (element, played) => (element.style.left = `${x(played)}%`);
  part(".top").textContent = `${signed(top)} Black leads`;
  part(".bottom").textContent = `${signed(-top)} White leads`;

  const readings = game.lines.map(([name, points]) => {
    const colour = LINE_COLOURS[names.indexOf(name) % LINE_COLOURS.length];
    const key = add(part(".legend"), "button", "");
    add(key, "span", "", `${name} `);
    key.style.setProperty("--colour", colour);
    key.title = `Show or hide ${name}`;
    key.setAttribute("aria-pressed", !hiddenLines.has(name));
    key.onclick = () => toggleLine(name);
    if (!hiddenLines.has(name)) {
      const svg = part("svg");
      const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
      // The closing step has no length. It makes a dot of a single point.
      path.setAttribute("d", `M${points.map(([at, value]) => [x(at), 50 - (50 * value) / top]).join("L")}h0`);
      path.setAttribute("stroke", colour);
    }
    return [add(key, "b", ""), points];
  });
  game.moves.forEach((move, index) => {
    if (move.mark) place(add(plot, "span", `flag ${move.mark} by-${move.colour}`), index + 0.5);
  });
  if (parted !== undefined) place(add(plot, "span", "fork"), parted);
  plot.onclick = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    show(Math.round((length * (event.clientX - left)) / width));
  };

  return (played) => {
    place(part(".cursor"), played);
    for (const [reading, points] of readings) {
      // A player gives a value only on its own turn, so the one before stands for a move.
      const point = points.findLast(([at]) => at === played || at === played - 1);
      reading.textContent = point ? signed(Number(point[1].toFixed(Math.abs(point[1]) < 2 ? 2 : 1))) : "";
    }
  };
}
