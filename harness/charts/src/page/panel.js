// One game on the screen: its board, its graph and its moves.

// Returns the cells, in row order.
function buildBoard(board, { side, start }) {
  board.style.setProperty("--side", side);
  add(board, "span", "coordinate");
  for (let column = 0; column < side; column++) add(board, "span", "coordinate", columnName(column));
  return [...start].map((cell, square) => {
    if (square % side === 0) add(board, "span", "coordinate", square / side + 1);
    return add(board, "span", cell === "#" ? "cell" : "cell square");
  });
}

// Returns a button for each move.
function buildMoves(list, { moves }, { parted, show }) {
  // An underline says nothing where most moves have a note.
  const notesAreRare = 2 * moves.filter((move) => move.note).length < moves.length;
  return moves.map((move, index) => {
    if (move.afterPass) add(list, "span", `pass ${opponent(move.colour)}`, "pass");
    const button = add(list, "button", move.colour);
    add(button, "small", "", index + 1);
    button.append(move.name + (SIGNS[move.mark] ?? ""));
    button.classList.toggle("opening", move.opening);
    button.classList.toggle("parting", index === parted);
    if (move.mark || (move.note && notesAreRare)) button.classList.add(move.mark ?? "noted");
    button.title = remark(move);
    button.onclick = () => show(index + 1);
    return button;
  });
}

// Fills `panel`, and returns the function that shows the position after so many moves.
function buildPanel(panel, game, view) {
  const part = (selector) => panel.querySelector(selector);
  const { moves, side } = game;
  const squares = buildBoard(part(".board"), game);
  const buttons = buildMoves(part(".moves"), game, view);
  const moveCursor = buildGraph(panel, game, view);
  part(".title").textContent = game.title;

  return (count) => {
    const played = Math.min(count, moves.length);
    const cells = cellsAfter(game, played);
    const last = moves[played - 1];
    const next = moves[played];
    // A move that is worth a look is shown before it is made, too.
    const coming = next && (next.mark || played === view.parted) ? next : undefined;
    squares.forEach((square, index) => {
      square.dataset.cell = cells[index];
      square.classList.toggle("latest", index === last?.squares[0]);
      square.classList.toggle("coming", index === coming?.squares[0]);
      square.classList.toggle("better", squareName(index, side) === (coming ?? last)?.better);
    });
    buttons.forEach((button, index) => button.setAttribute("aria-current", index === played - 1));
    const [black, white] = ["X", "O"].map((colour) => cells.filter((cell) => cell === colour).length);
    part(".counts .X b").textContent = black;
    part(".counts .O b").textContent = white;
    part(".board").setAttribute("aria-label", `Board with ${black} black and ${white} white discs`);
    part(".made").textContent = last ? `Move ${played} of ${moves.length}: ${describe(last)}` : "Start position.";
    part(".made").className = `made ${last?.mark ?? ""}`;
    part(".ahead").textContent = coming ? `Next: ${describe(coming)}` : "";
    part(".ahead").className = `ahead ${coming?.mark ?? ""}`;
    part(".position").textContent = `${cells.join("")} ${next?.colour ?? opponent(last?.colour)}`;
    moveCursor(played);
  };
}
