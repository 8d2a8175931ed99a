// Steps through games. It knows no rules: each move lists the squares that take its colour.
"use strict";
(() => {
  const NAMES = { X: "Black", O: "White" };

  // Reads what `Game::encode` writes.
  function decode([title, start, opening, letters, notes]) {
    const index = (letter) => letter.charCodeAt(0) - (letter <= "~" ? 63 : 128);
    const moves = (letters.match(/[+-][^+-]+/g) ?? []).map(([sign, ...squares]) => ({
      colour: sign === "+" ? "X" : "O",
      squares: squares.map(index),
    }));
    for (const [move, mistake, note] of notes) Object.assign(moves[move], { mistake, note });
    moves.forEach((move, number) => {
      move.opening = number < opening;
      move.afterPass = moves[number - 1]?.colour === move.colour;
    });
    return { title, start, side: Math.sqrt(start.length), moves };
  }

  function add(parent, tag, className, text = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.className = className;
    element.textContent = text;
    return element;
  }

  const columnName = (column) => String.fromCharCode(97 + column);
  const squareName = (square, side) => columnName(square % side) + (Math.floor(square / side) + 1);
  const opponent = (colour) => (colour === "X" ? "O" : "X");

  // Returns the cells, in row order.
  function buildBoard(board, { side, start }) {
    board.replaceChildren();
    board.style.setProperty("--side", side);
    add(board, "span", "coordinate");
    for (let column = 0; column < side; column++) add(board, "span", "coordinate", columnName(column));
    return [...start].map((cell, square) => {
      if (square % side === 0) add(board, "span", "coordinate", square / side + 1);
      return add(board, "span", cell === "#" ? "cell" : "cell square");
    });
  }

  // Returns a button for each move.
  function buildMoves(list, { side, moves }, show) {
    list.replaceChildren();
    return moves.map((move, index) => {
      if (move.afterPass) add(list, "span", `pass ${opponent(move.colour)}`, "pass");
      const button = add(list, "button", move.colour);
      add(button, "small", "", index + 1);
      button.append(squareName(move.squares[0], side) + (move.mistake ? "?" : ""));
      button.classList.toggle("opening", move.opening);
      if (move.mistake) button.classList.add("mistake");
      else if (move.note) button.classList.add("noted");
      if (move.note) button.title = move.note;
      button.onclick = () => show(index + 1);
      return button;
    });
  }

  function cellsAfter({ start, moves }, played) {
    const cells = [...start];
    for (const move of moves.slice(0, played)) for (const square of move.squares) cells[square] = move.colour;
    return cells;
  }

  function describe({ side, moves }, played) {
    const move = moves[played - 1];
    if (!move) return "Start position.";
    const pass = move.afterPass ? `${NAMES[opponent(move.colour)]} passes, ` : "";
    const play = `${NAMES[move.colour]} plays ${squareName(move.squares[0], side)}`;
    const remark = (move.opening ? " (opening)" : "") + (move.note ? ` — ${move.note}` : ".");
    return `Move ${played} of ${moves.length}: ${pass}${play}${remark}`;
  }

  // Brings a viewer to life, and returns what each key does in it.
  function start(viewer) {
    const part = (selector) => viewer.querySelector(selector);
    const games = JSON.parse(part("script").textContent);
    const [picker, slider] = [part(".picker"), part(".slider")];
    let game, squares, buttons, played;

    function show(count) {
      played = Math.max(0, Math.min(count, game.moves.length));
      const cells = cellsAfter(game, played);
      const last = game.moves[played - 1];
      squares.forEach((square, index) => {
        square.dataset.cell = cells[index];
        square.classList.toggle("latest", index === last?.squares[0]);
      });
      buttons.forEach((button, index) => button.setAttribute("aria-current", index === played - 1));
      const [black, white] = ["X", "O"].map((colour) => cells.filter((cell) => cell === colour).length);
      part(".counts .X b").textContent = black;
      part(".counts .O b").textContent = white;
      part(".board").setAttribute("aria-label", `Board with ${black} black and ${white} white discs`);
      part(".status").textContent = describe(game, played);
      part(".status").classList.toggle("mistake", Boolean(last?.mistake));
      slider.value = played;
    }

    function load() {
      game = decode(games[picker.selectedIndex]);
      part(".title").textContent = game.title;
      squares = buildBoard(part(".board"), game);
      buttons = buildMoves(part(".moves"), game, show);
      for (const kind of [".opening", ".mistake", ".noted"]) part(`.key ${kind}`).hidden = !part(`.moves ${kind}`);
      slider.max = game.moves.length;
      show(0);
    }

    for (const [title] of games) add(picker, "option", "", title);
    picker.onchange = load;
    slider.oninput = () => show(slider.valueAsNumber);
    load();
    return {
      Home: (part(".first").onclick = () => show(0)),
      ArrowLeft: (part(".back").onclick = () => show(played - 1)),
      ArrowRight: (part(".next").onclick = () => show(played + 1)),
      End: (part(".last").onclick = () => show(Infinity)),
    };
  }

  const viewers = new Map([...document.querySelectorAll(".viewer")].map((viewer) => [viewer, start(viewer)]));

  function inSight(viewer) {
    const { top, bottom } = viewer.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // Keys go to the viewer that has the focus. With the focus nowhere, arrows go to one in sight.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const idle = event.target === document.body && event.key.startsWith("Arrow");
    const viewer = idle ? [...viewers.keys()].find(inSight) : event.target.closest?.(".viewer");
    const action = viewers.get(viewer)?.[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
})();
