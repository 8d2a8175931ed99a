// Games as data. There are no rules here: each move lists the squares that take its colour.
const NAMES = { X: "Black", O: "White" };
const MARKS = [undefined, "mistake", "exact", "judged", "swing"];
const SIGNS = { mistake: "?", exact: "?", judged: "?", swing: "~" };

const columnName = (column) => String.fromCharCode(97 + column);
const squareName = (square, side) => columnName(square % side) + (Math.floor(square / side) + 1);
const opponent = (colour) => (colour === "X" ? "O" : "X");
const signed = (value) => (value > 0 ? "+" : "") + String(value).replace("-", "−");

// Reads what `Game::encode` writes.
function decode(source) {
  const [id, pair, tags, title, start, opening, letters, notes, lines] = source;
  const side = Math.sqrt(start.length);
  const index = (letter) => letter.charCodeAt(0) - (letter <= "~" ? 63 : 128);
  const moves = (letters.match(/[+-][^+-]+/g) ?? []).map(([sign, ...squares]) => ({
    colour: sign === "+" ? "X" : "O",
    squares: squares.map(index),
    name: squareName(index(squares[0]), side),
  }));
  for (const [move, mark, note, loss, better] of notes) {
    Object.assign(moves[move], { mark: MARKS[mark], note, loss, better });
  }
  moves.forEach((move, number) => {
    move.opening = number < opening;
    move.afterPass = moves[number - 1]?.colour === move.colour;
  });
  return { source, id, pair, tags, title, start, side, moves, lines };
}

// What a viewer shows at once: lists of one game, or of the two of a pair.
function entriesOf(games) {
  const entries = [];
  const halves = new Map();
  for (const game of games) {
    const half = halves.get(game.pair);
    if (half) {
      half.push(game);
      halves.delete(game.pair);
    } else {
      entries.push([game]);
      if (game.pair !== null) halves.set(game.pair, entries.at(-1));
    }
  }
  return entries;
}

// How many moves the two games of a pair share, unless they never part.
function parting([first, second]) {
  if (second?.start !== first.start) return undefined;
  const longer = first.moves.length > second.moves.length ? first : second;
  const shared = longer.moves.findIndex((_, at) => first.moves[at]?.name !== second.moves[at]?.name);
  return shared < 0 ? undefined : shared;
}

function cellsAfter({ start, moves }, played) {
  const cells = [...start];
  for (const move of moves.slice(0, played)) for (const square of move.squares) cells[square] = move.colour;
  return cells;
}

// All that is known of a move beside its square.
function remark({ mark, loss, better, note }) {
  const discs = `${Number(loss?.toFixed(1))} ${loss === 1 ? "disc" : "discs"}`;
  const lost = { exact: `loses ${discs} (exact)`, judged: `loses about ${discs} (judged)` }[mark];
  return [lost, better && `better was ${better}`, note].filter(Boolean).join("; ");
}

function describe(move) {
  const pass = move.afterPass ? `${NAMES[opponent(move.colour)]} passes, ` : "";
  const play = `${pass}${NAMES[move.colour]} plays ${move.name}${move.opening ? " (opening)" : ""}`;
  return remark(move) ? `${play} — ${remark(move)}` : `${play}.`;
}

function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}
